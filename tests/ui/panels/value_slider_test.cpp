#include "core/base/number_text.h"
#include "tests/support/suite.h"
#include "tests/support/widgets/find.h"
#include "ui/widgets/job_bar.h"
#include "ui/widgets/result_table.h"
#include "ui/widgets/slider_scale.h"
#include "ui/widgets/value_slider.h"

#include <QLineEdit>
#include <QSignalSpy>
#include <QSlider>
#include <QToolButton>

using namespace oscilla;
using namespace oscilla::ui;
using test::find;

class ValueSliderTest : public QObject {
    Q_OBJECT
private slots:
    void scalesGiveRoundValuesInOrder() {
        for (const SliderScale& scale :
             {SliderScale{0, 10, 2}, SliderScale{-3.2, 3.2, 0}, SliderScale{0.01, 10, 0.1},
              SliderScale{1e-9, 1e-3, 1e-6}, SliderScale{1, 1000, 8, true}}) {
            double previous = scale.min;
            for (int place = 0; place <= 1000; ++place) {
                const double value = scale.valueAt(place / 1000.0);
                QVERIFY(value >= previous);
                QCOMPARE(exactText(value), exactText(parseNumber(roundedText(value, 3)).value()));
                QVERIFY(!scale.whole || value == std::round(value));
                previous = value;
            }
            QCOMPARE(previous, scale.max);
        }
        QCOMPARE((SliderScale{0.01, 100, 7}.valueAt(0.5)), 1.0);
        QCOMPARE((SliderScale{0, 20, 9.81}.valueAt(0.49)), 9.81);
    }

    void mouseKeysAndReset() {
        ValueSlider row({.name = "k", .symbol = "k", .min = 0, .max = 10, .defaultValue = 2});
        row.resize(400, 30);
        row.show();
        auto& slider = find<QSlider>(row, "slider");
        auto& reset = find<QToolButton>(row, "reset");
        QVERIFY(!reset.isVisible());
        QTest::mouseClick(&slider, Qt::LeftButton, {}, slider.rect().center());
        QCOMPARE(row.value(), 5.0);
        QTest::keyClick(&slider, Qt::Key_Right);
        QCOMPARE(row.value(), 5.1);
        QTest::keyClick(&slider, Qt::Key_End);
        QCOMPARE(row.value(), 10.0);

        QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&slider, &wheel);
        QCOMPARE(row.value(), 10.0);
        QVERIFY(reset.isVisible());
        QTest::mouseClick(&reset, Qt::LeftButton);
        QCOMPARE(row.value(), 2.0);
    }

    void typedValuesAreExactOrRefused() {
        ValueSlider row(
            {.name = "m", .symbol = "m", .min = 1, .max = 5, .defaultValue = 2, .positive = true});
        row.show();
        const QSignalSpy edits(&row, &ValueSlider::edited);
        auto& field = find<QLineEdit>(row, "field");
        test::typeInto(field, "100/3");
        QVERIFY(row.value() == 100.0 / 3);
        for (const char* wrong : {"0", "two", "1/0"})
            test::typeInto(field, wrong);
        QTest::keyClick(&field, Qt::Key_Return);
        QVERIFY(row.value() == 100.0 / 3);
        QVERIFY(field.text().startsWith("33.33"));
        row.setValue(3);
        QCOMPARE(edits.size(), 1);
    }

    void tablesCopyAsPlainText() {
        ResultTable table;
        table.setColumns({{"Name", Qt::AlignLeft}, {"Value"}});
        table.setRows({{RichText::symbol("x1"), "1"}, {"=A1<b>", "2"}});
        table.setRows({{RichText::symbol("x1"), "-1.5"}, {"=A1<b>", "2"}});
        QCOMPARE(table.copiedText(), "Name\tValue\nx₁\t-1.5\n'=A1<b>\t2");
        table.selectRow(0);
        QCOMPARE(table.copiedText(), "x₁\t-1.5");
    }

    void aSlowJobCanBeCancelled() {
        Job job;
        JobBar bar(job);
        const auto untilStopped = [](const Progress& progress) {
            for (int wait = 0; wait < 2000; ++wait, QTest::qSleep(10))
                progress.update(0.5);
            return 0;
        };
        job.start(untilStopped, [](int) {});
        QVERIFY(!bar.isVisible());
        QTRY_VERIFY(bar.isVisible());
        QTest::mouseClick(&find<QToolButton>(bar, "cancel"), Qt::LeftButton);
        QVERIFY(!job.isBusy() && !bar.isVisible());
    }
};

OSCILLA_SUITE(ValueSliderTest)
#include "value_slider_test.moc"

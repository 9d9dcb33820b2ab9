#include "ui/panels/data/data_tab.h"

#include "core/model/model_reader.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"
#include "tests/support/widgets/find.h"
#include "ui/charts/chart_view.h"
#include "ui/panels/figure_dialog/figure_dialog.h"
#include "ui/widgets/result_table.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDropEvent>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>
#include <QTabWidget>
#include <QTemporaryDir>

using namespace oscilla;
using namespace oscilla::test;
using namespace oscilla::ui;

class DataTabTest : public QObject {
    Q_OBJECT

    std::optional<Document> document_;
    std::optional<DataTab> tab_;

    QString textOf(const QString& label) const { return find<QLabel>(*tab_, label).text(); }
    QPushButton& button(const QString& name) const { return find<QPushButton>(*tab_, name); }
    ResultTable& values() const { return find<ResultTable>(*tab_, "fittedValues"); }

    /// The series of the first chart with this name, or an empty one.
    Series series(const QString& name) const {
        if (const auto* view = tab_->findChild<ChartView*>("dataChart1"))
            for (const Series& candidate : view->chart().series)
                if (candidate.name.plain() == name)
                    return candidate;
        return {};
    }

    void open(const QString& name) {
        tab_->openFile(sourcePath("tests/data/measured/" + name));
        QTRY_VERIFY(!series("Model").y.empty());
    }

    void fit() {
        QTest::mouseClick(&button("fit"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(!series("Fit").y.empty(), 60'000);
    }

private slots:
    void init() {
        Setup setup = defaultSetup(loadModel("mass-spring-damper"));
        setValue(setup, "m", 0.25);
        setup.inputs[0] = {};
        document_.emplace(Experiment{setup});
        tab_.emplace(*document_);
        tab_->resize(960, 560);
        tab_->show();
    }

    void cleanup() {
        tab_.reset();
        document_.reset();
    }

    void aColumnIsMatchedWithTheDefinitionOfItsName() {
        const QTemporaryDir folder;
        writeTo(folder.filePath("a.csv"), "t,stretch\n0,2\n0.1,1.8\n0.2,1.6\n0.3,1.5\n0.4,1.3\n");
        Document document({defaultSetup(
            readModel({"a.toml", "states.x = 1\nequations.x = '-x'\ndefinitions.stretch = '2*x'"}))});
        DataTab tab(document);
        tab.show();
        tab.openFile(folder.filePath("a.csv"));
        QTRY_VERIFY(tab.findChild<QComboBox*>("expression"));
        QTRY_COMPARE(find<QComboBox>(tab, "expression").currentText(), "stretch");
    }

    void dropFitApplyAndUndo() {
        QVERIFY(button("openFirst").isVisible());
        QMimeData mime;
        mime.setUrls({QUrl::fromLocalFile(sourcePath("tests/data/measured/phyphox.csv"))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QApplication::sendEvent(&*tab_, &enter);
        QApplication::sendEvent(&*tab_, &drop);
        QTRY_COMPARE(series("Linear Acceleration y").y.size(), 240u);
        QCOMPARE(find<QComboBox>(*tab_, "expression").currentText(), "der(v)");

        fit();
        QCOMPARE(values().textAt(1, 0), "k");
        COMPARE_NEAR(values().textAt(1, 1).toDouble(), 12, 0.06);
        QCOMPARE(valueOf(document_->setup(), "k"), 2.0);
        QVERIFY(tab_->minimumSizeHint().width() < 960 && tab_->minimumSizeHint().height() < 560);
        const QStringList command = tab_->commandLine().words();

        QTest::mouseClick(&button("applyFit"), Qt::LeftButton);
        COMPARE_NEAR(valueOf(document_->setup(), "c"), 0.08, 0.004);
        QVERIFY(!button("applyFit").isEnabled());
        const ProgramResult same = runOscilla(
            QStringList{command[0], "mass-spring-damper", "--set", "m=0.25", "--input", "u=0", "--json"} +
            command.mid(1));
        QCOMPARE(QJsonDocument::fromJson(same.out.toUtf8())["values"]["k"].toDouble(),
                 valueOf(document_->setup(), "k"));

        document_->undo();
        QCOMPARE(valueOf(document_->setup(), "k"), 2.0);
        QCOMPARE(valueOf(document_->setup(), "x"), 0.0);
        QCOMPARE(document_->undoText(), "");
        QTRY_VERIFY(button("applyFit").isEnabled());
    }

    void aMotionSensorsOffsetIsFittedAndLeftOutOfTheRunsCharts() {
        const QTemporaryDir folder;
        QString text = "time_ms,distance_cm\n";
        for (int i = 0; i < 200; ++i)
            text += QString("%1,%2\n").arg(20 * i).arg(62 + 5 * std::cos(0.14 * i), 0, 'f', 6);
        writeTo(folder.filePath("sensor.csv"), text.toUtf8());
        tab_->openFile(folder.filePath("sensor.csv"));
        QTRY_VERIFY(!series("Model").y.empty());
        fit();
        QTest::mouseClick(&button("applyFit"), Qt::LeftButton);
        COMPARE_NEAR(valueOf(document_->setup(), "k"), 0.25 * 7 * 7, 1e-4);

        document_->advance();
        const Frame& frame = *document_->frame();
        const Series dots = chartKindNamed("positions").make({frame.setup, &frame})[0].series.back();
        QCOMPARE(dots.name.plain(), "x measured");
        COMPARE_NEAR(dots.x.at(50), 1, 1e-12);
        COMPARE_NEAR(dots.y.at(50), 0.05 * std::cos(7), 1e-6);
    }

    void theCaptionGivesTheFitAndNotTheSliders() {
        open("tracker-tabs.txt");
        const auto caption = [&] {
            FigureDialog dialog(*document_, *tab_);
            find<QCheckBox>(dialog, "caption").setChecked(true);
            return dialog.figure().caption.plain().simplified();
        };
        VERIFY_CONTAINS(caption(), "k = 2 N/m");
        fit();
        const QString fitted = caption();
        VERIFY_CONTAINS(fitted, "k = " + values().textAt(1, 1) + " ± " + values().textAt(1, 2));
        QVERIFY(!fitted.contains("k = 2 N/m"));
        VERIFY_CONTAINS(fitted, "File: tracker-tabs.txt");
        QTest::mouseClick(&button("applyFit"), Qt::LeftButton);
        QCOMPARE(caption(), fitted);
    }

    void aForceThatTheRecordingLacksIsNamedAndTurnedOff_data() {
        QTest::addColumn<double>("mass");
        QTest::addColumn<QString>("opening");
        QTest::newRow("failed") << 0.25 << "The fit did not settle";
        QTest::newRow("poor") << 1.0 << "The model does not describe";
    }

    void aForceThatTheRecordingLacksIsNamedAndTurnedOff() {
        QFETCH(double, mass);
        QFETCH(QString, opening);
        document_->apply(SetValue{"m", mass});
        document_->apply(SetValue{"u.amplitude", 1});
        open("tracker-tabs.txt");
        QCOMPARE(find<QListWidget>(*tab_, "free").item(5)->text(), "u");
        QVERIFY(!button("refitUndriven").isVisible());
        QTest::mouseClick(&button("fit"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(button("refitUndriven").isVisible(), 60'000);
        QVERIFY(textOf("dataWarnings").startsWith(opening));
        VERIFY_CONTAINS(textOf("dataWarnings"), "u = 1 drives the model; set it to 0 if");
        if (values().rowCount() > 0) {
            QTRY_VERIFY(!series("Fit").y.empty());
            QVERIFY(find<ChartView>(*tab_, "dataChart1").shownChart().y.range->max >=
                    std::ranges::max(series("Fit").y));
        }

        QTest::mouseClick(&button("refitUndriven"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(values().rowCount() > 0, 60'000);
        COMPARE_NEAR(values().textAt(1, 1).toDouble() / mass, 48, 0.05);
        QCOMPARE(values().textAt(4, 0) + values().textAt(4, 2), "mfixed");
        QCOMPARE(values().textAt(4, 1).toDouble(), mass);
        QCOMPARE(textOf("dataWarnings"), "");
        QVERIFY(!button("refitUndriven").isVisible());
    }

    void theFitsChartNamesItsValuesAndLinesUpWithItsResiduals() {
        open("tracker-tabs.txt");
        fit();
        const auto& data = find<ChartView>(*tab_, "dataChart1");
        const auto& residuals = find<ChartView>(*tab_, "residualChart1");
        VERIFY_CONTAINS(data.chart().title.plain().simplified(), "k = " + values().textAt(1, 1) + " ± " +
                                                                     values().textAt(1, 2) +
                                                                     " N/m, with m = 0.25 kg");
        QCOMPARE(data.chart().series.size(), 2u);
        for (const double time : {0, 6})
            QTRY_COMPARE(data.x() + data.pixelOf({time, 0}).x(),
                         residuals.x() + residuals.pixelOf({time, 0}).x());
    }

    void theCurveFollowsTheSliders() {
        open("vernier.csv");
        for (const double x : {0.1, 0.2, 0.3})
            document_->apply(SetValue{"x", x});
        QTRY_COMPARE(series("Model").y.front(), 0.3);
        COMPARE_NEAR(find<ChartView>(*tab_, "residualChart1").chart().series[0].y[0], 0.05 - 0.3, 1e-12);
    }

    void aFitGoesWhenWhatItAssumedChanges() {
        open("tracker-tabs.txt");
        fit();
        document_->apply(SetValue{"k", 3});
        QCOMPARE(values().rowCount(), 5);
        document_->apply(SetValue{"m", 0.5});
        QCOMPARE(values().rowCount(), 0);
        QVERIFY(!button("applyFit").isEnabled());
    }

    void cropOffsetAndFreeValues() {
        open("pasco.csv");
        for (const auto& [section, field] :
             {std::pair("timing", "cropFrom"), std::pair("calibration", "offset")}) {
            QVERIFY(!find<QWidget>(*tab_, field).isVisible());
            QTest::mouseClick(&find<QAbstractButton>(find<QWidget>(*tab_, section), "heading"),
                              Qt::LeftButton);
            QVERIFY(find<QWidget>(*tab_, field).isVisible());
        }
        typeInto(find<QLineEdit>(*tab_, "cropFrom"), "1");
        QTRY_COMPARE(series("Cropped").x.size(), 30u);
        QCOMPARE(series("Model").x.front(), 1.0);
        QTest::keyClick(&find<QCheckBox>(*tab_, "freeOffset"), Qt::Key_Space);
        auto& free = find<QListWidget>(*tab_, "free");
        free.setCurrentRow(0);
        QTest::keyClick(&free, Qt::Key_Space);
        fit();
        VERIFY_CONTAINS(textOf("dataWarnings"), "only their ratios");
        QCOMPARE(values().textAt(5, 0), "offset");
        VERIFY_CONTAINS(textOf("rms"), "151 samples");
    }

    void aSecondMatchHasItsOwnTime() {
        open("pasco.csv");
        QTest::mouseClick(&find<QAbstractButton>(*tab_, "addMatch"), Qt::LeftButton);
        QTRY_VERIFY(!series("Position, Ch 1+2 Run #2").y.empty());
        QCOMPARE(find<QComboBox>(find<QWidget>(*tab_, "match2"), "time").currentText(), "Time (s) Run #2");
        QTest::mouseClick(&find<QAbstractButton>(find<QWidget>(*tab_, "match1"), "removeMatch"),
                          Qt::LeftButton);
        QTRY_VERIFY(series("Position, Ch 1+2 Run #1").y.empty());
        QCOMPARE(tab_->commandLine().words().mid(2, 2).join(' '), "--match x=4");
    }

    void aWrongExpressionIsExplained() {
        open("vernier.csv");
        QLineEdit& expression = *find<QComboBox>(*tab_, "expression").lineEdit();
        typeInto(expression, "2*y");
        QTRY_VERIFY(textOf("dataWarnings").contains("'y'"));
        QVERIFY(!button("fit").isEnabled());
        typeInto(expression, "2*x");
        QTRY_COMPARE(textOf("dataWarnings"), "");
        QVERIFY(button("fit").isEnabled());
    }

    void anOverrideSettlesAnAmbiguousFile() {
        open("vernier.csv");
        const QTemporaryDir folder;
        writeTo(folder.filePath("a.csv"), "t;x\n1;1,250\npause\n2;2,500\n3;1,750\n");
        tab_->openFile(folder.filePath("a.csv"));
        QTRY_VERIFY(textOf("dataWarnings").contains("decimals or thousands"));
        QCOMPARE(textOf("fileName"), "a.csv");
        find<QTabWidget>(*tab_, "dataViews").setCurrentIndex(0);
        VERIFY_CONTAINS(textOf("fileName"), "vernier.csv");
        QCOMPARE(textOf("dataWarnings"), "");
        tab_->openFile(folder.filePath("a.csv"));
        QTRY_VERIFY(!textOf("dataWarnings").isEmpty());
        auto& mark = find<QComboBox>(*tab_, "decimalMark");
        QVERIFY(mark.isVisible());
        QTest::keyClick(&mark, Qt::Key_End);
        QTRY_COMPARE(series("x").y, (std::vector{1.25, 2.5, 1.75}));
        VERIFY_CONTAINS(textOf("dataNotes"), "1 row was skipped");
        QCOMPARE(find<QTableView>(*tab_, "preview").model()->index(1, 1).data().toString(), "2.5");
    }

    void aLogWithNoTimeTakesARate() {
        tab_->openFile(sourcePath("tests/data/cases/one-column.txt"));
        QTRY_VERIFY(textOf("dataWarnings").contains("rate in hertz"));
        QVERIFY(!button("fit").isEnabled());
        QVERIFY(find<QLineEdit>(*tab_, "rate").isVisible());
        typeInto(find<QLineEdit>(*tab_, "rate"), "50");
        QTRY_VERIFY(textOf("dataNotes").contains("50 samples a second, from 0 to 3.98 s"));
        fit();
        COMPARE_NEAR(values().textAt(1, 1).toDouble(), 12, 0.003);
        VERIFY_CONTAINS(tab_->commandLine().words().join(' '), "--rate 50");
    }

    void unitsThatAreNotKnownAreNamed() {
        const QTemporaryDir folder;
        writeTo(folder.filePath("a.csv"), "t (ticks),x (px)\n0,1\n250,2\n500,1\n");
        tab_->openFile(folder.filePath("a.csv"));
        QTRY_VERIFY(textOf("dataWarnings").contains("'ticks'"));
        QVERIFY(find<QWidget>(*tab_, "timeUnit").isVisible());
        QTest::keyClicks(&find<QComboBox>(*tab_, "timeUnit"), "ms");
        QTRY_COMPARE(series("x").x, (std::vector{0.0, 0.25, 0.5}));
        VERIFY_CONTAINS(textOf("dataWarnings"), "'px'");
        QVERIFY(find<QWidget>(*tab_, "scale").isVisible());
        VERIFY_CONTAINS(tab_->commandLine().words().join(' '), "--time-unit ms");
    }

    void theFirstGuessPassesOverAnOscilloscopesSettings() {
        tab_->openFile(sourcePath("tests/data/cases/scope-settings.csv"));
        QTRY_COMPARE(series("Column 5").x.size(), 200u);
        QCOMPARE(find<QComboBox>(*tab_, "time").currentText(), "Column 4");
    }

    void aSheetThatCantBeReadLeavesTheOthersToChoose() {
        tab_->openFile(sourcePath("tests/data/cases/cover-sheet.xlsx"));
        QTRY_COMPARE(series("x").x.size(), 200u);
        auto& sheets = find<QComboBox>(*tab_, "table");
        QTest::keyClick(&sheets, Qt::Key_Home);
        QTRY_VERIFY(textOf("dataWarnings").contains("'Cover' and 'Data'"));
        QTest::keyClick(&sheets, Qt::Key_End);
        QTRY_COMPARE(textOf("dataWarnings"), "");
    }

    void followsAnotherModel() {
        open("vernier.csv");
        document_->restart(defaultSetup(loadModel("three-springs")), "open");
        QTRY_COMPARE(series("Model").y.at(0), -3.0);
        QCOMPARE(find<QComboBox>(*tab_, "expression").currentText(), "d1");
        QTest::mouseClick(&find<QAbstractButton>(*tab_, "closeRecording"), Qt::LeftButton);
        QVERIFY(button("openFirst").isVisible());
    }
};

OSCILLA_SUITE(DataTabTest)
#include "data_tab_test.moc"

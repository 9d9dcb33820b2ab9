#include "tests/support/suite.h"
#include "ui/charts/chart_csv.h"
#include "ui/charts/chart_painter.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/picture.h"

#include <QApplication>
#include <QPainter>
#include <QRegularExpression>
#include <QWheelEvent>
#include <QXmlStreamReader>

#include <random>

using namespace oscilla::ui;

namespace {

/// Charts with every kind of element, whose numbers are ordinary, huge, tiny or not finite.
class WildCharts {
public:
    explicit WildCharts(unsigned seed) : random_(seed), wildness_(seed % 3 == 0 ? 2 : 12) {}

    std::size_t below(std::size_t count) { return random_() % count; }

    Chart chart() {
        Chart chart{.title = "Wild", .x = axis(), .y = axis(), .equalScales = oneIn(5)};
        if (oneIn(2))
            chart.x = {.label = RichText::symbol("t"), .unit = "s"};
        if (oneIn(3))
            chart.secondY = axis();
        if (oneIn(6))
            chart.warning = "A warning";
        for (std::size_t k = oneIn(3) ? 1 + below(7) : 0; k > 0; --k)
            chart.strips.push_back({QString("strip %1").arg(k), Ink::lane(k), "lags", "a little", oneIn(6)});
        for (std::size_t k = below(5); k > 0; --k)
            chart.series.push_back(series(k));
        for (std::size_t k = below(4); k > 0; --k)
            chart.marks.push_back({maybeNumber(), maybeNumber(), "mark"});
        for (std::size_t k = below(4); k > 0; --k)
            chart.arrows.push_back({point(), point()});
        if (oneIn(3))
            chart.fields.push_back(field());
        for (std::size_t k = oneIn(4) ? 1 + below(5) : 0; k > 0; --k)
            chart.bars.push_back({.label = "bar",
                                  .value = number(),
                                  .parts = {{"part", number()}, {{}, number()}},
                                  .expected = maybeNumber(),
                                  .fitted = oneIn(2)});
        chart.barsLieLevel = !chart.bars.empty() && oneIn(2);
        if (oneIn(2))
            chart.cursors = Cursors{.curve = "curve 1", .pair = {{{point(), oneIn(2)}, {point(), oneIn(2)}}}};
        return chart;
    }

private:
    bool oneIn(std::size_t count) { return below(count) == 0; }

    double number() {
        using Limits = std::numeric_limits<double>;
        static constexpr std::array wild{
            0.0,      Limits::denorm_min(), 1e-300, 1e-17, 3e9, 1e17, 4e38, 1e155, 1e300, Limits::max(),
            HUGE_VAL, Limits::quiet_NaN()};
        const double ordinary = std::uniform_real_distribution(-3.0, 3.0)(random_);
        return oneIn(wildness_) ? std::copysign(wild[below(wild.size())], ordinary) : ordinary;
    }

    std::optional<double> maybeNumber() { return oneIn(3) ? std::nullopt : std::optional(number()); }
    QPointF point() { return {number(), number()}; }

    std::vector<double> numbers(std::size_t count, bool ascend) {
        std::vector<double> values(count);
        std::ranges::generate(values, [this] { return number(); });
        if (ascend) {
            std::ranges::replace_if(
                values, [](double value) { return std::isnan(value); }, 0.0);
            std::ranges::sort(values);
        }
        return values;
    }

    Axis axis() {
        Axis axis{.label = "q",
                  .unit = "m",
                  .logarithmic = oneIn(3),
                  .floor = oneIn(4) ? number() : 0,
                  .whole = oneIn(6)};
        if (oneIn(3))
            axis.range = Range{number(), number()};
        if (oneIn(4))
            axis.atLeast = Range{number(), number()};
        return axis;
    }

    Series series(std::size_t index) {
        const std::size_t count = oneIn(12) ? 600 : below(30);
        return {.name = QString("curve %1").arg(index),
                .x = numbers(count, !oneIn(3)),
                .y = numbers(oneIn(10) ? below(30) : count, false),
                .style = oneIn(2) ? Series::Style::Line : static_cast<Series::Style>(below(6)),
                .dash = index - 1,
                .faint = oneIn(4),
                .headDot = oneIn(2),
                .fitted = !oneIn(3),
                .reading = oneIn(3) ? "1 %" : "",
                .strip = oneIn(2) ? std::optional(below(8)) : std::nullopt,
                .onSecondAxis = oneIn(3),
                .isReference = oneIn(5),
                .runsAway = oneIn(4)};
    }

    Field field() {
        Field field{.value = axis(), .x = numbers(below(6), true), .y = numbers(below(6), true)};
        field.values = numbers(field.x.size() * field.y.size(), false);
        field.scale = static_cast<Field::Scale>(below(3));
        return field;
    }

    std::mt19937 random_;
    std::size_t wildness_;
};

/// The first attribute whose numbers a viewer could not draw, or else why the file is no XML.
QString faultInSvg(const QByteArray& svg) {
    static const QRegularExpression wild(R"(\bnan\b|\binf\b|\de\+\d)");
    QXmlStreamReader reader(svg);
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement)
            for (const QXmlStreamAttribute& attribute : reader.attributes())
                if (wild.match(attribute.value().toString()).hasMatch())
                    return reader.name().toString() + " " + attribute.value().toString().left(200);
    return reader.hasError() ? reader.errorString() : QString();
}

unsigned wildChartCount(unsigned usual) {
    const int asked = qEnvironmentVariableIntValue("OSCILLA_WILD_CHARTS");
    return asked > 0 ? static_cast<unsigned>(asked) : usual;
}

} // namespace

class AnyNumbersTest : public QObject {
    Q_OBJECT
private slots:
    void aChartStaysOnItsPageInImageAndSvg() {
        const QRectF area(60, 60, 360, 280);
        for (unsigned seed = 0; seed < wildChartCount(300); ++seed) {
            const Chart chart = WildCharts(seed).chart();
            const Picture picture{{480, 400}, 96, Qt::white, {}, [&](QPainter& painter) {
                                      paintChart(painter, area, chart, Theme::standard());
                                  }};
            QImage image = imageOf(picture);
            QPainter(&image).fillRect(area.adjusted(-30, -30, 30, 30), Qt::white);
            QImage blank = image;
            blank.fill(Qt::white);
            QVERIFY2(image == blank, qPrintable(QString("seed %1 paints outside its area").arg(seed)));
            const QString fault = faultInSvg(svgOf(picture));
            QVERIFY2(fault.isEmpty(), qPrintable(QString("seed %1: %2").arg(seed).arg(fault)));
            QVERIFY(!chartsAsCsv({&chart, 1}).empty());
        }
    }

    void aViewTakesPointerAndKeys() {
        ChartView view;
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        for (unsigned seed = 0; seed < wildChartCount(120); ++seed) {
            WildCharts wild(seed);
            view.resize(150 + static_cast<int>(wild.below(300)), 120 + static_cast<int>(wild.below(200)));
            view.setChart(wild.chart());
            view.showCursors(seed % 2 == 0);
            const QPoint at(static_cast<int>(wild.below(150)), static_cast<int>(wild.below(120)));
            QTest::mouseMove(&view, at);
            QTest::mouseClick(&view, Qt::LeftButton, {}, view.rect().center());
            for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Down, Qt::Key_Minus, Qt::Key_Left})
                QTest::keyClick(&view, key);
            view.repaint();
            for (const Chart shown = view.shownChart(); const Axis* axis : {&shown.x, &shown.y})
                QVERIFY2(!axis->range || shown.equalScales || axis->range->min <= axis->range->max,
                         qPrintable(QString("seed %1").arg(seed)));
            view.resetView();
        }
    }
};

OSCILLA_SUITE(AnyNumbersTest)
#include "any_numbers_test.moc"

#include "tests/support/suite.h"
#include "ui/charts/chart_csv.h"
#include "ui/charts/chart_painter.h"
#include "ui/charts/picture.h"
#include "ui/charts/stroke.h"
#include "ui/charts/view_fit.h"

#include <QPainter>
#include <QXmlStreamReader>

#include <numbers>
#include <random>

using namespace oscilla::ui;

namespace {

const QRectF page(0, 0, 400, 300);

Chart chartOfValues(std::vector<double> y, bool logarithmic = false) {
    Series series{.name = "y", .y = std::move(y), .ink = Ink::body(1)};
    for (std::size_t i = 0; i < series.y.size(); ++i)
        series.x.push_back(static_cast<double>(i));
    return {.y = {.label = "y", .logarithmic = logarithmic}, .series = {series}};
}

Picture pictureOfChart(const Chart& chart) {
    return {page.size(), 96, Qt::white, chart.title.plain(),
            [chart](QPainter& painter) { paintChart(painter, page, chart, Theme::standard()); }};
}

ChartLayout layoutOfChart(const Chart& chart, const QRectF& area = page) {
    return {chart, fittedView(chart), area, Theme::standard()};
}

/// How many pixels of the plot have the curve's orange.
int curvePixels(const Chart& chart) {
    const QImage image =
        imageOf(pictureOfChart(chart)).copy(layoutOfChart(chart).plot.toRect().adjusted(-1, -1, 1, 1));
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            count += qRed(image.pixel(x, y)) - qBlue(image.pixel(x, y)) > 100;
    return count;
}

/// Empty unless the SVG is well-formed.
QStringList textsInSvg(const QByteArray& svg) {
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement &&
            (reader.name() == u"text" || reader.name() == u"title"))
            texts << reader.readElementText().trimmed();
    return reader.hasError() ? QStringList() : texts;
}

QStringList labelsOf(const Ticks& ticks) {
    QStringList labels;
    for (const Tick& tick : ticks.major)
        labels << tick.label.plain();
    return labels;
}

} // namespace

class ChartDrawingTest : public QObject {
    Q_OBJECT
private slots:
    void closeMarksKeepTheirLabels() {
        Chart chart = chartOfValues({0, 1, 0});
        for (const int i : {0, 1, 2, 3, 4})
            chart.marks.push_back({0.98 + 0.01 * i, 0.5, QString("resonance %1").arg(i)});
        QCOMPARE(textsInSvg(svgOf(pictureOfChart(chart))).filter("resonance").size(), 5);
    }

    void awkwardValuesStillGiveACurve_data() {
        QTest::addColumn<std::vector<double>>("values");
        QTest::addColumn<bool>("logarithmic");
        QTest::newRow("tiny span") << std::vector{0.0, 1e-14, 3e-14} << false;
        QTest::newRow("tiny span far from zero") << std::vector{135.0, 135 + 1e-12, 135 - 1e-12} << false;
        QTest::newRow("constant") << std::vector{2.0, 2.0, 2.0} << false;
        QTest::newRow("all zero") << std::vector{0.0, 0.0} << false;
        QTest::newRow("huge") << std::vector{0.0, 1e300, -1.7e308, 1.7e308} << false;
        QTest::newRow("not finite") << std::vector{0.0, 1.0, std::nan(""), 1.0, 2.0, HUGE_VAL} << false;
        QTest::newRow("zero and negative on a log axis") << std::vector{0.0, 1e-16, -1.0, 1e-3} << true;
        QTest::newRow("blow-up on a log axis")
            << std::vector{1e-17, 1.0, 1e300, HUGE_VAL, std::nan("")} << true;
    }

    void awkwardValuesStillGiveACurve() {
        QFETCH(std::vector<double>, values);
        QFETCH(bool, logarithmic);
        const Chart chart = chartOfValues(values, logarithmic);
        const int pixels = curvePixels(chart);
        QVERIFY2(pixels > 150 && pixels < 3000, qPrintable(QString::number(pixels)));
        const QByteArray svg = svgOf(pictureOfChart(chart));
        QVERIFY(!svg.contains("nan") && !svg.contains("inf"));
    }

    void aFarPointDoesNotFloodAFixedRange() {
        Chart chart = chartOfValues({0, 0.5, 1e300, 0.5, -1e300, 0});
        chart.y.range = Range{-1, 1};
        QVERIFY(curvePixels(chart) > 300 && curvePixels(chart) < 2500);
        chart.y = {.logarithmic = true, .range = Range{1e-3, std::nan("")}};
        QVERIFY(curvePixels(chart) > 300);
    }

    void aSegmentFromAfarIsCutWhereItCrosses() {
        for (const double far : {1e3, 1e17, 1e100, 8e307}) {
            PolylineBuilder builder(page, 0);
            for (const QPointF point : {QPointF(-2 * far, 150 - far), QPointF(100, 200), QPointF(100, far)})
                builder.add(point);
            const Polylines lines = builder.take();
            QVERIFY(lines.size() == 1 && lines.liesWithin(page));
            QCOMPARE(lines[0].front(), QPointF(0, 150));
            QCOMPARE(lines[0].back(), QPointF(100, 300));
        }
    }

    void labelsFollowATinyRange() {
        const Axis axis{.label = "E", .unit = "J"};
        const Ticks tiny = ticksFor(axis, {0, 4e-14}, 5);
        QCOMPARE(labelsOf(tiny).join(' '), "0 1 2 3 4");
        QCOMPARE(tiny.title.plain(), "E (10⁻¹⁴ J)");
        const Ticks offset = ticksFor(axis, {135 - 2.1e-9, 135 + 2.1e-9}, 5);
        QCOMPARE(labelsOf(offset).join(' '), "−2 −1 0 1 2");
        QCOMPARE(offset.title.plain(), "E − 135 (10⁻⁹ J)");
        QCOMPARE(labelsOf(ticksFor({.logarithmic = true}, {-17, 0}, 5)).join(' '), "10⁻¹⁶ 10⁻¹² 10⁻⁸ 10⁻⁴ 1");
        QVERIFY(textsInSvg(svgOf(pictureOfChart(chartOfValues({0, 0.3})))).contains("0.25"));
    }

    void anglesAreTickedInTurns() {
        const Axis angle{.inTurns = true};
        QCOMPARE(labelsOf(ticksFor(angle, {-3.3, 3.3}, 6)).join(' '), "−π −π/2 0 π/2 π");
        QCOMPARE(labelsOf(ticksFor(angle, {-1, 20}, 5)).join(' '), "0 2π 4π 6π");
        COMPARE_NEAR(ticksFor(angle, {-1, 20}, 5).major.back().coordinate, 6 * std::acos(-1), 1e-14);
        QCOMPARE(labelsOf(ticksFor(angle, {-1, 1}, 3)).join(' '), "−1 0 1");
        QCOMPARE(labelsOf(ticksFor({.unit = "°"}, {-185, 20}, 5)).join(' '), "−180 −135 −90 −45 0");
    }

    void everyRangeGetsAFewDistinctTicks() {
        std::mt19937_64 random(5);
        std::uniform_real_distribution<double> unit(-1, 1);
        for (int trial = 0; trial < 3000; ++trial) {
            const bool logarithmic = trial % 3 == 0;
            const double start = unit(random) * (logarithmic ? 300 : std::pow(10.0, 308 * unit(random)));
            const Range range =
                drawableRange({start, start + start * std::pow(10.0, 9 * unit(random) - 8)}, logarithmic);
            const Ticks ticks = ticksFor({.logarithmic = logarithmic}, range, 6);
            QStringList labels = labelsOf(ticks);
            const QString where =
                QString::asprintf("%.17g to %.17g: ", range.min, range.max) + labels.join(' ');
            QVERIFY2(labels.size() >= 2 && labels.size() <= 13 && labels.removeDuplicates() == 0,
                     qPrintable(where));
            for (const Tick& tick : ticks.major)
                QVERIFY2(std::abs((tick.coordinate - range.min) / spanOf(range) - 0.5) < 0.56,
                         qPrintable(where));
        }
    }

    void aLiveRangeHoldsStill() {
        std::vector<double> values;
        std::optional<View> view;
        int changes = 0;
        for (int frame = 0; frame < 1200; ++frame) {
            values.push_back(std::exp(frame / 1200.0) * std::cos(frame / 20.0));
            const View next = fittedView(chartOfValues(values), {}, view);
            QVERIFY(next.y.min < values.back() && values.back() < next.y.max);
            changes += frame > 100 && next.y != view->y;
            view = next;
        }
        QVERIFY2(changes <= 10, qPrintable(QString::number(changes)));
    }

    void sixLanesFitASmallLegend() {
        Chart chart{.title = "Energy error"};
        for (const char* name : {"Implicit midpoint", "Symplectic Euler", "Implicit Euler",
                                 "Dormand-Prince 5(4)", "Velocity Verlet", "RK4"})
            chart.series.push_back({.name = name,
                                    .ink = Ink::lane(chart.series.size()),
                                    .dash = chart.series.size(),
                                    .reading = "99.88 %"});
        for (const std::size_t count : {6, 60}) {
            while (chart.series.size() < count)
                chart.series.push_back({.name = QString("Series %1").arg(chart.series.size())});
            const ChartLayout layout = layoutOfChart(chart, {0, 0, 300, 220});
            const auto& items = layout.legend.items();
            QVERIFY(items.size() >= 6 && items.size() + layout.legend.omitted() == count);
            QVERIFY(layout.plot.height() >= 80);
            for (std::size_t a = 0; a < items.size(); ++a) {
                QVERIFY(layout.area.contains(items[a].box) && items[a].box.bottom() < layout.plot.top());
                for (std::size_t b = 0; b < a; ++b)
                    QVERIFY(!items[a].box.adjusted(0.01, 0.01, 0, 0).intersects(items[b].box));
            }
        }
    }

    void aStrokeCoversItsArea() {
        for (const double angle : {0.0, 0.3, std::numbers::pi / 4, 1.4, std::numbers::pi / 2}) {
            QImage image(140, 140, QImage::Format_RGB32);
            image.fill(Qt::black);
            Polylines line;
            line.moveTo({20.3, 20.6});
            for (int step = 1; step <= 25; ++step)
                line.lineTo(QPointF(20.3, 20.6) + 4 * step * QPointF(std::cos(angle), std::sin(angle)));
            QPainter painter(&image);
            drawLines(painter, line, {Qt::white, 3});
            double area = 0;
            for (int i = 0; i < 140 * 140; ++i)
                area += qGreen(image.pixel(i % 140, i / 140)) / 255.0;
            COMPARE_NEAR(area, 100 * 3 + std::numbers::pi * 1.5 * 1.5, 9);
        }
    }

    void aStrokeIsTheSameUpToTheImagesEdges() {
        Polylines zigzag;
        zigzag.add({{-3, 1.2}, {15.6, 4.4}, {0.4, 7.7}, {12.3, 14}});
        const auto drawnOn = [&](int width) {
            QImage image(width, 12, QImage::Format_RGB32);
            image.fill(qRgb(10, 200, 90));
            QPainter painter(&image);
            drawLines(painter, zigzag, {QColor(250, 20, 160), 3});
            return image;
        };
        const QImage whole = drawnOn(40);
        QCOMPARE(whole.pixel(6, 2), qRgb(250, 20, 160));
        QCOMPARE(whole.pixel(30, 2), qRgb(10, 200, 90));
        for (int width = 4; width < 20; ++width)
            QCOMPARE(drawnOn(width), whole.copy(0, 0, width, 12));
    }

    void simplifiedLinesKeepSpikesAndStayInside() {
        PolylineBuilder builder({0, 0, 100, 100}, 0.1);
        for (const QPointF point :
             {QPointF(-50, 50), {10, 50}, {20, 50}, {50, 50}, {50, 10}, {50, 30}, {50, 1e12}})
            builder.add(point);
        const Polylines lines = builder.take();
        QCOMPARE(lines.size(), 1u);
        QCOMPARE(QList<QPointF>(lines[0].begin(), lines[0].end()),
                 (QList<QPointF>{{0, 50}, {50, 50}, {50, 10}, {50, 100}}));
    }

    void aRegionIsWashedWhereItsValueIsNegative() {
        Field disc{.scale = Field::Scale::Region, .ink = Ink::body(1)};
        for (int i = 0; i <= 40; ++i)
            disc.x.push_back(-2 + i / 10.0);
        disc.y = disc.x;
        for (const double y : disc.y)
            for (const double x : disc.x)
                disc.values.push_back(std::hypot(x - 0.5, y) - 1);
        const Chart chart{.equalScales = true, .fields = {disc}};
        const ChartLayout layout = layoutOfChart(chart);
        const QImage image = imageOf(pictureOfChart(chart));
        QVERIFY(image.pixelColor(layout.pixelOf({1.3, 0.3}).toPoint()) != Qt::white);
        QCOMPARE(image.pixelColor(layout.pixelOf({-0.7, 0.3}).toPoint()), QColor(Qt::white));
        const QPointF unit = layout.pixelOf({1, -1}) - layout.pixelOf({0, 0});
        COMPARE_NEAR(unit.x(), unit.y(), 1e-9);
    }

    void vectorsAreVectors() {
        Chart chart = chartOfValues({0, 1, 0.5, 2});
        const QByteArray svg = svgOf(pictureOfChart(chart));
        QVERIFY(!svg.contains("<image") && svg.contains("<polyline") && svg.contains("font-size=\"11\""));
        chart.fields = {{.x = {0, 1}, .y = {0, 1}, .values = {0, 1, std::nan(""), HUGE_VAL}}};
        QVERIFY(!svgOf(pictureOfChart(chart)).contains("<image"));
        const QByteArray pdf = pdfOf(pictureOfChart(chart));
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/FontDescriptor") &&
                !pdf.contains("/Subtype /Image"));
    }

    void usersTextStaysTextInSvg() {
        Chart chart = chartOfValues({0, 1});
        chart.title = "</title><script>&";
        chart.series[0].name = "<b>\"a\"</b>\x01";
        const QStringList texts = textsInSvg(svgOf(pictureOfChart(chart)));
        QCOMPARE(texts.count("</title><script>&"), 2);
        QVERIFY(texts.contains("<b>\"a\"</b>"));
    }

    void numbersAreWrittenInFull() {
        Chart chart = chartOfValues({0.1, 1.0 / 3, std::nan("")});
        chart.x = {.label = "t", .unit = "s"};
        chart.series.push_back({.name = "=a,b", .x = {0, 1, 2}, .y = {4, 5, 6}});
        chart.series.push_back({.name = "c", .x = {7}, .y = {8}});
        QCOMPARE(chartsAsCsv({&chart, 1}),
                 "t (s),y,\"'=a,b\",t (s),c\n0,0.1,4,7,8\n1,0.3333333333333333,5,,\n2,,6,,\n");
    }
};

OSCILLA_SUITE(ChartDrawingTest)
#include "chart_drawing_test.moc"

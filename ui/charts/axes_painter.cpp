#include "ui/charts/axes_painter.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLegend>
#include <QPainter>

namespace oscilla::ui {
namespace {

// Qt's value and logarithmic axes fail on tiny, huge and non-positive ranges. So the chart only ever sees
// ready labels, at shares of the way from 0 to 1.
QCategoryAxis* labelledAxis(const Ticks& ticks, const Range& range, const char* gap,
                            const ChartLayout& layout) {
    const Theme& theme = layout.theme;
    auto* axis = new QCategoryAxis;
    axis->setRange(0, 1);
    axis->setStartValue(-1);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setTruncateLabels(false);
    for (const Tick& tick : ticks.major)
        axis->append((tick.label + gap).html(),
                     std::clamp((tick.coordinate - range.min) / spanOf(range), 1e-9, 1 - 1e-9));
    axis->setLabelsFont(layout.smallFont);
    axis->setLabelsBrush(theme.color(Ink::Role::Muted));
    axis->setLinePen(QPen(theme.tint({Ink::Role::Muted}, 0.65), 1));
    axis->setGridLinePen(QPen(theme.color(Ink::Role::Grid), 1));
    return axis;
}

void paintMinorGrid(QPainter& painter, const ChartLayout& layout) {
    const QRectF& plot = layout.plot;
    painter.setPen(QPen(layout.theme.tint({Ink::Role::Grid}, 0.45), 1));
    for (const double coordinate : layout.xTicks.minor) {
        const double x = layout.xScale.pixel(coordinate);
        painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
    }
    for (const double coordinate : layout.yTicks.minor) {
        const double y = layout.yScale.pixel(coordinate);
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
    }
}

} // namespace

void paintAxes(QPainter& painter, const ChartLayout& layout) {
    // The chart is given more room than it uses, or it would drop the labels that it finds too close.
    const double spare = 20 * layout.em;
    const QPointF shift = QPointF(spare, spare) - layout.plot.topLeft();
    const QRectF whole(QPointF(), layout.plot.size() + QSizeF(2 * spare, 2 * spare));

    QGraphicsScene scene;
    scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    auto* chart = new QChart;
    chart->setBackgroundVisible(false);
    chart->legend()->hide();
    chart->addAxis(labelledAxis(layout.xTicks, layout.view.x, "", layout), Qt::AlignBottom);
    QCategoryAxis* upright = labelledAxis(layout.yTicks, layout.view.y, "\u00a0", layout);
    upright->setLineVisible(layout.hasYAxis);
    chart->addAxis(upright, Qt::AlignLeft);
    chart->setPlotArea(layout.plot.translated(shift));
    scene.addItem(chart);
    chart->setGeometry(whole);
    chart->layout()->activate();

    painter.save();
    // Snapped to pixels, lines are sharp at a whole scale and uneven at any other.
    const double scale = painter.deviceTransform().m11();
    painter.setRenderHint(QPainter::Antialiasing, scale != std::round(scale));
    paintMinorGrid(painter, layout);
    scene.render(&painter, whole.translated(-shift), whole, Qt::IgnoreAspectRatio);
    painter.restore();
}

} // namespace oscilla::ui

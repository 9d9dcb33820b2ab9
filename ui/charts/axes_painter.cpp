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
    for (const double coordinate : layout.hasStrips ? std::vector<double>() : layout.yTicks.minor) {
        const double y = layout.yScale.pixel(coordinate);
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
    }
}

/// The y axis of a strip, or a second one: a QChart has one plot, and lays its labels out too slowly for
/// many.
void paintUprightAxis(QPainter& painter, const ChartLayout& layout, const ChartLayout::Pane& pane,
                      bool isSecond) {
    const QRectF& plot = pane.plot;
    const double x = isSecond ? plot.right() : plot.left();
    const double outward = (isSecond ? 0.3 : -0.3) * layout.em;
    const QPen line(layout.theme.tint({Ink::Role::Muted}, 0.65), 1);
    for (const Tick& tick : (isSecond ? layout.secondTicks : layout.yTicks).major) {
        const double y = (isSecond ? pane.secondScale : pane.yScale).pixel(tick.coordinate);
        painter.setPen(QPen(layout.theme.color(Ink::Role::Grid), 1));
        if (!isSecond)
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y));
        painter.setPen(line);
        painter.drawLine(QLineF(x, y, x + outward, y));
        painter.setPen(layout.theme.color(Ink::Role::Muted));
        TextLine(tick.label, layout.smallFont)
            .draw(painter, {x + 1.8 * outward, y}, isSecond ? Qt::AlignLeft : Qt::AlignRight);
    }
    painter.setPen(line);
    painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()));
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
    QCategoryAxis* upright =
        labelledAxis(layout.hasStrips ? Ticks() : layout.yTicks, layout.view.y, "\u00a0", layout);
    upright->setLineVisible(layout.hasYAxis && !layout.hasStrips);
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
    for (const ChartLayout::Pane& pane : layout.panes) {
        if (layout.hasStrips) {
            // The grid stops short of the label's row, which sets the strips apart.
            const QRectF row(QPointF(pane.plot.left() - 1, pane.labelBox.top() - 0.15 * layout.em -
                                                               (&pane == &layout.panes.front() ? 1 : 0)),
                             pane.plot.topRight() + QPointF(1, 0));
            painter.fillRect(row, layout.theme.color(Ink::Role::Paper));
            paintUprightAxis(painter, layout, pane, false);
        }
        if (layout.secondAxis)
            paintUprightAxis(painter, layout, pane, true);
    }
    painter.restore();
}

} // namespace oscilla::ui

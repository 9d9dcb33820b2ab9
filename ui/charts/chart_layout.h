#pragma once

#include "ui/charts/legend.h"
#include "ui/charts/ticks.h"

namespace oscilla::ui {

/// Where each part of a chart goes.
struct ChartLayout {
    /// `plotLike` moves the plot's left and top edges inward to a neighbour's, so that panels line up.
    /// `corner` is kept free at the top right.
    ChartLayout(const Chart& chart, const View& wanted, const QRectF& area, const Theme& theme,
                QPointF plotLike = {}, QSizeF corner = {0, 0});

    QPointF pixelOf(QPointF value) const {
        const auto along = [](const Axis& axis, const Scale& scale, double v) {
            return scale.pixel(axis.logarithmic || !std::isfinite(v) ? coordinateOf(axis, v) : v);
        };
        return {along(xAxis, xScale, value.x()), along(yAxis, yScale, value.y())};
    }
    QPointF valueOf(QPointF pixel) const;
    /// Whether the pixel is in the plot; never, if it is NaN.
    bool shows(QPointF pixel) const;

    Theme theme;
    double em;
    QFont smallFont; ///< Of tick labels, marks and readouts.
    QRectF area;
    QRectF plot;
    QRectF colorBar; ///< Null when there is none.
    Axis xAxis;
    Axis yAxis;
    View view; ///< Wider than was wanted, where the scales are equal.
    Scale xScale;
    Scale yScale;
    Ticks xTicks;
    Ticks yTicks;
    Ticks colorTicks;
    Range colorRange;
    std::vector<TextLine> title; ///< Its lines; at least one.
    TextLine remark;
    QPointF titleCorner;
    Legend legend;
    bool hasYAxis = true; ///< Narrow bars do without, since they carry their values.

private:
    /// Returns the height at which the plot may start.
    double placeHeading(const Chart& chart, const QRectF& inner, QSizeF corner);
    void placePlot(const Chart& chart, const View& wanted, const QRectF& room, double leastLeft);
    double widestLabel(const Ticks& ticks) const;
};

} // namespace oscilla::ui

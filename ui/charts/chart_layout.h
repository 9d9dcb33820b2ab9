#pragma once

#include "ui/charts/legend.h"
#include "ui/charts/ticks.h"

namespace oscilla::ui {

/// Where each part of a chart goes.
struct ChartLayout {
    /// The plot, or that of one strip.
    struct Pane {
        QRectF plot;
        Scale yScale;
        Scale secondScale;
        std::size_t strip = 0;
        TextLine label;
        QRectF labelBox;
    };

    /// `plotLike` moves the plot's left and top edges inward to a neighbour's, so that panels line up.
    /// `corner` is kept free at the top right. `sharedLegend` is shown elsewhere, and left out here.
    ChartLayout(const Chart& chart, const View& wanted, const QRectF& area, const Theme& theme,
                QPointF plotLike = {}, QSizeF corner = {0, 0},
                const std::vector<LegendEntry>& sharedLegend = {});

    /// On the first y axis, and in the first pane.
    QPointF pixelOf(QPointF value) const { return mappingOf(panes.front()).pixelOf(value); }
    QPointF valueOf(QPointF pixel) const { return mappingOf(paneAt(pixel)).valueOf(pixel); }
    /// Whether the pixel is in the plot, which holds all panes; never, if it is NaN.
    bool shows(QPointF pixel) const { return PlotMapping{xAxis, yAxis, {}, {}, plot}.shows(pixel); }

    const Pane& paneAt(QPointF pixel) const;
    /// The series' own pane, or `otherwise` for one that is in all; null if its strip has none.
    const Pane* paneOf(const Series& series, const Pane& otherwise) const;
    PlotMapping mappingOf(const Pane& pane, bool onSecondAxis = false) const {
        return onSecondAxis && secondAxis
                   ? PlotMapping{xAxis, *secondAxis, xScale, pane.secondScale, pane.plot}
                   : PlotMapping{xAxis, yAxis, xScale, pane.yScale, pane.plot};
    }
    /// The name of the curve whose legend entry or strip label is at this pixel.
    std::optional<RichText> curveNameAt(QPointF pixel, const Chart& chart) const;

    Theme theme;
    double em;
    QFont smallFont; ///< Of tick labels, marks and readouts.
    QRectF area;
    QRectF plot;
    QRectF colorBar; ///< Null when there is none.
    Axis xAxis;
    Axis yAxis;
    std::optional<Axis> secondAxis;
    View view; ///< Wider than was wanted, where the scales are equal.
    Scale xScale;
    Scale yScale;
    Ticks xTicks;
    Ticks yTicks;
    Ticks secondTicks;
    std::vector<Pane> panes; ///< At least one.
    bool hasStrips = false;
    Ticks colorTicks;
    Range colorRange;
    std::vector<TextLine> title; ///< Its lines; at least one.
    TextLine remark;
    QPointF titleCorner;
    Legend legend;
    bool hasYAxis = true; ///< Narrow bars do without, since they carry their values.

private:
    /// Returns the height at which the plot may start.
    double placeHeading(const Chart& chart, const QRectF& inner, QSizeF corner,
                        const std::vector<LegendEntry>& entries);
    void placePlot(const Chart& chart, const View& wanted, const QRectF& room, double leastLeft);
    void placePanes(const Chart& chart);
    /// The height of each pane's plot, in a whole that is so high.
    double paneHeight(double whole) const;
    Ticks uprightTicks(const Axis& axis, const Range& range, double wholeHeight) const;
    double widestLabel(const Ticks& ticks) const;
};

} // namespace oscilla::ui

#pragma once

#include "ui/charts/chart_layout.h"
#include "ui/figure/figure.h"

namespace oscilla::ui {

/// Where a figure's panels and caption go. All is laid out in the standard font and then magnified to the
/// figure's, so any font size is met exactly. The panels given to paint may be later states of the same ones.
class FigureLayout {
public:
    explicit FigureLayout(const Figure& figure);

    /// In logical pixels.
    QSizeF size() const { return page_ * magnification_; }
    const Theme& theme() const { return theme_; }

    /// Only the UI thread may call this one.
    void paintBackdrops(QPainter& painter, const std::vector<Panel>& panels) const;
    void paintContents(QPainter& painter, const std::vector<Panel>& panels) const;
    /// Says in a corner of the first scene what time it is.
    void paintClock(QPainter& painter, double time) const;

private:
    struct Slot {
        QRectF area;
        std::optional<ChartLayout> chart;
    };

    /// Places the charts that have no place yet in a grid.
    void placeCharts(const std::vector<Panel>& panels, const QRectF& room, std::size_t columns);
    QPointF layOut(const Chart& chart, Slot& slot, QPointF plotLike = {}) const;

    Theme theme_;
    double magnification_;
    QSizeF page_;
    std::vector<Slot> slots_;
    std::vector<LegendEntry> sharedEntries_;
    Legend legend_; ///< Of those, above the charts.
    std::vector<TextLine> caption_;
};

} // namespace oscilla::ui

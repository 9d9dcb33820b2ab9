#pragma once

#include "ui/charts/chart_layout.h"
#include "ui/charts/curve_filter.h"
#include "ui/charts/view_fit.h"

#include <QImage>

#include <functional>

namespace oscilla::ui {

/// A live chart with the user's zoom, drawn into an image. The backdrop is kept in a second image, so a frame
/// costs one copy and the curves.
class ChartCanvas {
public:
    struct Surface {
        QSize size;
        QSize corner; ///< Kept free at the top right.
        double pixelRatio = 1;
        Theme theme;
        std::vector<LegendEntry> sharedLegend;

        bool operator==(const Surface&) const = default;
    };

    const Chart& chart() const { return chart_; }
    void setChart(Chart chart, std::function<std::vector<Series>()> allSeries = {});
    void setSurface(const Surface& surface);
    /// Where the plot would begin for its own labels' sake.
    double ownLeft();
    /// Begins the plot no sooner, so that it lines up with another.
    void setLeastLeft(double left);

    const CurveFilter& filter() const { return filter_; }
    void setFilter(const CurveFilter& filter);

    bool canMove() const { return chart_.bars.empty() && chart_.notice.isEmpty(); }
    bool isZoomed() const { return zoom_.isSet(); }
    const Zoom& zoomed() const { return zoom_; }
    void resetZoom();
    /// Takes on the other's zoom along x.
    void followAcross(const ChartCanvas& other);
    /// Multiplies the spans by the factors, about a pixel. A factor of 1 leaves its axis as it is.
    void zoom(QPointF pixel, double xFactor, double yFactor);
    /// Moves the data by so many pixels.
    void pan(QPointF shift);

    const ChartLayout& layout();
    const QImage& image();
    /// Draws straight into `target`, which is as large as image(), if the chart has not been drawn yet. One
    /// that is wanted again is worth keeping, and so is left to image(). Returns whether it drew.
    bool drawIfNew(QImage& target);

private:
    void drawInto(QImage& target);
    QSize pixelSize() const;

    Chart chart_;
    std::function<std::vector<Series>()> allSeries_;
    CurveFilter filter_;
    Zoom zoom_;
    Surface surface_;
    double ownLeft_ = 0;
    double leastLeft_ = 0;

    std::optional<View> view_;
    std::optional<ChartLayout> layout_;
    QImage backdrop_;
    QImage image_;
    bool viewIsStale_ = true;
    bool backdropIsStale_ = true;
    bool imageIsStale_ = true;
    bool isNew_ = true;
};

} // namespace oscilla::ui

#pragma once

#include "ui/charts/chart.h"

#include <QRectF>

#include <algorithm>
#include <cmath>

// A value has a coordinate, which is its logarithm on a logarithmic axis and otherwise itself. Views are
// ranges of coordinates.
namespace oscilla::ui {

inline double spanOf(const Range& range) {
    return range.max - range.min;
}

/// The part of a chart that is shown.
struct View {
    Range x;
    Range y;
    Range secondY;

    bool operator==(const View&) const = default;
};

/// Minus infinity for what a logarithmic axis can't show, and NaN for what is not finite.
double coordinateOf(const Axis& axis, double value);
Range coordinatesOf(const Axis& axis, const Range& values);
double valueAt(const Axis& axis, double coordinate);

/// Every range passes through here: the result is finite, ascending, and wide enough to have distinct ticks.
Range drawableRange(Range range, bool logarithmic);

/// Maps the coordinates of one axis to pixels.
class Scale {
public:
    Scale() = default;
    Scale(Range range, double fromPixel, double toPixel)
        : start_(range.min), origin_(fromPixel), slope_((toPixel - fromPixel) / spanOf(range)) {}

    /// Far-off points are brought to a distance where clipping them can't overflow.
    double pixel(double coordinate) const {
        if (coordinate == -HUGE_VAL)
            return origin_;
        return std::clamp(origin_ + (coordinate - start_) * slope_, -1e12, 1e12);
    }
    double coordinate(double pixel) const { return start_ + (pixel - origin_) / slope_; }

private:
    double start_ = 0;
    double origin_ = 0;
    double slope_ = 1;
};

/// Maps the values of a series to the pixels of its plot. It refers to the axes of a layout.
struct PlotMapping {
    QPointF pixelOf(QPointF value) const {
        const auto along = [](const Axis& axis, const Scale& scale, double v) {
            return scale.pixel(axis.logarithmic || !std::isfinite(v) ? coordinateOf(axis, v) : v);
        };
        return {along(xAxis, xScale, value.x()), along(yAxis, yScale, value.y())};
    }
    QPointF valueOf(QPointF pixel) const {
        return {valueAt(xAxis, xScale.coordinate(pixel.x())), valueAt(yAxis, yScale.coordinate(pixel.y()))};
    }
    /// Whether the pixel is in the plot; never, if it is NaN.
    bool shows(QPointF pixel) const {
        return pixel.x() > plot.left() - 0.4 && pixel.x() < plot.right() + 0.4 &&
               pixel.y() > plot.top() - 0.4 && pixel.y() < plot.bottom() + 0.4;
    }

    const Axis& xAxis;
    const Axis& yAxis;
    Scale xScale;
    Scale yScale;
    QRectF plot;
};

} // namespace oscilla::ui

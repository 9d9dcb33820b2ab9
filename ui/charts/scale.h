#pragma once

#include "ui/charts/chart.h"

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

} // namespace oscilla::ui

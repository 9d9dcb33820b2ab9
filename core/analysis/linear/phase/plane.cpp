#include "core/analysis/linear/phase/plane.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {

double PlaneBox::distance(PlanePoint a, PlanePoint b) const {
    const auto along = [&](std::size_t axis) {
        return (wraps[axis] ? wrappedAngle(a[axis] - b[axis]) : a[axis] - b[axis]) / side(axis);
    };
    return std::hypot(along(0), along(1));
}

double PlaneBox::distanceOutside(PlanePoint point) const {
    PlanePoint nearest = point;
    for (const std::size_t axis : {0, 1})
        if (!wraps[axis])
            nearest[axis] = std::clamp(point[axis], low[axis], high[axis]);
    return distance(point, nearest);
}

PlaneBox PlaneBox::joinedTo(const PlaneBox& other, double margin) const {
    PlaneBox box = *this;
    for (const std::size_t axis : {0, 1}) {
        box.low[axis] = std::min(low[axis], other.low[axis]);
        box.high[axis] = std::max(high[axis], other.high[axis]);
        const double more = (wraps[axis] ? 0.01 : margin) * box.side(axis);
        box.low[axis] -= more;
        box.high[axis] += more;
    }
    return box;
}

void ContourLines::add(PlanePoint point) {
    x.push_back(point[0]);
    y.push_back(point[1]);
}

void ContourLines::addLine(const std::vector<PlanePoint>& points) {
    for (const PlanePoint& point : points)
        add(point);
    add({NAN, NAN});
}

double wrappedAngle(double angle) {
    return std::remainder(angle, 2 * std::numbers::pi);
}

void wrapLine(std::vector<double>& angles, std::vector<double>& others) {
    using std::numbers::pi;
    ContourLines wrapped;
    for (std::size_t i = 0; i < std::min(angles.size(), others.size()); ++i) {
        const double angle = wrappedAngle(angles[i]);
        const double stride = i > 0 ? angles[i] - angles[i - 1] : 0;
        if (i > 0 && std::abs(wrapped.x.back() + stride - angle) > pi) {
            const double edge = std::copysign(pi, stride);
            const double other = std::lerp(others[i - 1], others[i], (edge - wrapped.x.back()) / stride);
            const bool isOneCrossing = std::abs(stride) < 2 * pi;
            for (const double side : {edge, std::nan(""), -edge})
                wrapped.add({isOneCrossing ? side : NAN, isOneCrossing && !std::isnan(side) ? other : NAN});
        }
        wrapped.add({angle, others[i]});
    }
    angles = std::move(wrapped.x);
    others = std::move(wrapped.y);
}

} // namespace oscilla

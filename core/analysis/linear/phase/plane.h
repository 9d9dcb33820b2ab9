#pragma once

#include <array>
#include <vector>

namespace oscilla {

using PlanePoint = std::array<double, 2>;

/// The part of a phase plane that is looked at. Lengths are measured in its sides, as the eye does.
struct PlaneBox {
    PlanePoint low{};
    PlanePoint high{};
    std::array<bool, 2> wraps{}; ///< Along such a side, points a whole turn apart are one.

    double side(std::size_t axis) const { return high[axis] - low[axis]; }
    PlanePoint centre() const { return {low[0] + side(0) / 2, low[1] + side(1) / 2}; }
    double distance(PlanePoint a, PlanePoint b) const;
    /// 0 inside, and anywhere along a side that wraps.
    double distanceOutside(PlanePoint point) const;
    /// The least box that holds both, with this share of its sides added all round.
    PlaneBox joinedTo(const PlaneBox& other, double margin) const;

    bool operator==(const PlaneBox&) const = default;
};

/// Lines in a plane, with a NaN between one and the next.
struct ContourLines {
    std::vector<double> x;
    std::vector<double> y;

    void add(PlanePoint point);
    /// Adds the points as a line of their own.
    void addLine(const std::vector<PlanePoint>& points);
};

/// The same angle, from -π to π.
double wrappedAngle(double angle);
/// Wraps the angles of a line, and breaks it at each edge that it crosses.
void wrapLine(std::vector<double>& angles, std::vector<double>& others);

} // namespace oscilla

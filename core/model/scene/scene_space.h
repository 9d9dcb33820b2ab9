#pragma once

#include "core/model/scene/scene.h"

// Geometry on expressions: where things stand in space, and where that falls in the picture.
namespace oscilla {

using SpaceVector = std::array<Expr, 3>;

SpaceVector sum(Graph& graph, const SpaceVector& a, const SpaceVector& b);

/// A body's origin and axes, in the coordinates of the world.
struct Placement {
    SpaceVector origin{Graph::zero, Graph::zero, Graph::zero};
    std::array<SpaceVector, 3> axes{{{Graph::one, Graph::zero, Graph::zero},
                                     {Graph::zero, Graph::one, Graph::zero},
                                     {Graph::zero, Graph::zero, Graph::one}}};

    SpaceVector direction(Graph& graph, const SpaceVector& local) const;
    SpaceVector point(Graph& graph, const SpaceVector& local) const;
    /// Turns the body about one of its own axes, by the right-hand rule.
    void turn(Graph& graph, std::size_t axis, Expr angle);
};

/// A parallel projection. The default one looks straight at the x-y plane.
struct Projection {
    std::array<double, 3> right{1, 0, 0};
    std::array<double, 3> up{0, 1, 0};

    /// With z up, seen from above the -y axis and then moved round anticlockwise. Both are in degrees.
    static Projection seenFrom(double azimuth, double elevation);
    ScenePoint operator()(Graph& graph, const SpaceVector& point) const;
};

} // namespace oscilla

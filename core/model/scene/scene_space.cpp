#include "core/model/scene/scene_space.h"

#include <cmath>
#include <numbers>

namespace oscilla {

namespace {

SpaceVector scaledVector(Graph& graph, Expr factor, const SpaceVector& a) {
    return {graph.multiply(factor, a[0]), graph.multiply(factor, a[1]), graph.multiply(factor, a[2])};
}

} // namespace

SpaceVector sum(Graph& graph, const SpaceVector& a, const SpaceVector& b) {
    return {graph.add(a[0], b[0]), graph.add(a[1], b[1]), graph.add(a[2], b[2])};
}

SpaceVector Placement::direction(Graph& graph, const SpaceVector& local) const {
    SpaceVector result = scaledVector(graph, local[0], axes[0]);
    for (std::size_t axis = 1; axis < 3; ++axis)
        result = sum(graph, result, scaledVector(graph, local[axis], axes[axis]));
    return result;
}

SpaceVector Placement::point(Graph& graph, const SpaceVector& local) const {
    return sum(graph, origin, direction(graph, local));
}

void Placement::turn(Graph& graph, std::size_t axis, Expr angle) {
    const Expr cosine = graph.apply(Op::Cos, angle);
    const Expr sine = graph.apply(Op::Sin, angle);
    const SpaceVector first = axes[(axis + 1) % 3];
    const SpaceVector second = axes[(axis + 2) % 3];
    axes[(axis + 1) % 3] = sum(graph, scaledVector(graph, cosine, first), scaledVector(graph, sine, second));
    axes[(axis + 2) % 3] =
        sum(graph, scaledVector(graph, cosine, second), scaledVector(graph, graph.negate(sine), first));
}

Projection Projection::seenFrom(double azimuth, double elevation) {
    const double round = azimuth * std::numbers::pi / 180;
    const double above = elevation * std::numbers::pi / 180;
    return {{std::cos(round), std::sin(round), 0},
            {-std::sin(round) * std::sin(above), std::cos(round) * std::sin(above), std::cos(above)}};
}

ScenePoint Projection::operator()(Graph& graph, const SpaceVector& point) const {
    const auto along = [&](const std::array<double, 3>& axis) {
        Expr total = Graph::zero;
        for (std::size_t i = 0; i < 3; ++i)
            if (axis[i] != 0)
                total = graph.add(total, graph.multiply(graph.constant(axis[i]), point[i]));
        return total;
    };
    return {along(right), along(up)};
}

} // namespace oscilla

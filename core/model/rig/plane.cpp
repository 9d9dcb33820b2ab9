#include "core/model/rig/plane.h"

#include <cmath>

namespace oscilla::plane {

Vector direction(Graph& graph, Scalar angle) {
    const auto wave = [&](Op op) {
        const Expr value = graph.apply(op, angle.expr);
        const bool isRounding = std::abs(graph.constantValue(value).value_or(1)) < 1e-15;
        return Scalar{&graph, isRounding ? Graph::zero : value};
    };
    return {wave(Op::Cos), wave(Op::Sin)};
}

} // namespace oscilla::plane

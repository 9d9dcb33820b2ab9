#pragma once

#include "core/model/scene/scene.h"

// Arithmetic on expressions, so that a rig's geometry reads as its formulas do.
namespace oscilla::plane {

/// An expression that knows its graph. One with no graph is 0.
struct Scalar {
    Graph* graph = nullptr;
    Expr expr = Graph::zero;

    bool isZero() const { return expr == Graph::zero; }
    bool moves() const { return graph && graph->operator[](expr).dependence.states; }
};

inline Scalar apply(Op op, Scalar a, Scalar b = {}) {
    Graph* graph = a.graph ? a.graph : b.graph;
    return graph ? Scalar{graph, graph->apply(op, a.expr, b.expr)} : Scalar();
}
inline Scalar number(Graph& graph, double value) {
    return {&graph, graph.constant(value)};
}
inline Scalar operator-(Scalar a) {
    return apply(Op::Negate, a);
}
inline Scalar operator+(Scalar a, Scalar b) {
    return apply(Op::Add, a, b);
}
inline Scalar operator-(Scalar a, Scalar b) {
    return apply(Op::Subtract, a, b);
}
inline Scalar operator*(Scalar a, Scalar b) {
    return apply(Op::Multiply, a, b);
}
inline Scalar operator/(Scalar a, Scalar b) {
    return apply(Op::Divide, a, b);
}
inline Scalar operator*(double a, Scalar b) {
    return b.graph ? number(*b.graph, a) * b : b;
}
inline Scalar operator/(Scalar a, double b) {
    return a.graph ? a / number(*a.graph, b) : a;
}

struct Vector {
    Scalar x, y;

    ScenePoint point() const { return {x.expr, y.expr}; }
    /// Turned a quarter, anticlockwise.
    Vector across() const { return {-y, x}; }
};

inline Vector operator+(Vector a, Vector b) {
    return {a.x + b.x, a.y + b.y};
}
inline Vector operator-(Vector a, Vector b) {
    return {a.x - b.x, a.y - b.y};
}
template <class Factor>
Vector operator*(Factor a, Vector b) {
    return {a * b.x, a * b.y};
}
inline Vector operator/(Vector a, Scalar b) {
    return {a.x / b, a.y / b};
}
inline Scalar dot(Vector a, Vector b) {
    const Scalar first = a.x * b.x;
    return first + a.y * b.y;
}
inline Scalar length(Vector a) {
    return apply(Op::Sqrt, dot(a, a));
}
/// A vector of a body's own axes, of which the first is `axis`, in the world's.
inline Vector turned(Vector local, Vector axis) {
    const Vector along = local.x * axis;
    return along + local.y * axis.across();
}

/// The unit vector at this angle from the right. Whole quarter turns give exact zeros, which cost nothing.
Vector direction(Graph& graph, Scalar angle);

} // namespace oscilla::plane

#include "core/analysis/linear/structure/degree.h"

#include "core/base/lists.h"

#include <algorithm>

namespace oscilla {
namespace {

Degree degreeOfOperation(const Graph& graph, Expr expr, std::span<const Degree> operands) {
    const Op op = graph[expr].op;
    using Kind = Degree::Kind;
    const Degree& a = operands.front();
    const Degree& b = operands[std::min<std::size_t>(1, operands.size() - 1)];
    if (std::ranges::all_of(operands, [](const Degree& operand) { return operand.value.has_value(); }))
        return {.value = compute(graph.curves(), op, *a.value, *b.value, *operands.back().value)};
    if ((op == Op::Multiply && (a.value == 0.0 || b.value == 0.0)) || (op == Op::Divide && a.value == 0.0))
        return {.value = 0.0};
    if (op == Op::If && a.value)
        return operands[*a.value != 0 ? 1 : 2];
    if (op == Op::Power && (b.value == 0.0 || b.value == 1.0))
        return b.value == 0.0 ? Degree{.value = 1.0} : a;

    const Degree highest = std::ranges::max(operands, {}, &Degree::kind);
    const bool keepsDegree = op == Op::Negate || op == Op::Rate || op == Op::Add || op == Op::Subtract ||
                             (op == Op::Multiply && std::min(a.kind, b.kind) == Kind::None) ||
                             (op == Op::Divide && b.kind == Kind::None) ||
                             (op == Op::If && a.kind == Kind::None);
    if (highest.kind == Kind::Affine && !keepsDegree)
        return {Kind::Nonlinear, expr};
    return {highest.kind, highest.culprit};
}

} // namespace

std::vector<Degree> degreesOf(const Graph& graph, std::span<const Expr> roots,
                              const std::function<Degree(const Node&)>& degreeOfVariable) {
    std::vector<Degree> known(graph.size());
    const auto degreeAt = [&](Expr expr) -> Degree& { return known[static_cast<std::size_t>(expr)]; };
    for (const Expr expr : graph.reachableFrom(roots)) {
        const Node& node = graph[expr];
        const std::array operands{degreeAt(node.operands[0]), degreeAt(node.operands[1]),
                                  degreeAt(node.operands[2])};
        if (const auto count = static_cast<std::size_t>(operandCount(node.op)); count > 0)
            degreeAt(expr) = degreeOfOperation(graph, expr, std::span(operands).first(count));
        else
            degreeAt(expr) = node.op == Op::Constant ? Degree{.value = node.value} : degreeOfVariable(node);
    }
    return listOf(roots, degreeAt);
}

} // namespace oscilla

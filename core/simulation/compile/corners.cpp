#include "core/simulation/compile/corners.h"

#include "core/base/lists.h"

#include <map>

namespace oscilla {
namespace {

constexpr double leastNumber = std::numeric_limits<double>::min();

/// A corner's derivative holds a comparison, a sign or a floor of its own, which must take the same branch.
class CornerHolder {
public:
    explicit CornerHolder(DrivenModel& driven) : driven_(driven), graph_(driven.graph) {}

    void hold(Expr expr) {
        const Node node = graph_[expr];
        const auto [a, b, unused] = node.operands;
        if (node.dependence.fixed())
            return;
        switch (node.op) {
        case Op::Less:
        case Op::LessEqual: truthOf(node.op, a, b); break;
        case Op::Sign: signOf(a); break;
        case Op::Floor: floorOf(a); break;
        case Op::Abs: keep(expr, graph_.multiply(signOf(a), held(a))); break;
        case Op::Min: keep(expr, graph_.apply(Op::If, truthOf(Op::LessEqual, a, b), held(a), held(b))); break;
        case Op::Max: keep(expr, graph_.apply(Op::If, truthOf(Op::LessEqual, b, a), held(a), held(b))); break;
        case Op::Mod:
            keep(expr, graph_.subtract(held(a), graph_.multiply(floorOf(graph_.divide(a, b)), held(b))));
            break;
        default: break;
        }
    }

    std::vector<Expr> held(std::span<const Expr> exprs) {
        return substitute(graph_, exprs,
                          std::vector<std::pair<Expr, Expr>>(branches_.begin(), branches_.end()));
    }

    std::vector<Expr> guards;

private:
    Expr held(Expr expr) { return held({&expr, 1})[0]; }
    Expr keep(Expr expr, Expr branch) { return branches_.try_emplace(expr, branch).first->second; }

    Expr truthOf(Op comparison, Expr left, Expr right) {
        const Expr expr = graph_.apply(comparison, left, right);
        if (!branches_.contains(expr)) {
            const Expr lead = held(graph_.subtract(right, left));
            const Expr latch = keep(expr, graph_.parameter(driven_.modes.branch(guards.size())));
            guards.push_back(comparisonGuard(graph_, comparison, lead, latch));
            driven_.nextBranches.push_back(graph_.subtract(Graph::one, latch));
        }
        return branches_[expr];
    }

    Expr signOf(Expr value) {
        const Expr isAbove = truthOf(Op::Less, Graph::zero, value);
        return keep(graph_.apply(Op::Sign, value),
                    graph_.subtract(isAbove, truthOf(Op::Less, value, Graph::zero)));
    }

    Expr floorOf(Expr argument) {
        const Expr expr = graph_.apply(Op::Floor, argument);
        if (!branches_.contains(expr)) {
            const Expr value = held(argument);
            const Expr whole = keep(expr, graph_.parameter(driven_.modes.branch(guards.size())));
            const Expr part = graph_.subtract(value, whole);
            guards.push_back(graph_.multiply(graph_.add(part, graph_.constant(leastNumber)),
                                             graph_.subtract(Graph::one, part)));
            // A guard that is as good as fired has not yet changed the floor itself.
            const Expr moved = graph_.apply(Op::Floor, part);
            const Expr nearer = graph_.apply(Op::Sign, graph_.subtract(part, graph_.constant(0.5)));
            driven_.nextBranches.push_back(graph_.add(whole, graph_.apply(Op::If, moved, moved, nearer)));
        }
        return branches_[expr];
    }

    DrivenModel& driven_;
    Graph& graph_;
    std::map<Expr, Expr> branches_;
};

} // namespace

// With equal sides, it is above 0 for the truth to which equality belongs.
Expr comparisonGuard(Graph& graph, Op comparison, Expr lead, Expr latch) {
    const Expr least = graph.constant(leastNumber);
    const bool isStrict = comparison == Op::Less;
    const Expr whileTrue = graph.add(lead, isStrict ? Graph::zero : least);
    return graph.apply(Op::If, latch, whileTrue, graph.subtract(isStrict ? least : Graph::zero, lead));
}

std::vector<Expr> holdCorners(DrivenModel& driven, std::span<Reaction> reactions) {
    CornerHolder corners(driven);
    const std::vector<Expr> measures = listOf(reactions, &Reaction::measure);
    for (const Expr expr : driven.graph.reachableFrom(measures))
        corners.hold(expr);
    driven.modes.corners = corners.guards.size();
    if (corners.guards.empty())
        return {};
    const std::vector<Expr> smooth = corners.held(measures);
    for (std::size_t i = 0; i < reactions.size(); ++i)
        reactions[i].measure = smooth[i];
    driven.rewrite([&](std::span<const Expr> exprs) { return corners.held(exprs); });
    return corners.guards;
}

} // namespace oscilla

#include "core/expr/adjoint.h"

#include "core/expr/calculus.h"

namespace oscilla {

std::vector<Expr> gradientByStates(Graph& graph, Expr root, std::span<const std::size_t> states) {
    std::unordered_map<std::size_t, std::size_t> placeOf;
    for (const std::size_t state : states)
        placeOf.emplace(state, placeOf.size());
    std::vector<Expr> slopes(states.size());

    const std::vector<Expr> order = graph.reachableFrom({&root, 1});
    const Ranks rankOf(order);
    std::vector<bool> moves(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Node node = graph[order[i]];
        moves[i] = node.op == Op::State && placeOf.contains(node.index);
        for (int k = 0; k < operandCount(node.op); ++k)
            moves[i] = moves[i] || moves[rankOf(node.operands[k])];
        // A branch that is not taken may be NaN, which a weight of 0 would let through. So work upward.
        if (moves[i] && node.op == Op::If) {
            for (const Partial& partial : jacobian(graph, {&root, 1}, Op::State))
                if (const auto place = placeOf.find(partial.column); place != placeOf.end())
                    slopes[place->second] = partial.value;
            return slopes;
        }
    }

    std::vector<Expr> weights(order.size());
    weights.back() = Graph::one;
    for (std::size_t i = order.size(); i-- > 0;) {
        const Node node = graph[order[i]];
        if (moves[i] && node.op == Op::State)
            slopes[placeOf[node.index]] = weights[i];
        for (int k = 0; k < operandCount(node.op); ++k)
            if (const std::size_t operand = rankOf(node.operands[k]); moves[operand]) {
                std::array<Expr, 3> seeds{};
                seeds[k] = weights[i];
                weights[operand] = graph.add(weights[operand], chainRule(graph, order[i], seeds));
            }
    }
    return slopes;
}

} // namespace oscilla

#include "core/model/mechanism/mass_solver.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace oscilla {

Expr guardedPivot(Graph& graph, Expr pivot, Expr diagonal) {
    constexpr double rounding = 64 * std::numeric_limits<double>::epsilon();
    const Expr floor = pivot == diagonal
                           ? Graph::zero
                           : graph.multiply(graph.constant(rounding), graph.apply(Op::Abs, diagonal));
    const Expr trusted = graph.apply(Op::Less, floor, pivot);
    return graph.apply(Op::If, trusted, pivot, graph.constant(std::numeric_limits<double>::quiet_NaN()));
}

MassSolution solveMassSystem(Graph& graph, std::span<const Partial> mass, std::span<const Expr> forces) {
    const std::size_t count = forces.size();
    // Coordinates with the fewest neighbours go first, so that a cart with many pendulums fills nothing in.
    std::vector<std::size_t> degree(count);
    for (const Partial& entry : mass)
        ++degree[entry.row];
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return degree[i]; });
    std::vector<std::size_t> turn(count);
    std::vector<Expr> right(count);
    for (std::size_t k = 0; k < count; ++k) {
        turn[order[k]] = k;
        right[k] = forces[order[k]];
    }

    std::vector<Expr> diagonal(count);
    std::vector<std::map<std::size_t, Expr>> upper(count);
    for (const auto& [row, column, value] : mass) {
        if (row == column)
            diagonal[turn[row]] = value;
        else if (turn[row] < turn[column])
            upper[turn[row]][turn[column]] = value;
    }

    MassSolution solution{.accelerations = std::vector<Expr>(count)};
    std::vector<Expr> remaining = diagonal;
    for (std::size_t k = 0; k < count; ++k) {
        const Expr pivot = guardedPivot(graph, remaining[k], diagonal[k]);
        solution.pivots.emplace_back(order[k], pivot);
        for (auto entry = upper[k].begin(); entry != upper[k].end(); ++entry) {
            const std::size_t i = entry->first;
            const Expr factor = graph.divide(entry->second, pivot);
            const auto eliminate = [&](Expr& target, Expr source) {
                target = graph.subtract(target, graph.multiply(factor, source));
            };
            eliminate(remaining[i], entry->second);
            eliminate(right[i], right[k]);
            for (auto later = std::next(entry); later != upper[k].end(); ++later)
                eliminate(upper[i][later->first], later->second);
        }
    }
    for (std::size_t k = count; k-- > 0;) {
        for (const auto& [i, value] : upper[k])
            right[k] = graph.subtract(right[k], graph.multiply(value, solution.accelerations[order[i]]));
        solution.accelerations[order[k]] = graph.divide(right[k], solution.pivots[k].second);
    }
    return solution;
}

} // namespace oscilla

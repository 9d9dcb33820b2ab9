#include "core/expr/force_rows.h"

#include "core/base/lists.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace oscilla {
namespace {

/// Holds an entry at (j, i), if only a zero, wherever it holds one at (i, j).
using SparseRows = std::vector<std::map<std::size_t, Expr>>;

/// 1/pivot, or 0 where elimination has left nothing of the diagonal but rounding.
Expr inverseOfPivot(Graph& graph, Expr pivot, Expr diagonal) {
    const Expr floor = graph.multiply(graph.constant(1e-13), graph.apply(Op::Abs, diagonal));
    const Expr trusted = graph.apply(Op::Less, floor, graph.apply(Op::Abs, pivot));
    return graph.apply(Op::If, trusted, graph.divide(Graph::one, pivot), Graph::zero);
}

/// Gauss's elimination, taking next the row with the fewest entries.
std::vector<Expr> solveSparse(Graph& graph, SparseRows matrix, std::vector<Expr> right) {
    const std::size_t count = right.size();
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    const std::vector<Expr> diagonal = listOf(order, [&](std::size_t i) { return matrix[i][i]; });
    std::vector<Expr> inverses(count);
    for (auto next = order.begin(); next != order.end(); ++next) {
        std::iter_swap(next, std::ranges::min_element(next, order.end(), {},
                                                      [&](std::size_t i) { return matrix[i].size(); }));
        const std::size_t k = *next;
        inverses[k] = inverseOfPivot(graph, matrix[k][k], diagonal[k]);
        matrix[k].erase(k);
        for (const auto& [i, unused] : matrix[k]) {
            const Expr factor = graph.multiply(matrix[i][k], inverses[k]);
            matrix[i].erase(k);
            right[i] = graph.subtract(right[i], graph.multiply(factor, right[k]));
            for (const auto& [j, value] : matrix[k])
                matrix[i][j] = graph.subtract(matrix[i][j], graph.multiply(factor, value));
        }
    }
    for (auto k = order.rbegin(); k != order.rend(); ++k) {
        for (const auto& [j, value] : matrix[*k])
            right[*k] = graph.subtract(right[*k], graph.multiply(value, right[j]));
        right[*k] = graph.multiply(right[*k], inverses[*k]);
    }
    return right;
}

} // namespace

void ForceRows::listExprs(std::vector<Expr*>& list) {
    for (Row& row : rows)
        list.insert(list.end(), {&row.measure, &row.speed, &row.drift, &row.restitution, &row.kineticLevel,
                                 &row.staticLevel});
    for (std::vector<Partial>* partials : {&gradients, &responses, &kineticSlopes, &staticSlopes})
        for (Partial& partial : *partials)
            list.push_back(&partial.value);
}

std::vector<std::pair<std::size_t, std::size_t>> couplingTerms(const ForceRows& rows) {
    std::multimap<std::size_t, std::size_t> responsesOfState;
    for (std::size_t r = 0; r < rows.responses.size(); ++r)
        responsesOfState.emplace(rows.responses[r].column, r);
    std::vector<std::pair<std::size_t, std::size_t>> terms;
    for (std::size_t g = 0; g < rows.gradients.size(); ++g)
        for (auto [at, end] = responsesOfState.equal_range(rows.gradients[g].column); at != end; ++at)
            terms.emplace_back(g, at->second);
    return terms;
}

std::vector<Expr> solveForces(Graph& graph, const ForceRows& rows, std::span<const Expr> holds,
                              std::span<const Partial> laws, std::span<const Expr> offsets) {
    const std::size_t count = rows.rows.size();
    SparseRows coupling(count);
    for (const auto& [g, r] : couplingTerms(rows)) {
        Expr& entry = coupling[rows.gradients[g].row][rows.responses[r].row];
        entry = graph.add(entry, graph.multiply(rows.gradients[g].value, rows.responses[r].value));
    }
    SparseRows matrix(count);
    for (const auto& [row, column, value] : laws)
        matrix[row][column] = graph.add(matrix[row][column], value);
    std::vector<Expr> right;
    for (std::size_t i = 0; i < count; ++i) {
        matrix[i][i] = Graph::one;
        for (const auto& [j, unused] : coupling[i])
            matrix[i].try_emplace(j);
        for (auto& [j, entry] : matrix[i])
            entry = graph.apply(Op::If, holds[i], coupling[i][j], entry);
        right.push_back(graph.negate(graph.apply(Op::If, holds[i], rows.rows[i].drift, offsets[i])));
    }
    for (std::size_t i = 0; i < count; ++i)
        for (const auto& [j, unused] : matrix[i])
            matrix[j].try_emplace(i);
    return solveSparse(graph, std::move(matrix), std::move(right));
}

} // namespace oscilla

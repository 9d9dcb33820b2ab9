#include "core/linalg/balancing.h"

#include <cmath>

namespace oscilla {
namespace {

/// Appends the unvisited indices below `start`, each after all that it leads to.
void appendInFinishingOrder(const Matrix& a, std::size_t start, std::vector<bool>& visited,
                            std::vector<std::size_t>& order) {
    std::vector<std::pair<std::size_t, std::size_t>> path{{start, 0}};
    visited[start] = true;
    while (!path.empty()) {
        auto& [index, next] = path.back();
        while (next < a.rows() && (visited[next] || a(index, next) == 0))
            ++next;
        if (next == a.rows()) {
            order.push_back(index);
            path.pop_back();
        } else {
            visited[next] = true;
            path.push_back({next, 0});
        }
    }
}

} // namespace

std::vector<double> balancingScales(Matrix a) {
    constexpr int maxSweeps = 100;
    const std::size_t n = a.rows();
    std::vector<double> scales(n, 1.0);
    bool changed = true;
    for (int sweep = 0; changed && sweep < maxSweeps; ++sweep) {
        changed = false;
        for (std::size_t i = 0; i < n; ++i) {
            // Counting the diagonal keeps a nearly triangular matrix from being scaled without end.
            double column = 0;
            double row = 0;
            for (std::size_t j = 0; j < n; ++j) {
                column += std::abs(a(j, i));
                row += std::abs(a(i, j));
            }
            if (!std::isnormal(column) || !std::isnormal(row))
                continue;
            const double factor = std::exp2(std::round((std::log2(row) - std::log2(column)) / 2));
            if (column * factor + row / factor >= 0.95 * (column + row) ||
                std::abs(std::log2(scales[i] * factor)) > 400)
                continue;
            for (std::size_t j = 0; j < n; ++j) {
                if (j != i) {
                    a(j, i) *= factor;
                    a(i, j) /= factor;
                }
            }
            scales[i] *= factor;
            changed = true;
        }
    }
    return scales;
}

Matrix rescaled(Matrix a, std::span<const double> scales) {
    for (std::size_t i = 0; i < a.rows(); ++i)
        for (std::size_t j = 0; j < a.columns(); ++j)
            a(i, j) *= scales[j] / scales[i];
    return a;
}

std::vector<bool> reachableIndices(const Matrix& a, std::span<const std::size_t> starts) {
    const Matrix edges = transposed(a);
    std::vector<bool> reached(a.rows());
    std::vector<std::size_t> order;
    for (const std::size_t start : starts)
        if (!reached[start])
            appendInFinishingOrder(edges, start, reached, order);
    return reached;
}

// Kosaraju's algorithm for strongly connected components.
std::vector<std::vector<std::size_t>> irreducibleBlocks(const Matrix& a) {
    std::vector<bool> visited(a.rows());
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < a.rows(); ++i)
        if (!visited[i])
            appendInFinishingOrder(a, i, visited, order);

    const Matrix reversed = transposed(a);
    std::vector<std::vector<std::size_t>> blocks;
    visited.assign(a.rows(), false);
    for (auto index = order.rbegin(); index != order.rend(); ++index)
        if (!visited[*index])
            appendInFinishingOrder(reversed, *index, visited, blocks.emplace_back());
    return blocks;
}

} // namespace oscilla

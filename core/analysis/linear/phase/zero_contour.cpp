#include "core/analysis/linear/phase/zero_contour.h"

#include <array>
#include <cmath>
#include <map>
#include <optional>

namespace oscilla {
namespace {

struct GridValue {
    double x = 0;
    double y = 0;
    double value = 0;
};

/// A side of a cell, by the indices of its two corners.
using GridEdge = std::pair<std::size_t, std::size_t>;

struct ContourCrossing {
    GridValue at;
    std::vector<GridEdge> neighbours;
};

std::optional<GridValue> zeroAlong(const std::function<double(double, double)>& function, GridValue a,
                                   GridValue b) {
    if ((a.value > 0) == (b.value > 0) || !std::isfinite(a.value - b.value))
        return std::nullopt;
    const double jump = std::abs(a.value - b.value);
    for (int halving = 0; halving < 10; ++halving) {
        GridValue middle{(a.x + b.x) / 2, (a.y + b.y) / 2};
        middle.value = function(middle.x, middle.y);
        ((middle.value > 0) == (a.value > 0) ? a : b) = middle;
    }
    if (!(std::abs(a.value - b.value) <= 2 * jump))
        return std::nullopt;
    const double share = a.value / (a.value - b.value);
    return GridValue{std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

/// Follows the links from one crossing, using them up.
void traceContour(std::map<GridEdge, ContourCrossing>& crossings, GridEdge edge, ContourLines& lines) {
    for (;;) {
        ContourCrossing& here = crossings[edge];
        lines.add({here.at.x, here.at.y});
        if (here.neighbours.empty())
            break;
        const GridEdge next = here.neighbours.back();
        here.neighbours.pop_back();
        std::erase(crossings[next].neighbours, edge);
        edge = next;
    }
    lines.add({NAN, NAN});
}

} // namespace

ContourLines zeroContour(const std::function<double(double, double)>& function, std::span<const double> xs,
                         std::span<const double> ys) {
    std::vector<GridValue> grid;
    for (const double y : ys)
        for (const double x : xs)
            grid.push_back({x, y, function(x, y)});

    std::map<GridEdge, ContourCrossing> crossings;
    const std::size_t width = xs.size();
    for (std::size_t corner = 0; corner + width + 1 < grid.size(); ++corner) {
        if (corner % width == width - 1)
            continue;
        const std::size_t above = corner + width;
        std::vector<GridEdge> cut;
        for (const GridEdge& edge : std::array<GridEdge, 4>{
                 {{corner, corner + 1}, {corner + 1, above + 1}, {above, above + 1}, {corner, above}}}) {
            if (const auto zero = zeroAlong(function, grid[edge.first], grid[edge.second])) {
                crossings[edge].at = *zero;
                cut.push_back(edge);
            }
        }
        for (std::size_t k = 0; k + 1 < cut.size(); k += 2) {
            crossings[cut[k]].neighbours.push_back(cut[k + 1]);
            crossings[cut[k + 1]].neighbours.push_back(cut[k]);
        }
    }

    ContourLines lines;
    for (const std::size_t links : {1, 2}) // Open curves from their ends, then the closed ones.
        for (const auto& [edge, crossing] : crossings)
            if (crossing.neighbours.size() == links)
                traceContour(crossings, edge, lines);
    return lines;
}

} // namespace oscilla

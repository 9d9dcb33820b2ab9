#include "core/integrators/band_order.h"

#include <algorithm>
#include <numeric>

namespace oscilla {
namespace {

/// The pattern as an undirected graph.
class Couplings {
public:
    explicit Couplings(const Structure& structure) : starts_(structure.stateCount + 1) {
        for (const auto [row, column] : structure.pattern) {
            ++starts_[row];
            ++starts_[column];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        neighbours_.resize(starts_.back());
        for (const auto [row, column] : structure.pattern) {
            neighbours_[--starts_[row]] = column;
            neighbours_[--starts_[column]] = row;
        }
    }

    std::span<const std::size_t> of(std::size_t state) const {
        return {neighbours_.data() + starts_[state], starts_[state + 1] - starts_[state]};
    }

    /// The states connected to `start`, breadth first and the less coupled first. Marks them as seen.
    std::vector<std::size_t> sweep(std::size_t start, std::vector<bool>& seen) const {
        std::vector<std::size_t> order{start};
        seen[start] = true;
        for (std::size_t next = 0; next < order.size(); ++next) {
            const auto known = std::ssize(order);
            for (const std::size_t neighbour : of(order[next]))
                if (!seen[neighbour]) {
                    seen[neighbour] = true;
                    order.push_back(neighbour);
                }
            std::sort(order.begin() + known, order.end(), [this](std::size_t a, std::size_t b) {
                return std::pair(of(a).size(), a) < std::pair(of(b).size(), b);
            });
        }
        return order;
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<std::size_t> neighbours_;
};

} // namespace

BandOrder bandOrder(const Structure& structure) {
    const Couplings couplings(structure);
    BandOrder order{std::vector<std::size_t>(structure.stateCount)};
    std::vector<bool> scouted(structure.stateCount);
    std::vector<bool> numbered(structure.stateCount);
    std::size_t unused = structure.stateCount;
    for (std::size_t state = 0; state < structure.stateCount; ++state) {
        if (numbered[state])
            continue;
        const std::size_t farEnd = couplings.sweep(state, scouted).back();
        for (const std::size_t member : couplings.sweep(farEnd, numbered))
            order.rank[member] = --unused;
    }
    for (const MatrixEntry& entry : structure.pattern) {
        const std::size_t row = order.rank[entry.row];
        const std::size_t column = order.rank[entry.column];
        if (row > column)
            order.lower = std::max(order.lower, row - column);
        else
            order.upper = std::max(order.upper, column - row);
    }
    return order;
}

} // namespace oscilla

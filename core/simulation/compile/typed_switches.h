#pragma once

#include "core/expr/force_rows.h"

#include <set>

namespace oscilla {

/// The signs, comparisons, floors and remainders of states in these rates, less those that only mark where a
/// value has no meaning.
std::vector<Expr> switchNodesIn(const Graph& graph, std::span<const Expr> rates);

/// Signs and comparisons of states, each held on one side of its surface so that the equations are smooth.
/// The side is a slot: -1, 0 or 1, or `sliding`. Then the rates are Filippov's: that mix of both sides' which
/// keeps to the surface. A floor is a stair: its surface is a whole number, which a slot holds too and which
/// a run moves from step to step.
class TypedSwitches {
public:
    static constexpr double sliding = 2;
    static constexpr std::size_t most = 200;

    TypedSwitches() = default;
    /// Finds the switches of `typedRates` in `rates`. Of more than `most`, no stair is taken, and
    /// if they are still too many then none. The slots are the stairs' whole numbers, then the sides.
    TypedSwitches(Graph& graph, std::span<const Expr> typedRates, std::span<const Expr> rates,
                  std::size_t firstSlot);

    /// The expressions with each switch on its side. Those that are located already stay as they are.
    std::vector<Expr> located(Graph& graph, std::span<const Expr> exprs) const;

    /// A row's speed is the distance from its surface, its drift the whole rate of that, and its force the
    /// share of the lower side.
    const ForceRows& rows() const { return rows_; }
    const std::vector<Expr>& guards() const { return guards_; }
    std::size_t stairCount() const { return stairCount_; }
    /// Which stair a surface is, if any.
    std::optional<std::size_t> stairOf(std::size_t surface) const { return stairs_[surface]; }
    /// Whether the distance from one surface holds the switch of another, as mod(x, 1) < 0.5 does.
    bool isInside(std::size_t inner, std::size_t outer) const { return nestings_.contains({inner, outer}); }

private:
    struct Use {
        Expr node{};
        std::size_t surface = 0;
        bool isReversed = false;  ///< The node's own argument is minus the distance.
        Expr factor = Graph::one; ///< On a sign.
    };

    std::vector<Expr> findSurfaces(Graph& graph, std::span<const Expr> nodes, std::size_t firstSlot);
    void findNesting(const Graph& graph);
    /// With one surface, if it is given, on its lower side.
    std::vector<Expr> onSides(Graph& graph, std::span<const Expr> exprs,
                              std::optional<std::size_t> lowered = {}) const;
    /// What the lower side of a surface adds to `upper`, while it slides.
    std::vector<Expr> jumps(Graph& graph, std::span<const Expr> exprs, std::span<const Expr> upper,
                            std::size_t surface) const;

    std::vector<Use> uses_;
    std::vector<Expr> sides_, slides_, shares_, guards_;
    std::vector<std::optional<std::size_t>> stairs_;
    std::vector<Expr> wholes_; ///< By surface; 0 for one that is no stair.
    std::size_t stairCount_ = 0;
    std::set<std::pair<std::size_t, std::size_t>> nestings_;
    ForceRows rows_;
};

} // namespace oscilla

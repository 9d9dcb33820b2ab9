#pragma once

#include "core/expr/graph.h"

namespace oscilla {

/// Tension = stiffness e + quadratic e² + cubic e³, at an extension e.
struct SpringLaw {
    Expr stiffness{};
    Expr quadratic{};
    Expr cubic{};

    bool isLinear() const { return quadratic == Graph::zero && cubic == Graph::zero; }
    Expr tension(Graph& graph, Expr extension) const;
    Expr energy(Graph& graph, Expr extension) const;
    /// The law of a further extension d: tension(e + d) = tension(e) + about(e).tension(d).
    SpringLaw about(Graph& graph, Expr extension) const;
};

/// Masses, springs and dampers along one axis. Their forces are known part by part, which takes fewer
/// operations than the derivatives of their energies. Masses and laws depend on parameters alone.
struct LumpedParts {
    struct Point {
        std::optional<std::size_t> coordinate; ///< A support has none, and moves with time and inputs.
        Expr displacement{};
        Expr velocity{};
        Expr mass{};
    };
    struct Link {
        std::size_t from = 0; ///< A point's index.
        std::size_t to = 0;
        SpringLaw law;
        bool isDamper = false;        ///< Its law is of the rate of extension.
        std::optional<Expr> preload;  ///< A spring's tension where no point is displaced.
        std::optional<Expr> strain{}; ///< Of a spring with play: what is left of its extension.
    };

    std::vector<Point> points;
    std::vector<Link> links;
    std::vector<std::pair<std::size_t, Expr>> loads; ///< Forces on points.
};

/// What the parts add to M's diagonal, Q and F, by coordinate, and to T, V, D and the rate of work.
struct LumpedTerms {
    std::vector<Expr> masses, applied, forces;
    Expr kinetic{}, potential{}, dissipation{}, power{};
};

LumpedTerms assembleParts(Graph& graph, const LumpedParts& parts, std::size_t coordinates);

} // namespace oscilla

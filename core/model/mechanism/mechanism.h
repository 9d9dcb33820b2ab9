#pragma once

#include "core/expr/calculus.h"
#include "core/model/mechanism/lumped_parts.h"
#include "core/model/model.h"

namespace oscilla {

/// What a form with masses hands to the lowering. Expressions are nodes of the model's graph.
struct Mechanism {
    std::vector<StatePair> coordinates;
    Expr kinetic{};
    Expr potential{};
    Expr dissipation{};        ///< Rayleigh's function.
    std::vector<Expr> applied; ///< Q, the generalised force on each coordinate; empty for none.
    LumpedParts parts;         ///< Their energies and forces add to those above.
    Place place;               ///< Where a fault of the energies is reported.
    /// Where more velocities than this add up to one body's, M is never formed; see NestedMass.
    std::size_t widestWrittenOut = 24;
};

/// A mechanism as M q'' = F. Its energies and Q have taken in its parts, of which none is left.
struct Derivation : Mechanism {
    /// The entries of M that are not zero, by row and column of coordinates. Empty where M is never formed.
    std::vector<Partial> mass;
    std::vector<Expr> forces; ///< F: Q and all other terms that hold no acceleration.
};

/// Sets the model's derivation, pairs, configuration, mass pivots and energy, and the coordinates' rates.
/// `rateOf` gives the rate of time, parameters, inputs and the model's other states, or throws.
void lowerMechanism(Mechanism mechanism, Model& model, const std::function<Expr(Expr)>& rateOf);

/// The expression with every input at 0. An energy is measured so, and what inputs do to it counts as work.
Expr withoutInputs(Model& model, Expr expr);

} // namespace oscilla

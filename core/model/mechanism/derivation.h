#pragma once

#include "core/expr/calculus.h"
#include "core/system/system.h"

namespace oscilla {

/// The steps from a model's energies to M q'' = F. Expressions are nodes of the model's graph.
struct Derivation {
    std::vector<StatePair> coordinates;
    Expr kinetic{};
    Expr potential{};
    Expr dissipation{};
    std::vector<Partial> mass; ///< The entries of M that are not zero. Rows and columns count coordinates.
    std::vector<Expr> applied; ///< Q, the generalised force on each coordinate.
    std::vector<Expr> forces;  ///< F: Q and all other terms that hold no acceleration.
};

} // namespace oscilla

#pragma once

#include "core/model/mechanism/mass_solver.h"
#include "core/system/system.h"

namespace oscilla {

/// The mass matrix of a chain or a tree, in which each body's velocity is the one before plus a few terms.
/// Such an M is dense, but the kinetic energy is a sparse quadratic form in those partial sums. M a = F is
/// the minimum of a·M a/2 - F·a, and eliminating the sums from the tips inward finds it in O(N) operations.
/// This is the articulated-body algorithm, read off the expression graph.
class NestedMass {
public:
    /// Nothing unless the Lagrangian is a polynomial of degree 2 in the velocities, and one of its sums holds
    /// more than `widest` of them.
    static std::optional<NestedMass> of(Graph& graph, Expr lagrangian, std::span<const StatePair> coordinates,
                                        std::size_t widest);

    /// No term is linear in the velocities, and no support moves.
    bool isHomogeneous() const { return isHomogeneous_; }
    bool varies(const Graph& graph) const;

    MassSolution solve(Graph& graph, std::span<const Expr> forces) const;

private:
    struct Share {
        std::size_t sum = 0;
        Expr factor{};
    };
    /// Linear in the velocities: a combination of one or two earlier sums. The first sums are the velocities.
    struct Sum {
        std::vector<Share> shares;
        std::size_t depth = 0;
        std::size_t width = 1;
    };
    struct Product {
        std::size_t first = 0;
        std::size_t second = 0;
        Expr weight{};
    };

    std::vector<std::size_t> eliminationOrder() const;

    std::vector<Sum> sums_;
    std::vector<Product> products_;
    bool isHomogeneous_ = true;
};

} // namespace oscilla

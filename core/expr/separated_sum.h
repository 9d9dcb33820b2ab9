#pragma once

#include "core/expr/graph.h"

namespace oscilla {

/// Stands, in the terms of a sum, for a value from outside it, such as x[i] in a sum over j.
Expr outerValue(Graph& graph, std::size_t index);

/// A sum as a few products, each of a factor that holds the outer values and a sum that does not:
/// Σ sin(x[j] - x[i]) is cos x[i] Σ sin x[j] - sin x[i] Σ cos x[j]. All members of a family then share those
/// sums, their mean field, and N of them take N operations and not N².
class SeparatedSum {
public:
    /// Nothing where that takes more than a few products.
    static std::optional<SeparatedSum> of(Graph& graph, std::span<const Expr> terms);

    Expr with(Graph& graph, std::span<const Expr> outerValues) const;

private:
    std::vector<Expr> factors_, sums_;
};

} // namespace oscilla

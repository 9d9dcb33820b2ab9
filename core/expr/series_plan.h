#pragma once

#include "core/expr/graph.h"

namespace oscilla {

/// How the Taylor series in time of a solution follows from its equations: one recurrence for each operation.
///
/// A series follows the branch of abs, min, if, floor or a table on which it starts. Each of those has a
/// margin, which stays at or above 0 for as long as the branch holds.
struct SeriesPlan {
    /// `rates` are those of the states, and then any that are only to be integrated. The graph gains nodes.
    SeriesPlan(Graph& graph, std::span<const Expr> rates, std::size_t stateCount);

    /// The first coefficient is one of `values`, and the rule of `row` gives the later ones. So x and x + 1
    /// share a row, and all that does not change has row 0.
    struct Series {
        std::uint32_t value = 0;
        std::uint32_t row = 0;
    };

    struct Rule {
        enum Kind : std::uint8_t {
            Steady,
            Time,
            Integral, ///< Of a.
            Negate,
            Add,
            Subtract,
            Scale,    ///< factor a
            Weighted, ///< t da/dt
            Select,   ///< a if the factor is not 0, or else b
            Product,
            Square,
            Quotient, ///< a/b, with 1/b as the factor
            Root,     ///< √a, with 1/(2√a) as the factor
            Power,    ///< a^b for a steady b, with 1/a as the factor
            Chain,    ///< u with t du/dt = a b, where a is Weighted
        };

        Kind kind = Steady;
        Series a, b;
        std::uint32_t factor = 0; ///< These two are among the values.
        std::uint32_t own = 0;
    };

    std::vector<Expr> values;    ///< Of the moment at which the series start.
    std::vector<Rule> rules;     ///< One a row. A rule reads later rows only at lower orders.
    std::vector<Series> columns; ///< The integral of each rate, then the margins.
};

} // namespace oscilla

#pragma once

#include "core/base/errors.h"
#include "core/expr/graph.h"

#include <functional>
#include <string>
#include <string_view>

namespace oscilla {

struct Vocabulary;

/// Names that stand before the model's own, as an index or a function's argument does.
using Locals = std::vector<std::pair<std::string, Expr>>;

/// What the names in an expression mean. `t`, `pi` and the functions are always known.
struct Scope {
    std::function<std::optional<Expr>(const std::string&)> find;
    std::function<std::vector<std::string>()> names; ///< For suggestions.
    std::function<Expr(Expr)> timeDerivative;        ///< der(); where empty, der() is an error.
    const Vocabulary* vocabulary = nullptr;
    bool seesTables = true; ///< The graph's named curves.
    Locals locals{};
    /// The value of an expression of parameters that no slider can change without reading the model again.
    /// If it is `needed`, as for an index, a model that is being read makes its parameters so.
    std::function<std::optional<double>(Expr, bool needed)> structuralValue{};
    std::size_t* expanded = nullptr; ///< Counts for countExpansion() across expressions.
};

/// Parses `text`, whose first character stands at `place`. Throws InputError at the offending token.
Expr parseExpression(Graph& graph, std::string_view text, const Scope& scope, const Place& place);

/// Throws what any call of this function of the scope's vocabulary would, whatever its arguments.
void checkFunction(Graph& graph, const std::string& name, const Scope& scope);

/// A number, or a constant expression such as "1/30" or "2*pi". The result is finite.
double parseConstant(std::string_view text, const Place& place);

/// A name as typed or pasted, in its plain spelling: "θ₁" gives "theta1", and "x'" gives "x_dot".
std::string plainName(std::string_view name);

/// Whether a plain spelling is a name: letters, digits and underscores, and no digit first.
bool isName(std::string_view name);

/// The deepest nesting of brackets, calls, signs and powers. A sum or product of any length is one level.
inline constexpr int maxNesting = 200;

} // namespace oscilla

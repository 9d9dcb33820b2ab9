#include "core/expr/calculus.h"
#include "core/expr/formula_text.h"
#include "core/expr/parser.h"
#include "core/expr/simplifier.h"
#include "tests/fuzz/fuzzer.h"

#include <map>

namespace oscilla {
namespace {

/// Parses, then differentiates, simplifies and prints, as reading a model and showing it do.
void fuzzExpression(std::string_view text) {
    Graph graph;
    const std::map<std::string, Expr> variables{{"x", graph.state(0)},
                                                {"theta1", graph.state(1)},
                                                {"k", graph.parameter(0)},
                                                {"u", graph.input(0)},
                                                {"t", graph.time()}};
    const Scope scope{.find =
                          [&](const std::string& name) {
                              const auto found = variables.find(name);
                              return found == variables.end() ? std::nullopt : std::optional(found->second);
                          },
                      .names =
                          [] {
                              return std::vector<std::string>{"x", "theta1", "k", "u"};
                          },
                      .timeDerivative = [&](Expr expr) { return derivative(graph, expr, graph.time()); }};
    const Notation notation{.symbolOf = [&](Expr expr) -> std::optional<Formula> {
        for (const auto& [name, variable] : variables)
            if (variable == expr)
                return Formula::symbol(name);
        return std::nullopt;
    }};

    const Expr parsed = parseExpression(graph, text, scope, {"expression", 1, 1});
    findJumps(graph, std::array{parsed});
    Simplifier simplifier(graph);
    for (const Expr expr :
         {simplifier.readable(parsed), simplifier.cancelled(derivative(graph, parsed, graph.state(0)))}) {
        const Formula formula = formulaOf(graph, expr, notation);
        textOf(formula);
        latexOf(formula);
    }
}

} // namespace
} // namespace oscilla

OSCILLA_FUZZER(oscilla::fuzzExpression)

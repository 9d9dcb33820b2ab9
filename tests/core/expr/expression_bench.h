#pragma once

#include "core/eval/evaluator.h"
#include "core/expr/formula_text.h"
#include "core/expr/parser.h"

#include <random>

namespace oscilla::test {

/// A graph with the states x, y and theta1 and the parameters a and b.
struct ExpressionBench {
    Graph graph;
    std::vector<double> parameters{0.7, 1.9};
    std::vector<double> states{0.3, -1.2, 0.8};

    std::vector<std::pair<std::string, Expr>> variables() {
        return {{"a", graph.parameter(0)}, {"b", graph.parameter(1)},  {"x", graph.state(0)},
                {"y", graph.state(1)},     {"theta1", graph.state(2)}, {"t", graph.time()}};
    }

    Expr parse(std::string_view text) {
        const auto find = [&](const std::string& name) -> std::optional<Expr> {
            for (const auto& [known, expr] : variables())
                if (known == name)
                    return expr;
            return std::nullopt;
        };
        const auto names = [] { return std::vector<std::string>{"a", "b", "x", "y", "theta1"}; };
        return parseExpression(graph, text, {find, names}, {"f", 1, 1});
    }

    double value(Expr expr, double time = 0.4) const {
        return evaluateOnce(graph, {&expr, 1}, parameters, time, states)[0];
    }
    double value(std::string_view text, double time = 0.4) { return value(parse(text), time); }

    Formula formula(Expr expr) {
        const auto symbolOf = [&](Expr part) -> std::optional<Formula> {
            for (const auto& [name, variable] : variables())
                if (variable == part)
                    return Formula::symbol(name);
            return std::nullopt;
        };
        return formulaOf(graph, expr, {symbolOf});
    }

    /// A random expression over all operations, with arithmetic most often.
    Expr random(std::mt19937& generator, int depth) {
        if (depth == 0 || generator() % 8 == 0) {
            constexpr double numbers[] = {2, 3, -1.5, 0.5, -2, 0.35};
            return generator() % 4 == 0 ? graph.constant(numbers[generator() % 6])
                                        : variables()[generator() % 6].second;
        }
        constexpr Op common[] = {Op::Add,    Op::Subtract, Op::Multiply, Op::Multiply,
                                 Op::Divide, Op::Sin,      Op::Cos};
        constexpr auto first = static_cast<unsigned>(Op::Negate);
        Op op = generator() % 2 == 0
                    ? common[generator() % 7]
                    : static_cast<Op>(first + generator() % (static_cast<unsigned>(Op::If) + 1 - first));
        // These two stand only round an input and inside noise(), and have no text of their own.
        op = op == Op::Rate ? Op::Floor : op == Op::Noise ? Op::Mod : op;
        std::array<Expr, 3> operands{};
        for (int k = 0; k < operandCount(op); ++k)
            operands[k] = random(generator, depth - 1);
        return graph.apply(op, operands[0], operands[1], operands[2]);
    }

    /// Whether all parts are of moderate size, and far from a jump, a pole or the end of a domain, so that
    /// rounding stays small.
    bool isTame(Expr expr) const {
        const std::vector<Expr> parts = graph.reachableFrom({&expr, 1});
        const auto valuesAt = [&](double shift) {
            std::vector<double> p = parameters;
            std::vector<double> s = states;
            for (std::size_t i = 0; i < 5; ++i)
                (i < 2 ? p[i] : s[i - 2]) += shift * static_cast<double>(i + 1);
            return evaluateOnce(graph, parts, p, 0.4 - 0.7 * shift, s);
        };
        const std::vector<double> below = valuesAt(-1e-4);
        const std::vector<double> above = valuesAt(1e-4);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Node& node = graph[parts[i]];
            const double argument =
                operandCount(node.op) > 0 ? std::abs(below[Ranks(parts)(node.operands[0])]) : 0;
            const bool atEnd = node.op == Op::Asin || node.op == Op::Acos
                                   ? argument > 0.999
                                   : (node.op == Op::Sqrt || node.op == Op::Power) && argument < 0.001;
            if (atEnd || !(std::abs(below[i]) < 50 && std::abs(above[i] - below[i]) < 0.02))
                return false;
        }
        return true;
    }
};

} // namespace oscilla::test

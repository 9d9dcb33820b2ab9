#include "core/expr/functions.h"

#include <algorithm>
#include <numbers>

namespace oscilla {
namespace {

constexpr OpFunction opFunctions[] = {
    {"sin", Op::Sin},     {"cos", Op::Cos},     {"tan", Op::Tan},     {"asin", Op::Asin},
    {"acos", Op::Acos},   {"atan", Op::Atan},   {"atan2", Op::Atan2}, {"sinh", Op::Sinh},
    {"cosh", Op::Cosh},   {"tanh", Op::Tanh},   {"exp", Op::Exp},     {"log", Op::Log},
    {"sqrt", Op::Sqrt},   {"abs", Op::Abs},     {"sign", Op::Sign},   {"min", Op::Min},
    {"max", Op::Max},     {"floor", Op::Floor}, {"mod", Op::Mod},     {"if", Op::If},
    {"asinh", Op::Asinh}, {"acosh", Op::Acosh}, {"atanh", Op::Atanh}, {"log10", Op::Log10},
    {"erf", Op::Erf},     {"hypot", Op::Hypot}};

Expr buildStep(Graph& g, std::span<const Expr> arguments) {
    return g.apply(Op::LessEqual, arguments[0], g.time());
}

Expr buildPulse(Graph& g, std::span<const Expr> arguments) {
    const Expr begun = buildStep(g, arguments);
    const Expr end = g.add(arguments[0], arguments[1]);
    return g.multiply(begun, g.apply(Op::Less, g.time(), end));
}

Expr buildRamp(Graph& g, std::span<const Expr> arguments) {
    return g.apply(Op::Max, g.subtract(g.time(), arguments[0]), Graph::zero);
}

Expr buildSquare(Graph& g, std::span<const Expr> arguments) {
    const Expr phase = g.apply(Op::Mod, g.multiply(arguments[0], g.time()), Graph::one);
    const Expr firstHalf = g.apply(Op::Less, phase, g.constant(0.5));
    return g.apply(Op::If, firstHalf, Graph::one, g.constant(-1));
}

/// With s = min(t, duration), the cycles so far are hz1 t - (hz1 - hz0) (s - s²/(2 duration)).
Expr buildChirp(Graph& g, std::span<const Expr> arguments) {
    const Expr swept = g.apply(Op::Min, g.time(), arguments[2]);
    const Expr twiceDuration = g.multiply(g.constant(2), arguments[2]);
    const Expr lag = g.subtract(swept, g.divide(g.multiply(swept, swept), twiceDuration));
    const Expr missed = g.multiply(g.subtract(arguments[1], arguments[0]), lag);
    const Expr cycles = g.subtract(g.multiply(arguments[1], g.time()), missed);
    return g.apply(Op::Sin, g.multiply(g.constant(2 * std::numbers::pi), cycles));
}

constexpr SignalFunction signalFunctions[] = {{"step", "step(t0)", 1, buildStep},
                                              {"pulse", "pulse(t0, width)", 2, buildPulse},
                                              {"ramp", "ramp(t0)", 1, buildRamp},
                                              {"square", "square(hz)", 1, buildSquare},
                                              {"chirp", "chirp(hz0, hz1, duration)", 3, buildChirp}};

} // namespace

const OpFunction* findOpFunction(std::string_view name) {
    const auto* found = std::ranges::find(opFunctions, name, &OpFunction::name);
    return found == std::end(opFunctions) ? nullptr : found;
}

const SignalFunction* findSignalFunction(std::string_view name) {
    const auto* found = std::ranges::find(signalFunctions, name, &SignalFunction::name);
    return found == std::end(signalFunctions) ? nullptr : found;
}

std::string_view functionName(Op op) {
    const auto* found = std::ranges::find(opFunctions, op, &OpFunction::op);
    return found == std::end(opFunctions) ? std::string_view() : found->name;
}

std::vector<std::string> functionNames() {
    std::vector<std::string> names;
    for (const OpFunction& function : opFunctions)
        names.emplace_back(function.name);
    for (const SignalFunction& function : signalFunctions)
        names.emplace_back(function.name);
    names.emplace_back("der");
    return names;
}

} // namespace oscilla

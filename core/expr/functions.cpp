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

/// The quotient is enlarged a little, or rounding would put some rows at k hold in the interval before.
Expr buildNoise(Graph& g, std::span<const Expr> arguments) {
    const Expr perSecond = g.divide(g.constant(1 + 0x1p-50), arguments[1]);
    const Expr interval = g.apply(Op::Floor, g.multiply(perSecond, g.time()));
    return g.multiply(arguments[0], g.apply(Op::Noise, interval, arguments[2]));
}

Expr buildClamp(Graph& g, std::span<const Expr> arguments) {
    return g.apply(Op::Min, g.apply(Op::Max, arguments[0], arguments[1]), arguments[2]);
}

/// Whole turns are added, so an angle that is inside already keeps all its digits.
Expr buildWrap(Graph& g, std::span<const Expr> arguments) {
    const Expr turn = g.constant(2 * std::numbers::pi);
    const Expr shortfall = g.subtract(g.constant(std::numbers::pi), arguments[0]);
    return g.add(arguments[0], g.multiply(turn, g.apply(Op::Floor, g.divide(shortfall, turn))));
}

Expr buildCeil(Graph& g, std::span<const Expr> arguments) {
    return g.negate(g.apply(Op::Floor, g.negate(arguments[0])));
}

/// Halves go away from zero. Adding a little less than a half keeps the number just below one from rising.
Expr buildRound(Graph& g, std::span<const Expr> arguments) {
    const Expr half = g.constant(0x1.fffffffffffffp-2);
    const Expr up = g.apply(Op::Floor, g.add(arguments[0], half));
    const Expr down = g.negate(g.apply(Op::Floor, g.subtract(half, arguments[0])));
    return g.apply(Op::If, g.apply(Op::Less, arguments[0], Graph::zero), down, up);
}

constexpr CompoundFunction compoundFunctions[] = {{"step", "step(t0)", 1, buildStep},
                                                  {"pulse", "pulse(t0, width)", 2, buildPulse},
                                                  {"ramp", "ramp(t0)", 1, buildRamp},
                                                  {"square", "square(hz)", 1, buildSquare},
                                                  {"chirp", "chirp(hz0, hz1, duration)", 3, buildChirp},
                                                  {"noise", "noise(sigma, hold, seed)", 3, buildNoise},
                                                  {"clamp", "clamp(x, low, high)", 3, buildClamp, false},
                                                  {"wrap", "wrap(angle)", 1, buildWrap, false},
                                                  {"ceil", "ceil(x)", 1, buildCeil, false},
                                                  {"round", "round(x)", 1, buildRound, false}};

// clang-format off
/// Other languages' names, each between spaces.
constexpr std::pair<std::string_view, std::string_view> otherSpellingsOfFunctions[] = {
    {" ln ", "log(x)"}, {" log2 ", "log(x)/log(2)"}, {" log1p ", "log(1 + x)"}, {" expm1 ", "exp(x) - 1"},
    {" pow power ", "a^b"}, {" sqr ", "x^2"}, {" cbrt ", "sign(x)*abs(x)^(1/3)"}, {" fabs ", "abs(x)"},
    {" arcsin ", "asin(x)"}, {" arccos ", "acos(x)"}, {" arctan ", "atan(x)"}, {" arctan2 ", "atan2(y, x)"},
    {" arcsinh arsinh ", "asinh(x)"}, {" arccosh arcosh ", "acosh(x)"}, {" arctanh artanh ", "atanh(x)"},
    {" sec ", "1/cos(x)"}, {" csc ", "1/sin(x)"}, {" cot ", "1/tan(x)"}, {" sech ", "1/cosh(x)"},
    {" csch ", "1/sinh(x)"}, {" coth ", "1/tanh(x)"}, {" sinc ", "if(x == 0, 1, sin(x)/x)"},
    {" sind ", "sin(x*pi/180)"}, {" cosd ", "cos(x*pi/180)"}, {" tand ", "tan(x*pi/180)"},
    {" erfc ", "1 - erf(x)"}, {" sgn signum ", "sign(x)"}, {" flr ", "floor(x)"}, {" rint ", "round(x)"},
    {" fix trunc int ", "sign(x)*floor(abs(x))"}, {" rem fmod ", "sign(a)*mod(abs(a), abs(b))"},
    {" heaviside heav ", "step(t0) for a time, or (x >= 0)"}, {" diff ", "der(x)"}, {" norm ", "hypot(x, y)"},
    {" clip sat saturate limit ", "clamp(x, low, high)"}, {" relu ", "max(x, 0)"},
    {" minimum fmin ", "min(a, b)"}, {" maximum fmax ", "max(a, b)"}, {" where ifelse ", "if(c, a, b)"},
    {" rand randn ran random normal ", "noise(sigma, hold, seed)"}, {" and ", "a and b"}, {" or ", "a or b"},
    {" xor ", "(a != 0) != (b != 0)"}, {" mean ", "sum(i = 1..N, x[i])/N"},
    {" sine ", "sin(2*pi*f*t) inside an expression"},
    {" recording ", "it as an input's whole signal, or list the file under [tables]"},
    {" interp interp1 lookup ", "the samples under [tables], and call them by their name"}};
// clang-format on

} // namespace

const OpFunction* findOpFunction(std::string_view name) {
    const auto* found = std::ranges::find(opFunctions, name, &OpFunction::name);
    return found == std::end(opFunctions) ? nullptr : found;
}

const CompoundFunction* findCompoundFunction(std::string_view name) {
    const auto* found = std::ranges::find(compoundFunctions, name, &CompoundFunction::name);
    return found == std::end(compoundFunctions) ? nullptr : found;
}

std::string_view functionName(Op op) {
    if (op == Op::Rate || op == Op::Noise || op == Op::Lookup)
        return op == Op::Rate ? "der" : op == Op::Noise ? "gaussian" : "table_at";
    const auto* found = std::ranges::find(opFunctions, op, &OpFunction::op);
    return found == std::end(opFunctions) ? std::string_view() : found->name;
}

std::string adviceOnFunction(std::string_view name) {
    for (const auto& [others, ours] : otherSpellingsOfFunctions)
        if (others.find(" " + std::string(name) + " ") != std::string_view::npos)
            return "Write " + std::string(ours) + ".";
    return {};
}

std::vector<std::string> functionNames() {
    std::vector<std::string> names;
    for (const OpFunction& function : opFunctions)
        names.emplace_back(function.name);
    for (const CompoundFunction& function : compoundFunctions)
        names.emplace_back(function.name);
    names.insert(names.end(), {"der", "sum"});
    return names;
}

} // namespace oscilla

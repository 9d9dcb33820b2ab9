#include "core/eval/interval_evaluator.h"

#include "core/expr/curve.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace oscilla {
namespace {

Interval hullOf(std::initializer_list<double> values) {
    if (std::ranges::any_of(values, [](double value) { return std::isnan(value); }))
        return {};
    return {std::min(values), std::max(values)};
}

Interval unionOf(Interval a, Interval b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Interval sizeOf(Interval a) {
    return {std::max({a.low, -a.high, 0.0}), std::max(-a.low, a.high)};
}

/// Of an operation that is monotonic in its operand, or in each of its two.
Interval overEnds(Op op, Interval a) {
    return hullOf({compute(op, a.low), compute(op, a.high)});
}

Interval overCorners(Op op, Interval a, Interval b) {
    return hullOf({compute(op, a.low, b.low), compute(op, a.low, b.high), compute(op, a.high, b.low),
                   compute(op, a.high, b.high)});
}

/// Whether the interval holds `first` plus some multiple of the period.
bool holdsRepeat(Interval a, double first, double period) {
    return std::ceil((a.low - first) / period) <= std::floor((a.high - first) / period);
}

Interval waveOver(Op op, Interval a) {
    constexpr double pi = std::numbers::pi;
    const double crest = op == Op::Sin ? pi / 2 : 0;
    const bool hasCrest = holdsRepeat(a, crest, 2 * pi);
    const bool hasTrough = holdsRepeat(a, crest + pi, 2 * pi);
    const Interval ends = hasCrest && hasTrough ? Interval() : overEnds(op, a);
    return {hasTrough ? -1 : ends.low, hasCrest ? 1 : ends.high};
}

Interval powerOver(Interval base, Interval exponent) {
    const bool isWhole = exponent.low == exponent.high && exponent.low == std::floor(exponent.low);
    if (isWhole && std::fmod(exponent.low, 2) == 0)
        base = sizeOf(base);
    const bool isMonotonic = base.low >= 0 || (isWhole && (exponent.low > 0 || base.high < 0));
    return isMonotonic ? overCorners(Op::Power, base, exponent) : Interval();
}

Interval remainderOver(Interval a, Interval b) {
    const Interval turns = b.holds(0) ? Interval() : overEnds(Op::Floor, overCorners(Op::Divide, a, b));
    return turns.low == turns.high ? overCorners(Op::Mod, a, b) : unionOf(b, {0, 0});
}

Interval noiseOver(Interval a, Interval seed) {
    constexpr double mostDraws = 16;
    if (!(a.high - a.low < mostDraws) || seed.low != seed.high)
        return {-9, 9}; // No uniform number of 53 bits gives more.
    Interval range = overCorners(Op::Noise, a, seed);
    for (int k = 1; k < a.high - a.low; ++k)
        range = unionOf(range, hullOf({compute(Op::Noise, a.low + k, seed.low)}));
    return range;
}

/// A piece is a cubic at most, and so lies within the control points of its Bézier form.
Interval curveOver(const Curve& curve, int order, Interval a) {
    constexpr std::size_t mostPieces = 256;
    const std::size_t first = curve.countUpTo(a.low);
    const std::size_t last = curve.countUpTo(a.high);
    if (order < 0 || last - first > mostPieces)
        return {};
    Interval range = hullOf({curve.at(a.low, order), curve.at(a.high, order)});
    for (std::size_t piece = first; piece <= last; ++piece) {
        const double from = piece == first ? a.low : curve.x()[piece - 1];
        const double to = piece == last ? a.high : std::nextafter(curve.x()[piece], from);
        const double third = order + 1 < curve.degree() ? (to - from) / 3 : 0;
        for (const auto& [x, reach] : {std::pair(from, third), std::pair(to, -third)}) {
            const double value = curve.at(x, order);
            range =
                unionOf(range, hullOf({value, reach == 0 ? value : value + reach * curve.at(x, order + 1)}));
        }
    }
    return range;
}

Interval operationOver(std::span<const NamedCurve> curves, Op op, Interval a, Interval b, Interval c) {
    constexpr double pi = std::numbers::pi;
    switch (op) {
    case Op::Negate: return {-a.high, -a.low};
    case Op::Add: return hullOf({a.low + b.low, a.high + b.high});
    case Op::Subtract: return hullOf({a.low - b.high, a.high - b.low});
    case Op::Multiply: return hullOf({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Op::Divide: return b.holds(0) ? Interval() : overCorners(op, a, b);
    case Op::Sin:
    case Op::Cos: return waveOver(op, a);
    case Op::Tan: return holdsRepeat(a, pi / 2, pi) ? Interval() : overEnds(op, a);
    case Op::Abs: return sizeOf(a);
    case Op::Cosh: return overEnds(op, sizeOf(a));
    case Op::Sqrt:
    case Op::Log:
    case Op::Log10: return overEnds(op, {std::max(a.low, 0.0), a.high});
    case Op::Power: return powerOver(a, b);
    case Op::Atan2: return a.holds(0) && b.low <= 0 ? Interval{-pi, pi} : overCorners(op, a, b);
    case Op::Hypot: return overCorners(op, sizeOf(a), sizeOf(b));
    case Op::Mod: return remainderOver(a, b);
    case Op::Noise: return noiseOver(a, b);
    case Op::Min:
    case Op::Max:
    case Op::Less:
    case Op::LessEqual: return overCorners(op, a, b);
    case Op::If: return !a.holds(0) ? b : a.low == a.high ? c : unionOf(b, c);
    case Op::Lookup:
        return curveOver(*curves[static_cast<std::size_t>(b.low)].curve, static_cast<int>(c.low), a);
    default: return overEnds(op, a);
    }
}

} // namespace

IntervalEvaluator::IntervalEvaluator(const Graph& graph, std::span<const Expr> roots)
    : tape_(std::make_shared<Tape>(graph, roots)), fixed_(tape_->registerCount), registers_(fixed_.size()),
      results_(roots.size()) {
    for (const Literal& literal : tape_->literals)
        fixed_[literal.target] = literal.value;
}

std::span<const Interval> IntervalEvaluator::evaluate(std::span<const double> parameters, Interval time,
                                                      std::span<const Interval> states) {
    if (!tape_)
        return {};
    if (!std::exchange(hasParameters_, true)) {
        loadVariables(tape_->parameters, parameters, fixed_.data());
        interpret(tape_->prologue, fixed_.data(), tape_->curves);
        std::ranges::transform(fixed_, registers_.begin(), [](double value) { return hullOf({value}); });
    }
    registers_[Tape::timeRegister] = time;
    loadVariables(tape_->states, states, registers_.data());
    for (const Load& input : tape_->inputs)
        registers_[input.target] = {};
    for (const auto& [op, target, operands] : tape_->body) {
        Interval a = registers_[operands[0]];
        Interval b = registers_[operands[1]];
        if (op == Op::Multiply && operands[0] == operands[1])
            a = b = sizeOf(a);
        registers_[target] = operationOver(tape_->curves, op, a, b, registers_[operands[2]]);
    }
    std::ranges::transform(tape_->results, results_.begin(), [&](Register root) { return registers_[root]; });
    return results_;
}

} // namespace oscilla

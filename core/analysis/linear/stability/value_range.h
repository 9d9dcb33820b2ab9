#pragma once

#include "core/expr/graph.h"

#include <functional>

namespace oscilla {

/// Holds every value that something takes, and maybe more.
struct ValueRange {
    double low = 0;
    double high = 0;
};

/// The range of an operation's value, given those of its operands. Rounding is not allowed for.
ValueRange rangeOfOperation(std::span<const NamedCurve> curves, Op op, std::span<const ValueRange> operands);

/// The ranges of some functions of time over a span of it, which may be a single moment.
using RangesOverTime = std::function<std::vector<ValueRange>(ValueRange time)>;

/// Times between 0 and `end`, ascending and at most `spacing` apart, between which no function goes far
/// beyond its values at both ends. So one lies on every pulse, however narrow. Throws MathError if they are
/// too many.
std::vector<double> timesOnEveryPulse(const RangesOverTime& rangesOver, double end, double spacing);

} // namespace oscilla

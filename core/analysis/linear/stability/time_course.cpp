#include "core/analysis/linear/stability/time_course.h"

#include "core/base/lists.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace oscilla {
namespace {

using Shifted = TimeCourse::Shifted;

constexpr int maxPeriodMultiple = 1000;

bool isWhole(double value) {
    return std::abs(std::remainder(value, 1.0)) <= 1e-12 * std::abs(value);
}

double leastCommonPeriod(double a, double b) {
    if (a == 0 || b == 0 || std::isnan(a + b))
        return a + b;
    const auto [shorter, longer] = std::minmax(a, b);
    for (int multiple = 1; multiple <= maxPeriodMultiple; ++multiple)
        if (isWhole(multiple * longer / shorter))
            return multiple * longer;
    return NAN;
}

Shifted shiftedProduct(Shifted a, Shifted b) {
    return a == Shifted::Other || b == Shifted::Other ? Shifted::Other
           : a == b                                   ? Shifted::Same
                                                      : Shifted::Negated;
}

TimeCourse scaledCourse(TimeCourse course, double factor) {
    course.slope *= factor;
    return course;
}

TimeCourse sumOfCourses(const TimeCourse& a, const TimeCourse& b) {
    TimeCourse sum = jointCourse(a, b);
    sum.period = leastCommonPeriod(a.period, b.period);
    sum.slope = std::abs(a.slope + b.slope) <= 1e-14 * std::abs(a.slope) ? 0 : a.slope + b.slope;
    if (a.constant == 0.0 || b.constant == 0.0 || a.shifted == b.shifted)
        sum.shifted = a.constant == 0.0 ? b.shifted : a.shifted;
    return sum;
}

/// A function of `phase` that repeats when that has risen by `turn`. A sine also changes sign halfway.
TimeCourse waveOf(const TimeCourse& phase, double turn, bool isSine, double shift) {
    const double period = std::abs(turn / phase.slope);
    const Shifted shifted = phase.shifted != Shifted::Same          ? Shifted::Other
                            : isWhole(shift / period)               ? Shifted::Same
                            : isSine && isWhole(2 * shift / period) ? Shifted::Negated
                                                                    : Shifted::Other;
    return {.period = leastCommonPeriod(period, phase.period),
            .shortestPeriod = std::min(period, phase.shortestPeriod),
            .shifted = shifted};
}

/// sin(pi) is 0, and switches its term off.
double foldedValue(std::span<const NamedCurve> curves, Op op, double a, double b, double c) {
    const double value = compute(curves, op, a, b, c);
    const bool mayCancel = op == Op::Sin || op == Op::Cos || op == Op::Add || op == Op::Subtract;
    return mayCancel && std::abs(value) <= 8 * std::numeric_limits<double>::epsilon() * std::abs(a) ? 0
                                                                                                    : value;
}

/// The operations that a slope can pass through, or that turn one into a wave.
std::optional<TimeCourse> courseWithSlope(Op op, const TimeCourse& a, const TimeCourse& b, double shift) {
    if (op == Op::Negate)
        return scaledCourse(a, -1);
    if (op == Op::Add || op == Op::Subtract)
        return sumOfCourses(a, scaledCourse(b, op == Op::Add ? 1 : -1));
    if (op == Op::Multiply && (a.constant || b.constant))
        return a.constant ? scaledCourse(b, *a.constant) : scaledCourse(a, *b.constant);
    if (op == Op::Divide && b.constant)
        return scaledCourse(a, 1 / *b.constant);
    if (a.slope == 0)
        return std::nullopt;
    if (op == Op::Sin || op == Op::Cos)
        return waveOf(a, 2 * std::numbers::pi, true, shift);
    if (op == Op::Tan)
        return waveOf(a, std::numbers::pi, false, shift);
    if (op == Op::Mod && b.constant)
        return waveOf(a, *b.constant, false, shift);
    if (op == Op::Floor) // floor(x) is x less a sawtooth.
        return sumOfCourses(a, waveOf(a, 1, false, shift));
    return std::nullopt;
}

TimeCourse courseOfOperation(std::span<const NamedCurve> curves, Op op, std::span<const TimeCourse> operands,
                             double shift) {
    const TimeCourse& a = operands.front();
    const TimeCourse& b = operands[std::min<std::size_t>(1, operands.size() - 1)];
    if (std::ranges::all_of(operands, [](const TimeCourse& operand) { return operand.constant.has_value(); }))
        return {foldedValue(curves, op, *a.constant, *b.constant, *operands.back().constant)};
    if ((op == Op::Multiply && b.constant == 0.0) ||
        ((op == Op::Multiply || op == Op::Divide) && a.constant == 0.0))
        return {0.0};
    if (op == Op::If && a.constant)
        return operands[*a.constant != 0 ? 1 : 2];
    if (op == Op::If && b.constant && b.constant == operands.back().constant)
        return b;
    if (const auto course = courseWithSlope(op, a, b, shift))
        return *course;

    TimeCourse course;
    for (const TimeCourse& operand : operands)
        course = jointCourse(course, operand);
    if (op == Op::Multiply || op == Op::Divide)
        course.shifted = shiftedProduct(a.shifted, b.shifted);
    else if (a.shifted == Shifted::Negated && (op == Op::Abs || op == Op::Cos || op == Op::Cosh ||
                                               (op == Op::Power && b.constant && isWhole(*b.constant / 2))))
        course.shifted = Shifted::Same;
    return course;
}

} // namespace

TimeCourse jointCourse(const TimeCourse& a, const TimeCourse& b) {
    return {.period = a.slope != 0 || b.slope != 0 ? NAN : leastCommonPeriod(a.period, b.period),
            .shortestPeriod = std::min(a.shortestPeriod, b.shortestPeriod),
            .shifted =
                a.shifted == Shifted::Same && b.shifted == Shifted::Same ? Shifted::Same : Shifted::Other};
}

CourseReader::CourseReader(const Graph& graph, std::span<const Expr> roots) : curves_(graph.curves()) {
    const std::vector<Expr> reachable = graph.reachableFrom(roots);
    const Ranks rankOf(reachable);
    for (const Expr expr : reachable) {
        Step& step = steps_.emplace_back(Step{graph[expr]});
        for (int k = 0; k < operandCount(step.node.op); ++k)
            step.operands[k] = rankOf(step.node.operands[k]);
    }
    for (const Expr root : roots)
        roots_.push_back(rankOf(root));
}

template <class Value, class OfLeaf, class OfOperation>
std::vector<Value> CourseReader::read(OfLeaf ofLeaf, OfOperation ofOperation) const {
    std::vector<Value> known;
    known.reserve(steps_.size());
    for (const auto& [node, ranks] : steps_) {
        if (const auto count = static_cast<std::size_t>(operandCount(node.op)); count > 0) {
            const std::array operands{known[ranks[0]], known[ranks[1]], known[ranks[2]]};
            known.push_back(ofOperation(node.op, std::span(operands).first(count)));
        } else {
            known.push_back(ofLeaf(node));
        }
    }
    return listOf(roots_, [&](std::size_t root) { return known[root]; });
}

std::vector<TimeCourse> CourseReader::courses(const OfVariable& ofVariable, double shift) const {
    return read<TimeCourse>(
        [&](const Node& node) {
            return node.op == Op::Constant ? TimeCourse{node.value}
                   : node.op == Op::Time   ? TimeCourse{.slope = 1}
                                           : ofVariable(node);
        },
        [&](Op op, std::span<const TimeCourse> operands) {
            return courseOfOperation(curves_, op, operands, shift);
        });
}

std::vector<ValueRange> CourseReader::ranges(const std::function<ValueRange(const Node&)>& ofVariable,
                                             ValueRange time) const {
    return read<ValueRange>(
        [&](const Node& node) {
            return node.op == Op::Constant ? ValueRange{node.value, node.value}
                   : node.op == Op::Time   ? time
                                           : ofVariable(node);
        },
        [&](Op op, std::span<const ValueRange> operands) { return rangeOfOperation(curves_, op, operands); });
}

} // namespace oscilla

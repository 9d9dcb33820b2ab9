#pragma once

#include "core/analysis/linear/stability/value_range.h"

#include <cmath>
#include <functional>

namespace oscilla {

/// How a value goes with time: as slope × t, plus a part that is constant or periodic; or else irregularly.
struct TimeCourse {
    /// What a shift by some given time does to the periodic part.
    enum class Shifted { Same, Negated, Other };

    std::optional<double> constant; ///< The value, if it never changes.
    double slope = 0;
    double period = 0; ///< 0 without a periodic part, and NaN for an irregular course. It may be a multiple.
    double shortestPeriod = HUGE_VAL; ///< Of the waves that it is made of.
    Shifted shifted = Shifted::Same;

    bool varies() const { return slope != 0 || period != 0; }
    bool isPeriodic() const { return slope == 0 && period > 0; }
};

/// The course of anything that is made of both. Periods count as commensurate if they have a common multiple
/// within 1000 times the longer one.
TimeCourse jointCourse(const TimeCourse& a, const TimeCourse& b);

/// Reads the courses of some expressions from their form, so that no pulse is too short to be seen. A term
/// that a value of 0 switches off does not count.
class CourseReader {
public:
    using OfVariable = std::function<TimeCourse(const Node&)>;

    CourseReader() = default;
    /// Keeps no reference to the graph.
    CourseReader(const Graph& graph, std::span<const Expr> roots);

    /// One for each root, given those of the parameters, states and inputs.
    std::vector<TimeCourse> courses(const OfVariable& ofVariable, double shift = 0) const;
    /// Likewise the range of each root over a span of time.
    std::vector<ValueRange> ranges(const std::function<ValueRange(const Node&)>& ofVariable,
                                   ValueRange time) const;

private:
    template <class Value, class OfLeaf, class OfOperation>
    std::vector<Value> read(OfLeaf ofLeaf, OfOperation ofOperation) const;

    struct Step {
        Node node;
        std::array<std::size_t, 3> operands{};
    };

    std::vector<Step> steps_;
    std::vector<std::size_t> roots_;
    std::vector<NamedCurve> curves_;
};

} // namespace oscilla

#pragma once

#include "core/analysis/branches/families/solution_family.h"

namespace oscilla {

/// The stretch of a branch between two solutions, as Hermite's cubic through them and their tangents. Where a
/// front has slid too far for a cubic, it is the step that led from one to the other.
class Arc {
public:
    Arc(SolutionFamily& family, const Solution& from, const Solution& to);

    double length() const { return length_; }
    /// Of the tangent from end to end, in radians while that is small.
    double turn() const { return turn_; }
    /// On the cubic, with no exponents. The share may lie a little beyond 0 and 1.
    Solution guessAt(double share) const;
    /// The same with its exponents and point.
    std::optional<Solution> interpolatedAt(double share) const;

private:
    SolutionFamily& family_;
    Solution from_, to_;
    double length_ = 0;
    double turn_ = 0;
};

/// How many small motions about a solution grow.
struct ModeCount {
    ModeCount(const SolutionFamily& family, const Solution& solution);

    int growing = 0;
    int steadily = 0;    ///< Of those, with a real pole or a positive multiplier,
    int alternating = 0; ///< and with a negative multiplier.
};

/// Whether the value rises at one of them and falls at the other.
inline bool turnsBetween(const Solution& a, const Solution& b) {
    return (a.tangent.back() > 0) != (b.tangent.back() > 0);
}

} // namespace oscilla

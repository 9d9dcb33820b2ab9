#pragma once

#include "core/integrators/method_options.h"
#include "core/integrators/probe.h"

#include <algorithm>

namespace oscilla {

/// A stretch of time on which the signals are smooth. Time within it is counted from its start, so that steps
/// can be as short after a late jump or edit as at t = 0.
struct SmoothPiece {
    double origin = 0;
    double earliest = 0; ///< The ends are known only to rounding, so evaluations keep just inside them.
    double latest = 0;

    double timeAt(double elapsed) const { return std::min(std::max(origin + elapsed, earliest), latest); }
};

struct TrialStep {
    SmoothPiece piece;
    double start = 0; ///< Since the piece's origin.
    double length = 0;
    int spotChecks = 0; ///< At how many even places f is held against the slope of the dense output.

    double timeAt(double node) const { return piece.timeAt(start + node * length); }
    double spotAt(int check) const { return (check + 0.5) / spotChecks; }
};

/// A way to take one step, estimate its error and interpolate within it. The step is chosen elsewhere,
/// unless the scheme can tell it beforehand.
/// Its vectors hold the states and then the work, which no error estimate reads.
class AdaptiveScheme {
public:
    explicit AdaptiveScheme(const MethodOptions& options) : options_(options) {}
    virtual ~AdaptiveScheme() = default;
    virtual std::unique_ptr<AdaptiveScheme> clone() const = 0;

    /// The error estimate shrinks as the step to this power.
    virtual int errorOrder() const = 0;
    /// If so, a change of step costs new factors, and a small gain is not worth it.
    virtual bool isImplicit() const = 0;

    /// Starts anew where the slope is this. Returns why it can't, if it can't.
    virtual std::string begin(System& system, std::span<const double> slope) = 0;

    virtual bool choosesSteps() const { return false; }
    /// For a scheme that does: the length to attempt next, which is at most that of `longest`.
    virtual double chooseStep(Probe&, const TrialStep& longest, std::span<const double> /*start*/) {
        return longest.length;
    }

    /// Writes the end of the step and returns its error over the tolerance. At most 1 means that the step is
    /// taken, and the next call starts from its end. Infinity or NaN means that it could not be completed.
    virtual double attempt(Probe& probe, const TrialStep& step, std::span<const double> start,
                           std::span<double> end) = 0;

    /// The solution at a fraction of the step just taken.
    virtual void interpolate(Probe& probe, const TrialStep& step, std::span<const double> start,
                             double fraction, std::span<double> result) = 0;

    void setTolerances(double rtol, double atol) {
        options_.rtol = rtol;
        options_.atol = atol;
    }

protected:
    MethodOptions options_;
};

/// How many tolerances a spot check may find. The dense output of a smooth solution stays well within it.
constexpr double spotAllowance = 10;

/// The root mean square of `error` over atol + rtol max(|start|, |end|).
double errorNorm(std::span<const double> error, std::span<const double> start, std::span<const double> end,
                 const MethodOptions& options);

} // namespace oscilla

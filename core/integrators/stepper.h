#pragma once

#include "core/integrators/catalogue.h"

namespace oscilla {

/// Whole steps in a row, of which the k-th starts at origin + (first + k) step.
struct March {
    double origin = 0;
    double step = 0;
    std::int64_t first = 0;
    std::int64_t count = 0;
    double largestWork = 0; ///< A result: its size at the steps' ends.
};

/// One method at work on one solution: it takes a step, and gives the solution anywhere inside that step.
/// A point is the states and then the work done.
class Stepper {
public:
    virtual ~Stepper() = default;
    /// A copy that goes on to the same bits.
    virtual std::unique_ptr<Stepper> clone() const = 0;

    /// Starts from this point, and forgets all that was derived from the past and from the equations.
    void start(double time, std::span<const double> point) {
        resume(time, point);
        fresh_ = true;
    }
    /// Puts this point in place of the last step's end, and forgets nothing.
    void resume(double time, std::span<const double> point) {
        reached_ = time;
        end_.assign(point.begin(), point.end());
        start_.resize(point.size());
    }

    /// A fixed-step method takes the stride as it is. An adaptive one goes as far as its error allows, which
    /// may be past the stride's end, but not past its limit. After a failure the end is as it was.
    virtual std::optional<Failure> step(System& system, const Stride& stride) = 0;
    /// The point at a time within the last step, at the method's own order. Later steps don't depend on it.
    virtual void interpolate(System& system, double time, std::span<double> point) = 0;

    /// A fast path after a step: as many more, to the same bits, with no dense output. Returns false, and
    /// changes nothing, where the method has none or one of them would fail.
    virtual bool march(System&, March&) { return false; }

    virtual bool isAdaptive() const { return false; }
    /// True if it throws a falling body higher at every step, so that a bounce of a few steps never dies.
    virtual bool overshoots() const { return false; }
    /// The error that a step may make in a state of this value; 0 if the method has no tolerance.
    virtual double toleranceAt(double /*value*/) const { return 0; }

    /// The solution may swing within the last step, but not within this time.
    double longestLook() const { return longestLook_; }
    void countCut() { ++statistics_.cuts; }
    void countFaintCrossing() { ++statistics_.faintCrossings; }
    double reached() const { return reached_; }
    std::span<const double> end() const { return end_; }
    const Statistics& statistics() const { return statistics_; }

protected:
    bool fresh_ = true;
    double reached_ = 0;
    double longestLook_ = std::numeric_limits<double>::infinity();
    std::vector<double> start_, end_; ///< Of the last step.
    Statistics statistics_;
};

/// An adaptive method's formula with no control of the error, or else the method itself.
std::unique_ptr<Stepper> makeFixedStepper(const Method& method, const MethodOptions& options);

} // namespace oscilla

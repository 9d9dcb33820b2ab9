#pragma once

#include "core/system/system.h"

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

namespace oscilla {

/// The way from one row of a run to the next.
struct Stride {
    double from = 0;
    double to = 0;
    double step = 0;                                        ///< to - from, free of the rounding in those two.
    double limit = std::numeric_limits<double>::infinity(); ///< The end of the run; never evaluated past.
    double featureWidth =
        0; ///< An adaptive method misses no feature that lasts this long. 0 for no such care.
};

struct Failure {
    /// Stopped is no fault: an event has ended the run, as the model asks.
    enum class Kind { NotFinite, NoConvergence, StepUnderflow, TooManySteps, Unavailable, Stopped };

    Kind kind = Kind::NotFinite;
    double time = 0;
    std::string cause; ///< A clause for the user, without the time: "the equation for x gives NaN".
    std::optional<std::size_t>
        suspect; ///< The state whose equation is the likely culprit, if `cause` names none.

    bool isFault() const { return kind != Kind::Stopped; }
};

struct Statistics {
    std::int64_t steps = 0;
    std::int64_t rejectedSteps = 0;
    std::int64_t evaluations = 0;
    std::int64_t jacobians = 0;
    double lastStep = 0;
    std::int64_t cuts = 0; ///< Of steps, by events.
    /// Crossings of an event's guard whose swings were within the tolerance, so that their count is unsure.
    std::int64_t faintCrossings = 0;
};

/// One method at work on one trajectory: its workspace, and what it remembers between steps.
class Integrator {
public:
    virtual ~Integrator() = default;

    /// A copy that goes on to the same bits.
    virtual std::unique_ptr<Integrator> clone() const = 0;

    /// The state or the equations were changed from outside: forget all that was derived from them.
    virtual void restart() = 0;

    /// Moves `state` along the stride and adds the work done to `work`. A fixed-step method takes exactly
    /// one step. An adaptive one takes its own steps, which may run ahead of `to`, and interpolates.
    /// On failure, a non-finite result included, `state` and `work` keep their values.
    virtual std::optional<Failure> advance(System& system, const Stride& stride, std::span<double> state,
                                           double& work) = 0;

    virtual Statistics statistics() const = 0;
};

} // namespace oscilla

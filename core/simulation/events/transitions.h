#pragma once

#include "core/integrators/integrator.h"
#include "core/simulation/events/contact_solver.h"
#include "core/simulation/events/event_latches.h"

namespace oscilla {

/// All that a run does where one of the model's own guards fires: events, impacts, and changes of mode.
class Transitions {
public:
    struct Outcome {
        bool hasJumped = false;  ///< By an event or an impact.
        bool hasChanged = false; ///< The state or the equations, so the step ends here.
        bool chatters = false;   ///< Typed switches change without end.
        std::optional<Failure> failure;
    };

    /// Finds the first modes. Unless the start is the setup's own, it is put outside of walls.
    std::optional<Failure> begin(Instant& instant, bool isOwnStart);
    /// Finds the modes after an edit. Events that it has made due, and new modes, are left for pass() to
    /// tell.
    std::optional<Failure> resume(Instant& instant);
    /// `fired` has a flag for each guard, or none. Endless cuts are counted over `rowLength`.
    Outcome pass(Instant& instant, std::span<const char> fired, double rowLength);
    Outcome chooseConstraints(Instant& instant);

    /// What to add to each of the model's own guards, so that one which starts at 0 is not fired by rounding.
    std::span<const double> margins() const { return margins_; }
    /// Between the last two cuts.
    double lastInterval() const { return lastInterval_; }

private:
    bool isBlurred(Instant& instant) const;
    void fire(Instant& instant, std::size_t event, Outcome& outcome);
    void settle(Instant& instant, ContactSolver::Cause cause, Outcome& outcome);
    void setMargins(Instant& instant, bool hasChanged, bool ofLatchesToo);
    void count(const Instant& instant, bool isBlurred, double rowLength, Outcome& outcome);

    ContactSolver contacts_;
    EventLatches latches_;
    std::vector<double> margins_, stateBefore_;
    std::vector<char> fired_;
    std::optional<std::size_t> lastEvent_; ///< Of this pass.
    std::optional<std::size_t> lastReaction_;
    double lastCut_ = -HUGE_VAL;
    double lastInterval_ = HUGE_VAL;
    double countedFrom_ = 0;
    std::int64_t cutsInRow_ = 0;
    std::int64_t blurredCuts_ = 0;
};

} // namespace oscilla

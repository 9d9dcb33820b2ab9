#include "core/base/interruption.h"
#include "core/simulation/events/saltation.h"
#include "core/simulation/run/run.h"

// The part of a run that only a model with modes needs: cuts at its own guards, and the way back to its
// manifold.
namespace oscilla {

Instant Run::instantAt(double time, std::vector<double>& point) {
    return {system_, time, std::span(point).first(point.size() - 1),
            1e-13 * std::max(std::abs(time), grid_.dt), stepper_->overshoots() ? 10 * grid_.dt : 0};
}

std::vector<double> Run::nearestAllowed(std::vector<double> states) const {
    ModelSystem system = system_;
    Instant instant{system, time_, states};
    ContactSolver().settle(instant, ContactSolver::Cause::Edit);
    return states;
}

bool Run::wantsSwitchesLocated() const {
    return mayLocate_ && stepper_->isAdaptive() && system_.outline().switchesWithState;
}

/// Switches are located only now, so that a lane which is given a fixed step compiles nothing for them.
bool Run::settleAnew(Observer* observer) {
    isUnsettled_ = false;
    if (system_.dynamics() == Dynamics::Full && wantsSwitchesLocated()) {
        try {
            system_.locateSwitches(true);
        } catch (const InputError&) { // They would take too many operations.
            mayLocate_ = false;
        }
        Instant instant = instantAt(time_, point_);
        failure_ = transitions_.resume(instant);
        restart();
    }
    return !failure_ && (system_.driven().ownGuardCount() == 0 || cut({}, observer));
}

/// A side's equations may have no value beyond their surface, or switches may never settle. The run then goes
/// on from its last good moment with the equations as they are typed.
bool Run::stopLocating() {
    if (system_.driven().modes.switches == 0 || statistics().evaluations > budget_.evaluations)
        return false;
    mayLocate_ = false;
    system_.locateSwitches(false);
    Instant instant = instantAt(time_, point_);
    failure_ = transitions_.resume(instant);
    restart();
    return !failure_;
}

/// The equations may have no value beyond an event, as √h has none below h = 0, so that no step reaches it.
/// This creeps up with ever shorter steps, and fires what is then as good as due. Returns whether the run can
/// go on.
bool Run::closeInOnEdge(const Stride& stride, Observer* observer) {
    if (failure_->kind != Failure::Kind::NotFinite || system_.driven().modes.latches == 0)
        return false;
    const Failure first = *std::exchange(failure_, std::nullopt);
    const double shortest = 1e-11 * std::max(stride.to, grid_.dt);
    bool crossed = false;
    double length = stepper_->isAdaptive() ? 0 : (stride.to - stepper_->reached()) / 2;
    for (int count = 0; count < 200 && length > shortest && !crossed && guards_.time() < stride.to; ++count) {
        const double from = stepper_->reached();
        const double to = std::min(from + length, stride.to);
        trialTime_ = NAN;
        if (stepper_->step(system_, {from, to, to - from, to}))
            length /= 2;
        else
            crossed = guards_.advance(*this, to);
    }
    const std::int64_t cuts = statistics().cuts;
    const auto own = guards_.crossed().first(crossed ? system_.driven().ownGuardCount() : 0);
    if (moveTo(guards_.time()) && cut(own, observer, crossed || time_ == stride.to ? 1 : 1e5) &&
        (statistics().cuts > cuts || time_ == stride.to))
        return true;
    if (!failure_)
        failure_ = first;
    return false;
}

bool Run::failForLostGuard() {
    const DrivenModel& driven = system_.driven();
    const std::size_t guard = guards_.lostGuard().value_or(0);
    const char* culprit = guard >= driven.ownGuardCount()    ? "the section"
                          : guard < driven.firstLatchGuard() ? "a contact's or a friction's gap or load"
                          : guard < driven.firstLatchGuard() + driven.modes.latches ? "an event's condition"
                                                                                    : "a switch's condition";
    return failIn({Failure::Kind::TooManySteps, time_,
                   std::string(culprit) +
                       " swings too often between two rows to be sure of its crossings: shorten ‹dt›"});
}

bool Run::cut(std::span<const char> fired, Observer* observer, double widening) {
    if (observer && !fired.empty())
        observer->beforeEvents(*this);
    Instant instant = instantAt(time_, point_);
    instant.window *= widening;
    if (!fired.empty() && system_.driven().modes.latches > 0 && stepper_->toleranceAt(1) > 0 &&
        faintSwings_.endOneAt(instant, *stepper_, fired, guards_.approaches()))
        stepper_->countFaintCrossing();
    std::optional<Saltation> saltation;
    if (system_.driven().disturbedStates > 0)
        saltation.emplace(instant, transitions_, fired);
    bookedEnergy_ = system_.observe(time_, states()).energy;
    listener_ = observer;
    instant.listener = this;
    Transitions::Outcome outcome = transitions_.pass(instant, fired, grid_.dt);
    bookJump();
    if (outcome.failure) {
        failure_ = std::move(outcome.failure);
        return false;
    }

    wasAbove_.clear();
    const std::size_t own = system_.driven().ownGuardCount();
    for (std::size_t guard = own; guard < system_.driven().guards.size(); ++guard)
        wasAbove_.push_back(guards_.isAbove(guard));
    if (outcome.hasChanged) {
        if (saltation)
            saltation->apply(instant, outcome.hasJumped);
        stepper_->countCut();
        if (statistics().cuts % 256 == 0)
            checkInterruption();
        const double span = std::max(4 * transitions_.lastInterval(), 1e3 * instant.window);
        horizon_ = stepper_->isAdaptive() && span < grid_.dt ? time_ + span : INFINITY;
        restart();
    } else {
        startGuards();
    }
    // A jump may take a block's guard across, as an impact does at a peak.
    for (std::size_t guard = 0; observer && guard < wasAbove_.size(); ++guard)
        if (guards_.isAbove(own + guard) != static_cast<bool>(wasAbove_[guard]))
            observer->atGuard(*this, guard, !wasAbove_[guard]);
    return !outcome.chatters || stopLocating();
}

void Run::bookJump() {
    const double energy = system_.observe(time_, states()).energy;
    point_.back() += energy - std::exchange(bookedEnergy_, energy);
    ledger_.noteWork(point_.back());
}

void Run::occurred(const Occurrence& occurrence) {
    if (!listener_)
        return;
    // Booked aside, so that a run has the same bits whether it is watched or not.
    const double work = point_.back();
    point_.back() += system_.observe(time_, states()).energy - bookedEnergy_;
    listener_->atEvent(*this, occurrence);
    point_.back() = work;
}

/// What this move does to the energy is the integrator's error, and is not booked.
bool Run::holdEnd() {
    std::ranges::copy(stepper_->end(), trial_.begin());
    const Instant end = instantAt(stepper_->reached(), trial_);
    if (const auto unmet = system_.manifold().project(end.time, end.state)) {
        failure_ = {Failure::Kind::NoConvergence, time_,
                    unmetReaction(end.model(), *unmet).cause + " any further" +
                        (stepper_->isAdaptive() ? "" : ", or dt is too long")};
        return false;
    }
    if (system_.driven().disturbedStates > 0)
        projectDisturbance(system_, end.time, end.state);
    if (stepper_->isAdaptive())
        system_.manifold().noteConditioning(end.time, end.state);
    stepper_->resume(end.time, trial_);
    return true;
}

bool Run::chooseConstraints() {
    std::ranges::copy(stepper_->end(), trial_.begin());
    Instant end = instantAt(stepper_->reached(), trial_);
    Transitions::Outcome outcome = transitions_.chooseConstraints(end);
    if (outcome.hasChanged)
        stepper_->start(end.time, trial_);
    failure_ = std::move(outcome.failure);
    return !failure_;
}

} // namespace oscilla

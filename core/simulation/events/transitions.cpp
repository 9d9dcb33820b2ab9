#include "core/simulation/events/transitions.h"

#include "core/base/text.h"
#include "core/simulation/events/switch_sides.h"

#include <algorithm>

namespace oscilla {
namespace {

using Cause = ContactSolver::Cause;

Failure endlessEvent(const Instant& instant, std::size_t event) {
    return {Failure::Kind::NoConvergence, instant.time,
            "the event " + inQuotes(instant.model().events[event].name) + " fires without end" +
                (instant.model().pairs.empty() ? "" : " (bounces that come to rest need [contacts])")};
}

} // namespace

std::optional<Failure> Transitions::begin(Instant& instant, bool isOwnStart) {
    margins_.assign(instant.system.driven().ownGuardCount(), 0);
    fired_.assign(margins_.size(), false);
    Outcome outcome;
    if (!isOwnStart && contacts_.settle(instant, Cause::Start).jam)
        settle(instant, Cause::Edit, outcome);
    else
        settle(instant, Cause::Start, outcome);
    contacts_.reportModes(instant);
    latches_.begin(instant);
    setMargins(instant, true, true);
    return outcome.failure;
}

std::optional<Failure> Transitions::resume(Instant& instant) {
    margins_.resize(instant.system.driven().ownGuardCount());
    fired_.assign(margins_.size(), false);
    Outcome outcome;
    settle(instant, Cause::Edit, outcome);
    setMargins(instant, true, false);
    return outcome.failure;
}

Transitions::Outcome Transitions::chooseConstraints(Instant& instant) {
    const ContactSolver::Outcome chosen = contacts_.chooseConstraints(instant, false);
    if (chosen.jam)
        return {.failure = Failure{Failure::Kind::NoConvergence, instant.time, chosen.jam->cause}};
    return {.hasChanged = chosen.hasChanged};
}

Transitions::Outcome Transitions::pass(Instant& instant, std::span<const char> fired, double rowLength) {
    const DrivenModel& driven = instant.system.driven();
    fired_.assign(margins_.size(), false);
    std::copy_n(fired.begin(), std::min(fired.size(), fired_.size()), fired_.begin());
    stateBefore_.assign(instant.state.begin(), instant.state.end());
    lastEvent_.reset();
    lastReaction_.reset();
    const bool blurred = isBlurred(instant);
    const std::size_t firstLatch = driven.firstLatchGuard();
    latches_.cross(instant, std::span(fired_).subspan(firstLatch), std::span(margins_).subspan(firstLatch));

    // An event or an impact may make further events due.
    Outcome outcome;
    for (std::size_t round = 0; !outcome.failure; ++round) {
        const std::span<const std::size_t> due = latches_.takeDue(instant);
        if (round > 0 && due.empty())
            break;
        for (const std::size_t event : due)
            fire(instant, event, outcome);
        if (round > 100 + instant.model().events.size())
            outcome.failure = endlessEvent(instant, due.front());
        if (outcome.failure)
            return outcome;
        settle(instant, outcome.hasJumped ? Cause::Jump : Cause::Guard, outcome);
        if (!outcome.hasChanged)
            std::ranges::copy(stateBefore_, instant.state.begin());
        contacts_.reportModes(instant);
        latches_.follow(instant);
    }
    setMargins(instant, outcome.hasChanged, true);
    if (outcome.hasChanged && !outcome.failure)
        count(instant, blurred, rowLength, outcome);
    if (outcome.chatters && blurred && restOnSwitches(instant, lastInterval_)) {
        outcome.chatters = false;
        blurredCuts_ = cutsInRow_ = 0;
        setMargins(instant, true, false);
    }
    return outcome;
}

void Transitions::fire(Instant& instant, std::size_t event, Outcome& outcome) {
    const std::vector<Event>& events = instant.model().events;
    auto values = instant.system.evaluate(ModelSystem::Settings, instant.time, instant.state).begin();
    for (const Event& earlier : std::span(events).first(event))
        values += std::ssize(earlier.sets);
    for (const auto& [state, expr] : events[event].sets) {
        if (!std::isfinite(*values)) {
            outcome.failure = {Failure::Kind::NotFinite, instant.time,
                               "the event " + inQuotes(events[event].name) + " gives " +
                                   instant.model().states[state].name + " a value that is not finite"};
            return;
        }
        instant.state[state] = *values++;
        outcome.hasJumped = outcome.hasChanged = true;
    }
    lastEvent_ = event;
    instant.report(Occurrence::Kind::Event, event);
    if (events[event].stops && !outcome.failure)
        outcome.failure = {Failure::Kind::Stopped, instant.time,
                           "the event " + inQuotes(events[event].name) + " ends the run"};
}

/// Switches come first and last, since they decide the loads on contacts, and follow the speeds that impacts
/// leave.
void Transitions::settle(Instant& instant, Cause cause, Outcome& outcome) {
    const DrivenModel& driven = instant.system.driven();
    const std::span<const double> margins = std::span(margins_).last(driven.modes.switches);
    outcome.hasChanged = chooseSwitchSides(instant, margins) || outcome.hasChanged;
    const ContactSolver::Outcome reacted =
        contacts_.settle(instant, cause, cause == Cause::Guard ? fired_ : std::span<const char>());
    if (reacted.jam)
        outcome.failure = {Failure::Kind::NoConvergence, instant.time, reacted.jam->cause};
    if (!reacted.hasChanged)
        return;
    chooseSwitchSides(instant, margins);
    outcome.hasChanged = true;
    outcome.hasJumped = outcome.hasJumped || reacted.hasStruck;
    const auto cutter = std::ranges::find(fired_, true) - fired_.begin();
    lastReaction_ = cutter < std::ssize(driven.guardedReactions) ? driven.guardedReactions[cutter] : 0;
}

/// Whether all that has fired has kept within rounding of 0 since the last cut.
bool Transitions::isBlurred(Instant& instant) const {
    const double interval = instant.time - lastCut_;
    if (interval <= 100 * instant.window || std::isinf(interval))
        return std::isfinite(interval);
    const auto guards = instant.system.evaluate(ModelSystem::Guards, instant.time, instant.state);
    const auto sizes = instant.system.evaluate(ModelSystem::GuardSizes, instant.time, instant.state);
    bool blurred = false;
    for (std::size_t guard = 0; guard < fired_.size(); ++guard)
        if (fired_[guard]) {
            const double travel = std::abs(guards[instant.system.driven().guards.size() + guard]) * interval +
                                  std::abs(guards[guard]);
            blurred = travel <= 1e3 * noiseOf(sizes[guard]);
            if (!blurred)
                break;
        }
    return blurred;
}

// A guard that has fired for nothing gets a wider margin, and the search drops it once the guard is well
// clear.
void Transitions::setMargins(Instant& instant, bool hasChanged, bool ofLatchesToo) {
    constexpr double least = std::numeric_limits<double>::min();
    const DrivenModel& driven = instant.system.driven();
    const auto guards = instant.system.evaluate(ModelSystem::Guards, instant.time, instant.state);
    const auto sizes = instant.system.evaluate(ModelSystem::GuardSizes, instant.time, instant.state);
    for (std::size_t guard = 0; guard < margins_.size(); ++guard) {
        const bool isLatch =
            guard >= driven.firstLatchGuard() && guard < margins_.size() - driven.modes.switches;
        const double value = guards[guard];
        const double noise = noiseOf(sizes[guard]);
        const double needed =
            value <= noise && std::isfinite(value) && !(value > 0 && isAtPole(instant, value))
                ? noise - std::min(value, 0.0) + least
                : 0;
        double& margin = margins_[guard];
        if (isLatch ? ofLatchesToo : hasChanged)
            margin = needed;
        else if (!isLatch && fired_[guard])
            margin = 4 * std::max({margin, needed, least,
                                   noiseOf(std::abs(guards[driven.guards.size() + guard] * instant.time))});
        else if (!isLatch)
            margin = value > 4 * margin ? needed : std::max(margin, needed);
    }
}

void Transitions::count(const Instant& instant, bool isBlurred, double rowLength, Outcome& outcome) {
    lastInterval_ = instant.time - std::exchange(lastCut_, instant.time);
    blurredCuts_ = isBlurred ? blurredCuts_ + 1 : 0;
    if (instant.time - countedFrom_ > rowLength) {
        countedFrom_ = instant.time;
        cutsInRow_ = 0;
    }
    ++cutsInRow_;
    if (!lastEvent_ && !lastReaction_)
        outcome.chatters = blurredCuts_ > 100 || cutsInRow_ > 2000;
    else if (blurredCuts_ <= (lastEvent_ && !lastReaction_ ? 100 : 1000) && cutsInRow_ <= 4'000'000)
        return;
    else if (lastEvent_)
        outcome.failure = endlessEvent(instant, *lastEvent_);
    else
        outcome.failure = {Failure::Kind::NoConvergence, instant.time,
                           inQuotes(instant.model().reactions[*lastReaction_].name) +
                               " strikes or changes without end" +
                               (instant.system.driven().modes.corners > 0
                                    ? " (a body rests in a corner only with a contact for each side)"
                                    : "")};
}

} // namespace oscilla

#include "core/simulation/events/contact_solver.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>

namespace oscilla {
namespace {

using enum RowValues::Level;

ReactionPhase<double> phaseOf(const ModelSystem& system, std::size_t row) {
    const std::span<const double> values = system.slotValues().subspan(system.driven().modes.phase(row), 3);
    return {values[0], values[1], values[2]};
}

ReactionMode modeOf(const ModelSystem& system, std::size_t row) {
    return static_cast<ReactionMode>(phaseOf(system, row).mode);
}

bool isStill(ReactionMode mode) {
    return mode != ReactionMode::Off && mode != ReactionMode::Sliding;
}

Jam noForcesFor(const Model& model, std::span<const Complementarity::Row> rows) {
    const auto free = std::ranges::find(rows, true, &Complementarity::Row::isFree);
    const auto row = static_cast<std::size_t>(free == rows.end() ? 0 : free - rows.begin());
    return {row, "no forces obey the laws of " + inQuotes(model.reactions[row].name) +
                     " and of all else that touches: rigid bodies jam here, as under too much friction"};
}

} // namespace

Jam unmetReaction(const Model& model, std::size_t reaction) {
    const std::string name = inQuotes(model.reactions[reaction].name);
    return {reaction, model.reactions[reaction].kind == Reaction::Kind::Constraint
                          ? "the constraint " + name + " can't be met"
                          : "there is no room to keep the gap of " + name + " from going below 0"};
}

ContactSolver::Outcome ContactSolver::settle(Instant& instant, Cause cause, std::span<const char> fired) {
    const std::size_t count = instant.system.driven().modes.reactions;
    if (count == 0)
        return {};
    const bool hasTurned = turnCorners(instant, cause, fired);
    if (hasTurned && cause == Cause::Guard)
        cause = Cause::Corner;
    const std::vector<std::size_t>& guarded = instant.system.driven().guardedReactions;
    hasFired_.assign(count, false);
    for (std::size_t guard = 0; guard < guarded.size() && !fired.empty() && cause == Cause::Guard; ++guard)
        hasFired_[guarded[guard]] = static_cast<char>(hasFired_[guarded[guard]] || fired[guard]);
    std::optional<Jam> jam = place(instant, cause);
    // Putting a body outside of a wall may take it round a corner.
    for (int again = 0; again < 4 && !jam && cause <= Cause::Jump && turnCorners(instant, cause, {}); ++again)
        jam = place(instant, cause);
    if (jam)
        return {.jam = std::move(jam)};
    findRestSpeeds(instant, cause);
    const Outcome impact = cause == Cause::Start ? Outcome() : strike(instant, cause);
    if (impact.jam)
        return impact;
    Outcome outcome = chooseModes(instant, cause == Cause::Guard && !impact.hasStruck);
    for (int again = 0; again < 8 && outcome.hasChanged && !outcome.jam && slipsBackward(instant); ++again)
        outcome.jam = chooseModes(instant, false).jam;
    outcome.hasStruck = impact.hasStruck || hasTurned;
    outcome.hasChanged = outcome.hasChanged || outcome.hasStruck;
    return outcome;
}

/// One corner may stand inside of another, so this goes on until none turns.
bool ContactSolver::turnCorners(Instant& instant, Cause cause, std::span<const char> fired) {
    ModelSystem& system = instant.system;
    const DrivenModel& driven = system.driven();
    const std::size_t first = driven.guardedReactions.size();
    for (std::size_t pass = 0; pass <= driven.modes.corners && driven.modes.corners > 0; ++pass) {
        const auto guards = system.evaluate(ModelSystem::Guards, instant.time, instant.state);
        const auto sizes = system.evaluate(ModelSystem::GuardSizes, instant.time, instant.state);
        const auto next = system.evaluate(ModelSystem::NextBranches, instant.time, instant.state);
        bool turns = false;
        for (std::size_t corner = 0; corner < next.size(); ++corner) {
            const double value = guards[first + corner];
            const double drift = guards[driven.guards.size() + first + corner] * instant.window;
            const bool isPassed = cause <= Cause::Edit ? value <= 0
                                  : drift < 0          ? value + drift <= 0
                                              : value < -4 * noiseOf(sizes[first + corner]) - 2 * drift;
            if (isPassed || (pass == 0 && !fired.empty() && fired[first + corner])) {
                system.mode(driven.modes.branch(corner)) = next[corner];
                turns = true;
            }
        }
        if (!turns)
            return pass > 0;
        system.loadSlots();
    }
    return driven.modes.corners > 0;
}

/// Closing a contact takes its last speed, which may turn a slip.
bool ContactSolver::slipsBackward(Instant& instant) {
    RowValues& values = instant.system.manifold().reactions;
    values.readGeometry(instant.time, instant.state);
    for (std::size_t row = 0; row < values.count(); ++row) {
        const ReactionMode mode = modeOf(instant.system, row);
        const double speed = values.value(Speeds, row);
        const double wrongWay = mode == ReactionMode::Sliding ? -phaseOf(instant.system, row).side * speed
                                : mode == ReactionMode::Off   ? 0
                                                              : std::abs(speed);
        if (instant.model().reactions[row].kind == Reaction::Kind::Friction &&
            wrongWay > 1e3 * restSpeeds_[row] + 1e-9 * fastest_)
            return true;
    }
    return false;
}

void ContactSolver::listConstraints(Instant& instant, bool redundantToo) {
    const std::vector<Reaction>& reactions = instant.model().reactions;
    listed_.clear();
    for (std::size_t row = 0; row < reactions.size(); ++row)
        if (reactions[row].kind == Reaction::Kind::Constraint &&
            (redundantToo || modeOf(instant.system, row) == ReactionMode::Held))
            listed_.push_back(row);
}

ContactSolver::Outcome ContactSolver::chooseConstraints(Instant& instant, bool mayChooseFewer) {
    listConstraints(instant, false);
    const std::size_t held = listed_.size();
    listConstraints(instant, true);
    if (listed_.empty())
        return {};
    RowValues& values = instant.system.manifold().reactions;
    values.readGeometry(instant.time, instant.state);
    const SemidefiniteSolver& solver = values.solveFor(Measures, listed_);
    if (solver.rank() < held && !mayChooseFewer)
        return {};
    Outcome outcome;
    for (std::size_t i = 0; i < listed_.size(); ++i) {
        const std::size_t row = listed_[i];
        if (solver.isDependent(i) &&
            std::abs(values.value(Measures, row)) > 100 * values.slack(Measures, row, instant.state))
            return {.jam = unmetReaction(instant.model(), row)};
        const auto mode =
            static_cast<double>(solver.isDependent(i) ? ReactionMode::Redundant : ReactionMode::Held);
        if (std::exchange(instant.system.mode(instant.system.driven().modes.phase(row)), mode) != mode)
            outcome.hasChanged = true;
    }
    if (outcome.hasChanged)
        instant.system.loadSlots();
    return outcome;
}

std::optional<Jam> ContactSolver::place(Instant& instant, Cause cause) {
    const Model& model = instant.model();
    RowValues& values = instant.system.manifold().reactions;
    const bool isFromOutside = cause == Cause::Start || cause == Cause::Edit;
    listConstraints(instant, cause == Cause::Start);
    if (const auto unmet = values.hold(Measures, instant.time, instant.state, listed_))
        return unmetReaction(model, *unmet);
    if (isFromOutside) {
        if (auto jam = chooseConstraints(instant, true).jam)
            return jam;
        listConstraints(instant, false);
    }
    const std::size_t constraints = listed_.size();
    // Putting a body outside of one wall may put it into another.
    isTouching_.assign(values.count(), false);
    for (std::size_t known = constraints;; known = listed_.size()) {
        values.readGeometry(instant.time, instant.state);
        for (std::size_t row = 0; row < values.count(); ++row) {
            const double gap = values.value(Measures, row);
            const double reach =
                4 * values.noise(Measures, row) + std::abs(values.value(Speeds, row)) * instant.window;
            const bool staysClosed =
                cause == Cause::Guard && modeOf(instant.system, row) == ReactionMode::Held;
            if (model.reactions[row].kind != Reaction::Kind::Contact || isTouching_[row] ||
                !(gap <= reach || hasFired_[row] || staysClosed))
                continue;
            if (cause == Cause::Start && gap < -values.slack(Measures, row, instant.state))
                return Jam{row, "the start is inside of " + inQuotes(model.reactions[row].name) +
                                    ", whose gap is " + roundedText(gap)};
            if (cause == Cause::Corner && gap < -reach - 1e3 * values.slack(Measures, row, instant.state))
                return Jam{row, "the gap of " + inQuotes(model.reactions[row].name) + " jumps to " +
                                    roundedText(gap) + ", and a step's side needs a contact of its own"};
            isTouching_[row] = true;
            listed_.push_back(row);
        }
        if (listed_.size() == known)
            break;
        if (const auto unmet = values.hold(Measures, instant.time, instant.state, listed_))
            return unmetReaction(model, *unmet);
    }
    if (const auto unmet =
            values.hold(Speeds, instant.time, instant.state, std::span(listed_).first(constraints)))
        return unmetReaction(model, *unmet);
    return std::nullopt;
}

// A contact that is pressed shut at p flies for 2u/p, to a height of u²/2p. It rests once either is lost in
// rounding; that takes more where e is near 1, since rounding then outweighs the loss of a bounce.
void ContactSolver::findRestSpeeds(Instant& instant, Cause cause) {
    const std::vector<Reaction>& reactions = instant.model().reactions;
    RowValues& values = instant.system.manifold().reactions;
    values.readGeometry(instant.time, instant.state);
    values.readLoads(instant.time, instant.state);
    values.findCouplings();
    problem_.rows.resize(values.count());
    for (std::size_t row = 0; row < values.count(); ++row) {
        problem_.rows[row] = {phaseOf(instant.system, row), false, values.drift(row)};
        if (reactions[row].kind == Reaction::Kind::Contact && !isTouching_[row])
            problem_.rows[row].setMode(ReactionMode::Off);
    }
    problem_.solveAsItStands(reactions, values, false);
    restSpeeds_.resize(values.count());
    captureSpeeds_.assign(values.count(), 0);
    fastest_ = 0;
    for (std::size_t row = 0; row < values.count(); ++row) {
        restSpeeds_[row] = 4 * values.noise(Speeds, row) + std::abs(problem_.result(row)) * instant.window;
        if (!isTouching_[row])
            continue;
        const double pressing =
            std::max(0.0, problem_.forces()[row] * values.coupling(row, row) - problem_.result(row));
        // The flights of a decaying bounce add up to 1/(1 - e) times the first.
        const double bounces = 1 / std::clamp(1 - values.restitution(row), 1e-3, 1.0);
        restSpeeds_[row] += std::sqrt(2 * pressing * bounces * values.noise(Measures, row)) +
                            pressing * bounces * instant.window;
        captureSpeeds_[row] = cause == Cause::Guard && values.value(Speeds, row) < -restSpeeds_[row]
                                  ? pressing * instant.shortestFlight / 2
                                  : 0;
    }
}

// All contacts that close strike at once, by Newton's law. That may close others, which strike next.
ContactSolver::Outcome ContactSolver::strike(Instant& instant, Cause cause) {
    constexpr int mostElasticRounds = 100'000;
    RowValues& values = instant.system.manifold().reactions;
    isStruck_.resize(values.count());
    Outcome outcome;
    for (int round = 0;; ++round, values.readGeometry(instant.time, instant.state)) {
        for (std::size_t row = 0; row < values.count(); ++row)
            isStruck_[row] =
                isTouching_[row] && values.value(Speeds, row) < -restSpeeds_[row] - noiseOf(fastest_);
        if (std::ranges::count(isStruck_, true) == 0)
            return outcome;
        for (std::size_t row = 0; row < values.count(); ++row)
            fastest_ = std::max(fastest_, std::abs(values.value(Speeds, row)));
        // The kinetic energy changes by the impulses times the means of the speeds before and after.
        const auto isLawful = [&](double share) {
            if (!solveImpulses(instant, share))
                return false;
            double gain = 0;
            double size = 0;
            for (std::size_t row = 0; row < values.count(); ++row) {
                const double before = values.value(Speeds, row);
                gain +=
                    problem_.forces()[row] * (2 * before + problem_.result(row) - problem_.rows[row].drift);
                size += std::abs(problem_.forces()[row] * before);
            }
            return share == 0 || gain <= 1e-12 * size;
        };
        if (cause == Cause::Edit || round >= mostElasticRounds || !isLawful(1)) {
            double share = 0;
            for (int digit = 1; digit <= 40 && cause != Cause::Edit && round < mostElasticRounds; ++digit)
                if (const double more = share + std::ldexp(1.0, -digit); isLawful(more))
                    share = more;
            if (!isLawful(share) || round > mostElasticRounds + 100)
                return {.jam = noForcesFor(instant.model(), problem_.rows)};
        }
        values.push(Speeds, problem_.forces(), instant.state);
        outcome.hasStruck = true;
        for (std::size_t row = 0; row < values.count() && cause != Cause::Edit; ++row)
            if (isStruck_[row])
                instant.report(Occurrence::Kind::Impact, row);
    }
}

/// With no restitution, all that touches takes part. Otherwise only what has none of its own joins those that
/// are struck, so that a blow passes along a row of balls.
bool ContactSolver::solveImpulses(Instant& instant, double restitutionShare) {
    const std::vector<Reaction>& reactions = instant.model().reactions;
    const RowValues& values = instant.system.manifold().reactions;
    for (std::size_t i = 0; i < values.count(); ++i) {
        const double speed = values.value(Speeds, i);
        Complementarity::Row& row = problem_.rows[i] = {{0, 0, 1}, false, speed, noiseOf(fastest_)};
        if (reactions[i].kind == Reaction::Kind::Constraint) {
            row.setMode(modeOf(instant.system, i));
        } else if (reactions[i].kind == Reaction::Kind::Contact) {
            const double restitution = restitutionShare * std::clamp(values.restitution(i), 0.0, 1.0);
            row.isFree = isStruck_[i] || (isTouching_[i] && restitution == 0);
            row.setMode(isStruck_[i] ? ReactionMode::Held : ReactionMode::Off);
            row.drift += isStruck_[i] ? restitution * speed : 0;
        } else {
            values.forLevelSlopes(true, i, [&](std::size_t, double) { row.isFree = true; });
            row.setMode(row.isFree ? ReactionMode::Held : ReactionMode::Off);
        }
    }
    return problem_.solve(reactions, values, true);
}

ContactSolver::Outcome ContactSolver::chooseModes(Instant& instant, bool isUndisturbed) {
    const std::vector<Reaction>& reactions = instant.model().reactions;
    ModelSystem& system = instant.system;
    RowValues& values = system.manifold().reactions;
    if (!isUndisturbed)
        values.readLoads(instant.time, instant.state);
    for (std::size_t i = 0; i < values.count(); ++i) {
        Complementarity::Row& row =
            problem_.rows[i] = {phaseOf(system, i), false, values.drift(i), values.driftNoise(i)};
        const ReactionMode before = row.mode();
        const double speed = values.value(Speeds, i);
        const bool rests = std::abs(speed) <= restSpeeds_[i] + captureSpeeds_[i] + noiseOf(fastest_) ||
                           (isUndisturbed && before == ReactionMode::Held);
        if (reactions[i].kind == Reaction::Kind::Contact) {
            row.isFree = isTouching_[i] && rests;
            row.setMode(row.isFree && isStill(before) ? ReactionMode::Held : ReactionMode::Off);
        } else if (reactions[i].kind == Reaction::Kind::Friction) {
            const bool hasTurned = before == ReactionMode::Sliding && row.phase.side * speed <= 0;
            row.isFree = rests || (isUndisturbed && (hasTurned || isStill(before)));
            if (!row.isFree)
                row.phase.side = std::copysign(1, speed);
            // What has only just begun to slide goes on, unless it is pushed back.
            const bool slides = !row.isFree || (isUndisturbed && before == ReactionMode::Sliding &&
                                                !hasFired_[i] && row.phase.side * values.drift(i) > 0);
            row.setMode(slides ? ReactionMode::Sliding : ReactionMode::Held);
            row.phase.polarity = row.phase.polarity < 0 ? -1 : 1;
        }
    }
    if (!problem_.solve(reactions, values, false))
        return {.jam = noForcesFor(instant.model(), problem_.rows)};

    Outcome outcome;
    for (std::size_t i = 0; i < values.count(); ++i) {
        const ReactionPhase<double>& phase = problem_.rows[i].phase;
        outcome.hasChanged = outcome.hasChanged || phase != phaseOf(system, i);
        const std::size_t slot = system.driven().modes.phase(i);
        std::tie(system.mode(slot), system.mode(slot + 1), system.mode(slot + 2)) =
            std::tie(phase.mode, phase.side, phase.polarity);
    }
    if (outcome.hasChanged)
        system.loadSlots();
    system.rattle(instant.time, instant.state);
    return outcome;
}

void ContactSolver::reportModes(const Instant& instant) {
    using enum Occurrence::Kind;
    reported_.resize(instant.system.driven().modes.reactions);
    for (std::size_t row = 0; row < reported_.size(); ++row) {
        const ReactionMode mode = modeOf(instant.system, row);
        const ReactionMode now = isStill(mode) ? ReactionMode::Held : mode;
        if (std::exchange(reported_[row], now) == now)
            continue;
        const Reaction::Kind kind = instant.model().reactions[row].kind;
        if (kind == Reaction::Kind::Contact)
            instant.report(now == ReactionMode::Held ? Rest : Leave, row);
        else if (kind == Reaction::Kind::Friction && now != ReactionMode::Off)
            instant.report(now == ReactionMode::Held ? Stick : Slip, row);
    }
}

std::vector<ReactionMode> reactionModes(const ModelSystem& system) {
    std::vector<ReactionMode> modes(system.driven().modes.reactions);
    for (std::size_t row = 0; row < modes.size(); ++row)
        modes[row] = modeOf(system, row);
    return modes;
}

} // namespace oscilla

#include "core/simulation/run/run.h"

#include "core/base/interruption.h"
#include "core/integrators/probe.h"
#include "core/simulation/compile/observables.h"
#include "core/simulation/events/saltation.h"

#include <utility>

namespace oscilla {
namespace {

/// Times that agree to this fraction are one moment, so that a clock can strike at a row.
constexpr double timeRounding = 1e-12;

/// The first multiple of the period that is later than this moment; infinity if there is none.
double nextStrike(double period, double time) {
    return period > 0 ? period * (std::floor(time * (1 + timeRounding) / period) + 1) : INFINITY;
}

bool strikesAt(double period, double time) {
    return period > 0 && std::abs(time - period * std::round(time / period)) <= 2 * timeRounding * time;
}

} // namespace

Run::Run(ModelSystem system, std::unique_ptr<Stepper> stepper, const TimeGrid& grid, Budget budget,
         std::span<const double> start)
    : system_(std::move(system)), stepper_(std::move(stepper)), grid_(grid), budget_(std::move(budget)),
      tick_(grid.originTick), time_(grid.origin),
      point_(start.empty() ? initialState(system_.setup()) : std::vector(start.begin(), start.end())),
      observesError_(observes(system_.driven(), Tracked::EnergyError)) {
    if (const auto bad = std::ranges::find_if_not(point_, [](double value) { return std::isfinite(value); });
        bad != point_.end())
        failure_ = {Failure::Kind::NotFinite, time_,
                    "the initial value of " + system_.setup().model->states[bad - point_.begin()].name +
                        " is not finite"};
    std::ranges::copy(system_.driven().blockStarts, std::back_inserter(point_));
    point_.push_back(0);
    restore({});
    if (Instant instant = instantAt(time_, point_); !failure_ && !system_.driven().modes.empty()) {
        failure_ = transitions_.begin(instant, start.empty());
        if (system_.driven().disturbedStates > 0)
            projectDisturbance(system_, time_, instant.state);
    }
    isUnsettled_ = true;
    restart();
    strikeClocks(nullptr);
    ledger_.open(system_, time_, point_);
}

bool Run::advanceTo(std::int64_t tick, Observer* observer) {
    const bool isFixed = !stepper_->isAdaptive();
    int unskipped = 0;
    for (bool maySkip = !ledger_.readsEveryRow(); !failure_ && tick_ < tick;) {
        const Stride stride = grid_.strideFrom(tick_);
        const bool isPlain = isFixed && !mayCut(stride);
        const bool reached = isPlain ? takeStep(stride) && moveToEnd() : cross(stride, observer);
        if (reached || !failure_->isFault())
            closeRow(observer);
        if (!isPlain || !maySkip)
            continue;
        const std::int64_t before = tick_;
        maySkip = skipRows(tick - tick_ - 1, observer);
        unskipped = tick_ == before ? unskipped + 1 : 0;
        maySkip = maySkip && unskipped < 2; // An observer that has wanted two rows on end wants them all.
    }
    return !failure_;
}

/// Lets the stepper march through rows that nobody looks at. Returns whether that is worth asking again.
bool Run::skipRows(std::int64_t most, const Observer* observer) {
    constexpr std::int64_t longestMarch = 512;
    constexpr std::int64_t mostStages = 16;
    const std::int64_t count = std::min({most, longestMarch, observer ? observer->rowsToSkip(*this) : most});
    if (count <= 0)
        return true;
    March march{grid_.origin, grid_.dt, tick_ - grid_.originTick, count};
    if (failure_ || isUnsettled_ || grid_.timeAt(tick_ + count) >= grid_.end ||
        statistics().evaluations > budget_.evaluations - mostStages * count ||
        !stepper_->march(system_, march))
        return false;
    tick_ += count;
    moveToEnd();
    ledger_.noteWork(march.largestWork);
    return checkBudget();
}

bool Run::mayCut(const Stride& stride) const {
    return hasGuards_ || hasModes_ || isUnsettled_ || nextClock_ < INFINITY || startedAt_ > stride.from;
}

bool Run::reach(double time) {
    if (!failure_ && time > time_ && cross({time_, time, time - time_, grid_.end}, nullptr))
        ledger_.noteWork(point_.back());
    return !failure_;
}

bool Run::cross(const Stride& stride, Observer* observer) {
    for (double searched = time_; time_ < stride.to;) {
        if (isUnsettled_ && !settleAnew(observer))
            return false;
        if (stepper_->reached() <= searched && !step(stride)) {
            if (!stopLocating() && !closeInOnEdge(stride, observer))
                return false;
            searched = guards_.time();
            continue;
        }
        const bool strikesInside = nextClock_ * (1 + timeRounding) < stride.to;
        const double stop = strikesInside ? nextClock_ : stride.to;
        // A guard is looked at once a row at least, however long the step.
        const double furthest =
            hasModes_ && stride.step > 2 * grid_.dt ? std::min(stop, searched + grid_.dt) : stop;
        searched = std::min(stepper_->reached(), furthest);
        if (hasGuards_)
            searched = std::min(searched, guards_.time() + stepper_->longestLook());
        const bool crossed = hasGuards_ && guards_.advance(*this, searched);
        if (crossed)
            searched = guards_.time();
        else if (searched < stop)
            continue;
        if (!moveTo(searched))
            return false;
        const bool strikes = searched == stop && nextClock_ <= stop * (1 + timeRounding);
        if (crossed) {
            if (guards_.lostGuard())
                return failForLostGuard();
            passGuards(observer);
            const auto own = guards_.crossed().first(system_.driven().ownGuardCount());
            if (std::ranges::count(own, true) > 0 && !cut(own, observer))
                return false;
        }
        if (strikes)
            strikeClocks(observer);
    }
    return true;
}

/// Takes one step toward the end of the stride, which a clock that changes the equations cuts short.
bool Run::step(Stride stride) {
    stride.featureWidth = grid_.dt;
    trialTime_ = NAN;
    if (hasModes_) {
        if (horizon_ > stepper_->reached())
            stride.limit = std::min(stride.limit, horizon_);
        if (system_.manifold().hasRedundantConstraints() && !chooseConstraints())
            return false;
    }
    if (nextUpdate_ < stride.limit) {
        const bool atRow = std::abs(nextUpdate_ - stride.to) <= timeRounding * stride.to;
        stride.limit = atRow ? stride.to : nextUpdate_;
    }
    if (const double from = std::max(stride.from, startedAt_);
        from > stride.from || stride.limit < stride.to) {
        stride.from = from;
        stride.to = std::min(stride.to, stride.limit);
        stride.step = stride.to - from;
    }
    return takeStep(stride) && (!hasModes_ || !system_.manifold().holdsAny() || holdEnd());
}

[[gnu::always_inline]] inline bool Run::takeStep(const Stride& stride) {
    try {
        if (auto failure = stepper_->step(system_, stride)) [[unlikely]]
            return failIn(std::move(*failure));
    } catch (const InputError& tooLarge) { // The Jacobian is made only when a step first wants it.
        return failIn({Failure::Kind::Unavailable, time_, tooLarge.cause()});
    }
    return (statistics().steps % 64 != 0 && statistics().evaluations <= budget_.evaluations) || checkBudget();
}

bool Run::failIn(Failure failure) {
    const std::vector<State>& states = system_.setup().model->states;
    if (failure.suspect && *failure.suspect < states.size())
        failure.cause += ", most of all in the equation for " + states[*failure.suspect].name;
    failure_ = std::move(failure);
    return false;
}

bool Run::checkBudget() {
    if (statistics().evaluations > budget_.evaluations)
        return failIn({Failure::Kind::TooManySteps, stepper_->reached(),
                       "the motion is too fast to follow for so long"});
    checkInterruption();
    budget_.progress.update(std::min(1.0, stepper_->reached() / grid_.end));
    return true;
}

bool Run::moveToEnd() {
    copyFew(stepper_->end(), point_);
    time_ = stepper_->reached();
    return true;
}

/// Makes `trial_` the point at a time inside the last step. Returns whether it is finite.
bool Run::pointAt(double time) {
    if (std::exchange(trialTime_, time) != time) {
        stepper_->interpolate(system_, time, trial_);
        if (hasModes_ && system_.manifold().holdsAny())
            system_.manifold().project(time, std::span(trial_).first(states().size()));
    }
    return allFinite(trial_);
}

bool Run::moveTo(double time) {
    if (time == stepper_->reached())
        return moveToEnd();
    if (!pointAt(time))
        return failIn({Failure::Kind::NotFinite, time_, overflowCause});
    point_.swap(trial_);
    trialTime_ = NAN;
    time_ = time;
    return true;
}

void Run::passGuards(Observer* observer) {
    const std::size_t own = system_.driven().ownGuardCount();
    for (std::size_t guard = own; observer && guard < system_.driven().guards.size(); ++guard)
        if (guards_.hasCrossed(guard))
            observer->atGuard(*this, guard - own, guards_.isAbove(guard));
}

void Run::strikeClocks(Observer* observer) {
    const DrivenModel& driven = system_.driven();
    const std::span<const double> periods = system_.evaluate(ModelSystem::Clocks, 0, {});
    auto next = evaluate(ModelSystem::Updates, time_, point_).begin();
    updates_.clear();
    for (std::size_t clock = 0; clock < periods.size(); ++clock) {
        const bool strikes = strikesAt(periods[clock], time_);
        for (const auto& [held, expr] : driven.clocks[clock].updates)
            if (const double value = *next++; strikes)
                updates_.push_back({held, value});
        if (strikes && observer)
            observer->atClock(*this, clock);
    }
    if (!updates_.empty())
        edit([this](ModelSystem& system, std::span<double>) { system.hold(updates_); });
    else
        windClocks();
}

void Run::windClocks() {
    const std::span<const double> periods = system_.evaluate(ModelSystem::Clocks, 0, {});
    nextClock_ = nextUpdate_ = INFINITY;
    for (std::size_t clock = 0; clock < periods.size(); ++clock) {
        const double strike = nextStrike(periods[clock], time_);
        nextClock_ = std::min(nextClock_, strike);
        if (!system_.driven().clocks[clock].updates.empty())
            nextUpdate_ = std::min(nextUpdate_, strike);
    }
}

void Run::closeRow(Observer* observer) {
    if (++tick_ % 4096 == 0) { // One adaptive step may span any number of rows.
        checkInterruption();
        budget_.progress.check();
    }
    ledger_.noteWork(point_.back());
    kineticAtRow_.reset();
    if (observer)
        observer->atRow(*this);
    if (!ledger_.readsEveryRow() || !(observesError_ || system_.driven().probes.empty()) || failure_)
        return;
    ledger_.noteKinetic(kineticAtRow_ ? *kineticAtRow_ : system_.observe(time_, states()).kinetic);
}

void Run::regrid(const TimeGrid& grid, std::int64_t tick) {
    grid_ = grid;
    tick_ = tick;
    if (std::exchange(time_, grid.timeAt(tick)) != time_)
        restart();
}

void Run::restartAt(std::int64_t tick, std::span<const double> point) {
    tick_ = tick;
    time_ = grid_.timeAt(tick);
    std::ranges::copy(point, point_.begin());
    restart();
}

void Run::replaceStepper(std::unique_ptr<Stepper> stepper) {
    stepper_ = std::move(stepper);
    mayLocate_ = isUnsettled_ = true;
    if (system_.dynamics() == Dynamics::Located && !stepper_->isAdaptive()) {
        system_.locateSwitches(false);
        Instant instant = instantAt(time_, point_);
        transitions_.resume(instant);
    }
    restart();
    ledger_.open(system_, time_, point_);
}

/// Other blocks may have come with an edit.
void Run::fitBlockStates() {
    if (const std::vector<double>& starts = system_.driven().blockStarts;
        states().size() != modelStates().size() + starts.size()) {
        point_.erase(point_.begin() + std::ssize(modelStates()), point_.end() - 1);
        point_.insert(point_.end() - 1, starts.begin(), starts.end());
    }
}

void Run::resumeAfterEdit(double energyBefore) {
    fitBlockStates();
    if (Instant instant = instantAt(time_, point_); !failure_)
        failure_ = transitions_.resume(instant);
    isUnsettled_ = true;
    point_.back() += system_.observe(time_, states()).energy - energyBefore;
    ledger_.noteWork(point_.back());
    restart();
}

void Run::restart() {
    startedAt_ = time_;
    stepper_->start(time_, point_);
    trial_.resize(point_.size());
    trialTime_ = NAN;
    hasGuards_ = !system_.driven().guards.empty();
    hasModes_ = !system_.driven().modes.empty();
    box_.resize(hasGuards_ ? states().size() : 0);
    startGuards();
    windClocks();
}

void Run::startGuards() {
    const std::span<const double> readings = evaluate(ModelSystem::Guards, time_, point_);
    const std::span<const double> margins = transitions_.margins();
    guards_.start(time_, readings, margins.first(std::min(margins.size(), system_.driven().ownGuardCount())),
                  readings.size() > 2 * system_.driven().guards.size());
}

Run::Reading Run::read(double stateError) {
    const std::array tracked{point_.back(), 0.0, statistics().lastStep, stateError};
    copyFew(tracked, system_.tracked());
    const ModelSystem::Observation seen = system_.observe(time_, states());
    kineticAtRow_ = seen.kinetic;
    return {seen, ledger_.read(seen, point_.back())};
}

std::span<const double> Run::evaluate(ModelSystem::Part part, double time, std::span<const double> point) {
    const double error = observesError_ ? ledger_.read(system_.observe(time, point), point.back()).error : 0;
    std::ranges::copy(std::array{point.back(), error, statistics().lastStep}, system_.tracked().begin());
    return system_.evaluate(part, time, point);
}

std::span<const double> Run::guardsAt(double time) {
    if (time == stepper_->reached())
        return evaluate(ModelSystem::Guards, time, stepper_->end());
    pointAt(time);
    return evaluate(ModelSystem::Guards, time, trial_);
}

// A cubic through four even samples strays beyond them by less than their own spread.
std::span<const Interval> Run::guardsOver(double from, double to) {
    if (system_.boundsNeedStates()) {
        std::ranges::fill(box_, Interval{HUGE_VAL, -HUGE_VAL});
        for (const double share : {0.125, 0.375, 0.625, 0.875}) {
            if (!pointAt(from + share * (to - from)))
                return {};
            for (std::size_t i = 0; i < box_.size(); ++i)
                box_[i] = {std::min(box_[i].low, trial_[i]), std::max(box_[i].high, trial_[i])};
        }
        for (Interval& range : box_)
            range = {range.low - (range.high - range.low), range.high + (range.high - range.low)};
    }
    return system_.boundGuards({from, to}, box_);
}

Run runOf(const ModelSystem& system, const LaneSpec& lane, Run::Budget budget,
          std::span<const double> start) {
    const Method& method = methodNamed(lane.method);
    return {system,
            method.make(method, lane.options),
            {lane.dt.value_or(system.setup().dt), system.setup().until},
            std::move(budget),
            start};
}

} // namespace oscilla

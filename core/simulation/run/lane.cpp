#include "core/simulation/run/lane.h"

#include "core/base/number_text.h"
#include "core/integrators/probe.h"
#include "core/integrators/true_solution.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// How long a pulled mass takes to close the gap to the hand, in seconds.
constexpr double handLag = 0.05;

double distanceBetween(std::span<const double> a, std::span<const double> b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return std::sqrt(sum);
}

std::string explainBadEnergy(const Model& model, std::span<const double> state) {
    const auto largest = std::ranges::max_element(state, {}, [](double value) { return std::abs(value); });
    if (std::abs(*largest) < 1e30)
        return "the expression for the energy is not finite";
    return "the equation for " + model.states[largest - state.begin()].name + " has blown up to " +
           roundedText(*largest, 2) + ", and the energy overflows";
}

} // namespace

Lane::Lane(const Setup& setup, Identity identity, ModelSystem system, const TimeGrid& grid)
    : run_(std::move(system), std::make_unique<TrueSolution>(), grid, {}),
      firstForce_(Columns(*setup.model).firstForce) {
    takeIdentity(setup, identity);
}

Lane Lane::branch(const Setup& setup, Identity identity, const TimeGrid& grid, std::int64_t tick) const {
    Lane lane = *this;
    if (const double now = grid.timeAt(tick); now - time() > TimeGrid::sliver * run_.grid().dt)
        lane.run_.reach(now); // A step of its own has left it behind.
    lane.run_.regrid(grid, tick);
    lane.run_.fail(std::nullopt);
    lane.run_.rewire([&](ModelSystem& system) {
        if (identity.role == LaneRole::Linearisation)
            system = system.linearised(setup);
        else
            system.update(setup);
    });
    lane.lastGoodTick_ = -1;
    lane.takeIdentity(setup, identity);
    return lane;
}

void Lane::takeIdentity(const Setup& setup, Identity identity) {
    identity_ = identity;
    if (identity.role == LaneRole::Method) {
        spec_ = setup.lanes[identity.position];
        id_ = laneId(spec_, setup.lanes);
        label_ = laneLabel(spec_, setup.lanes);
        const Method& method = methodNamed(spec_.method);
        run_.replaceStepper(method.make(method, spec_.options));
    } else {
        spec_ = {};
        label_ = identity.role == LaneRole::TrueSolution ? "True solution" : "Linearised";
        run_.replaceStepper(std::make_unique<TrueSolution>());
    }
    if (spec_.dt)
        run_.regrid(run_.grid().withStep(*spec_.dt, run_.tick()), run_.tick());
    truth_.reset();
    matchSetup(setup);
}

void Lane::matchSetup(const Setup& setup) {
    if (identity_.role != LaneRole::Method)
        return;
    if (const Verdict verdict = verdictFor(methodNamed(spec_.method), run_.system());
        verdict.kind == Verdict::Kind::Unavailable)
        run_.fail(Failure{Failure::Kind::Unavailable, time(), verdict.reason});
    if (!setup.trueSolution)
        truth_.reset();
    else if (!truth_)
        truth_.emplace(run_).replaceStepper(std::make_unique<TrueSolution>());
}

void Lane::advanceTo(const TimeGrid& runGrid, std::int64_t runTick, const RowSink& sink) {
    if (failure())
        return;
    sink_ = &sink;
    if (!run_.advanceTo(spec_.dt ? run_.grid().tickAt(runGrid.timeAt(runTick)) : runTick, this) &&
        sink.take && run_.tick() != lastGoodTick_)
        emitRow(sink);
}

std::int64_t Lane::rowsToSkip(const Run& run) const {
    if (truth_ || !hand_.empty())
        return 0;
    return sink_->take ? sink_->every - 1 - run.tick() % sink_->every
                       : std::numeric_limits<std::int64_t>::max();
}

void Lane::atRow(Run&) {
    if (truth_ && !(failure() ? truth_->reach(time()) : truth_->advanceTo(run_.tick())) &&
        truth_->failure()->isFault())
        truth_.reset();
    if (!hand_.empty())
        followHand();
    if (sink_->take && (time() >= run_.grid().end || failure() || run_.tick() % sink_->every == 0))
        emitRow(*sink_);
}

/// Returns false, and makes none, where it would not be finite.
bool Lane::makeRow() {
    const std::span<const double> states = run_.modelStates();
    const auto [seen, ledger] = run_.read(stateError_);
    if (!std::isfinite(ledger.energy) || !std::isfinite(ledger.error) || (failure() && !allFinite(states)))
        return false;
    row_.resize(1 + states.size() + seen.columns.size());
    row_.front() = time();
    std::ranges::copy(seen.columns, std::ranges::copy(states, row_.begin() + 1).out);
    if (run_.system().setup().model->energy)
        row_[firstForce_ - 1] = ledger.error;
    readEstimate();
    return true;
}

void Lane::atEvent(Run&, const Occurrence& occurrence) {
    impacts_ += occurrence.kind == Occurrence::Kind::Impact;
    emitEvent(&occurrence);
}

void Lane::emitEvent(const Occurrence* occurrence) {
    if (sink_->takeEvent && makeRow())
        sink_->takeEvent(*this, occurrence, row_);
}

void Lane::emitRow(const RowSink& sink) {
    const std::span<const double> states = run_.modelStates();
    stateError_ = truth_ ? distanceBetween(states, truth_->states()) : NAN;
    if (makeRow()) {
        lastGoodPoint_.assign(run_.point().begin(), run_.point().end());
        lastGoodTick_ = run_.tick();
        if (sink.take)
            sink.take(*this, row_);
        return;
    }
    if (!failure())
        run_.fail(Failure{Failure::Kind::NotFinite, time(),
                          explainBadEnergy(*run_.system().setup().model, states)});
    if (lastGoodTick_ >= run_.grid().originTick)
        run_.restartAt(lastGoodTick_, lastGoodPoint_);
}

void Lane::updateLike(const Setup& setup, const Lane* other) {
    if (failure())
        return;
    run_.rewire([&](ModelSystem& system) {
        const auto hasModes = [](const ModelSystem& any) { return !any.driven().modes.empty(); };
        if (other && !hasModes(system) && !hasModes(other->run_.system()) &&
            !sameShape(system.setup(), setup))
            system = other->run_.system();
        system.update(setup);
    });
    if (truth_)
        truth_->rewire([&](ModelSystem& system) { system.update(setup); });
    matchSetup(setup);
}

template <class Change>
void Lane::moveStates(Change change) {
    for (Run* run : {&run_, truth_ ? &*truth_ : nullptr})
        if (run && !failure())
            run->edit([&](ModelSystem&, std::span<double> states) { change(states); });
}

void Lane::setStates(std::span<const StateValue> values) {
    moveStates([&](std::span<double> state) {
        for (const StateValue& item : values)
            state[item.state] = item.value;
    });
}

void Lane::shove(std::span<const StateValue> changes) {
    moveStates([&](std::span<double> state) {
        for (const StateValue& item : changes)
            state[item.state] += item.value;
    });
}

void Lane::pull(std::vector<StateValue> targets) {
    hand_ = std::move(targets);
    if (!hand_.empty())
        followHand();
}

/// The hand gives a mass the velocity that closes the gap, so the mass follows smoothly and can be thrown.
/// A first-order state has no inertia, and is simply held.
void Lane::followHand() {
    const double lag = std::max(handLag, 2 * run_.grid().dt);
    const std::vector<StatePair>& pairs = run_.system().outline().pairs;
    // A hand that is beyond a wall holds the body against it, and does not hurl it there.
    std::vector<StateValue> targets = hand_;
    if (run_.system().outline().hasConstraints) {
        std::vector<double> wanted(run_.states().begin(), run_.states().end());
        for (const StateValue& target : targets)
            wanted[target.state] = target.value;
        wanted = run_.nearestAllowed(std::move(wanted));
        for (StateValue& target : targets)
            target.value = std::isfinite(wanted[target.state]) ? wanted[target.state] : target.value;
    }
    moveStates([&](std::span<double> state) {
        for (const StateValue& target : targets) {
            const auto pair = std::ranges::find(pairs, target.state, &StatePair::position);
            if (pair == pairs.end())
                state[target.state] = target.value;
            else
                state[pair->velocity] = (target.value - state[target.state]) / lag;
        }
    });
}

void Lane::followStep(const TimeGrid& runGrid) {
    for (Run* run : {&run_, truth_ ? &*truth_ : nullptr})
        if (run && !spec_.dt && !failure())
            run->regrid(runGrid, run->tick());
}

void Lane::readEstimate() {
    const auto estimate =
        run_.system().driven().estimate.empty() ? std::span<const double>() : run_.estimate();
    estimate_.assign(estimate.begin(), estimate.end());
}

void Lane::readState(std::span<double> state) const {
    if (failure() && failure()->isFault())
        std::ranges::fill(state, NAN);
    else
        std::ranges::copy(run_.modelStates(), state.begin());
}

LaneFrame Lane::snapshot() {
    readEstimate();
    const auto [seen, ledger] = run_.read();
    std::vector<double> inputs(seen.inputs.begin(), seen.inputs.end());
    const std::size_t firstForce = firstForce_ - 1 - run_.modelStates().size();
    std::ranges::copy(seen.columns.subspan(firstForce, run_.system().driven().forces.size()),
                      std::back_inserter(inputs));
    return {.role = identity_.role,
            .spec = spec_,
            .label = label_,
            .time = time(),
            .state = {run_.modelStates().begin(), run_.modelStates().end()},
            .inputs = std::move(inputs),
            .ledger = ledger,
            .statistics = statistics(),
            .failure = failure(),
            .modes = reactionModes(run_.system()),
            .impacts = impacts_,
            .estimate = estimate_};
}

} // namespace oscilla

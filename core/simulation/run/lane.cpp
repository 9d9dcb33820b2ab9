#include "core/simulation/run/lane.h"

#include "core/base/interruption.h"
#include "core/base/number_text.h"
#include "core/simulation/compile/fused_step.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// How long a pulled mass takes to close the gap to the hand, in seconds.
constexpr double handLag = 0.05;

Statistics combined(const Statistics& earlier, const Statistics& later) {
    return {earlier.steps + later.steps, earlier.rejectedSteps + later.rejectedSteps,
            earlier.evaluations + later.evaluations, earlier.jacobians + later.jacobians,
            later.steps > 0 ? later.lastStep : earlier.lastStep};
}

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
    : model_(setup.model), columns_(std::make_shared<const Columns>(*model_)), system_(std::move(system)),
      grid_(grid), row_(columns_->all.size()) {
    own_.state = initialState(setup);
    takeIdentity(setup, identity);
    const auto bad = std::ranges::find_if(own_.state, [](double value) { return !std::isfinite(value); });
    if (bad != own_.state.end())
        failure_ = {Failure::Kind::NotFinite, 0,
                    "the initial value of " + model_->states[bad - own_.state.begin()].name +
                        " is not finite"};
}

Lane Lane::branch(const Setup& setup, Identity identity, const TimeGrid& grid, std::int64_t tick) const {
    Lane lane = *this;
    const double now = grid.timeAt(tick);
    if (!failure_ && now - time() > TimeGrid::sliver * grid_.dt) // A step of its own has left it behind.
        lane.step({time(), now, now - time(), grid.end});
    lane.grid_ = grid;
    lane.tick_ = tick;
    lane.lastGoodTick_ = -1;
    lane.failure_.reset();
    lane.own_.integrator.reset();
    lane.earlierStatistics_ = {};
    if (identity.role == LaneRole::Linearisation)
        lane.system_ = ModelSystem(setup, Dynamics::Linearised);
    else
        lane.system_.update(setup);
    lane.takeIdentity(setup, identity);
    return lane;
}

void Lane::takeIdentity(const Setup& setup, Identity identity) {
    identity_ = identity;
    if (identity.role == LaneRole::Method) {
        spec_ = setup.lanes[identity.position];
        id_ = laneId(spec_, setup.lanes);
        label_ = laneLabel(spec_, setup.lanes);
    } else {
        spec_ = {};
        label_ = identity.role == LaneRole::TrueSolution ? "True solution" : "Linearised";
    }
    if (spec_.dt)
        grid_ = grid_.withStep(*spec_.dt, tick_);
    ledger_.open(system_, time(), own_.state);
    truth_ = {};
    chooseIntegrators(setup.trueSolution);
}

void Lane::chooseIntegrators(bool withTruth) {
    earlierStatistics_ = statistics();
    own_.integrator.reset();
    if (identity_.role != LaneRole::Method) {
        own_.integrator = makeTrueSolution(system_);
        return;
    }
    const Method& method = methodNamed(spec_.method);
    if (const Verdict verdict = verdictFor(method, system_); verdict.kind == Verdict::Kind::Unavailable)
        failure_ = {Failure::Kind::Unavailable, time(), verdict.reason};
    else
        own_.integrator = makeFastIntegrator(method, spec_.options, system_);
    if (!truth_.integrator)
        truth_.state = withTruth ? own_.state : std::vector<double>();
    truth_.integrator = withTruth ? makeTrueSolution(system_) : nullptr;
}

void Lane::advanceTo(const TimeGrid& runGrid, std::int64_t runTick, const RowSink& sink) {
    const std::int64_t lastTick = spec_.dt ? grid_.tickAt(runGrid.timeAt(runTick)) : runTick;
    const bool readsEveryStep = model_->energy && ledger_.readsEveryStep();
    while (!failure_ && tick_ < lastTick) {
        if (tick_ % 64 == 63)
            checkInterruption();
        const Stride stride = grid_.strideFrom(tick_);
        if (step(stride)) {
            ++tick_;
            if (!hand_.empty())
                followHand();
        }
        const bool isLast = failure_ || stride.to >= grid_.end;
        if (sink.take && (isLast || tick_ % sink.every == 0) && tick_ != lastGoodTick_)
            emitRow(sink);
        else if (readsEveryStep)
            ledger_.read(system_.observe(time(), own_.state));
    }
}

bool Lane::step(const Stride& stride) {
    failure_ = own_.integrator->advance(system_, stride, own_.state, ledger_.work());
    if (failure_) {
        if (failure_->suspect)
            failure_->cause += ", most of all in the equation for " + model_->states[*failure_->suspect].name;
        return false;
    }
    ledger_.noteWork();
    if (double work = 0; truth_.integrator && truth_.integrator->advance(system_, stride, truth_.state, work))
        truth_ = {};
    return true;
}

void Lane::emitRow(const RowSink& sink) {
    if (fillRow()) {
        lastGoodState_ = own_.state;
        lastGoodTick_ = tick_;
        lastGoodWork_ = ledger_.work();
        if (sink.take)
            sink.take(*this, row_);
        return;
    }
    if (!failure_)
        failure_ = {Failure::Kind::NotFinite, time(), explainBadEnergy(*model_, own_.state)};
    if (lastGoodTick_ >= grid_.originTick) {
        own_.state = lastGoodState_;
        tick_ = lastGoodTick_;
        ledger_.work() = lastGoodWork_;
    }
}

/// Returns false when the row is not fit to keep.
bool Lane::fillRow() {
    const ModelSystem::Observation seen = system_.observe(time(), own_.state);
    const LedgerReading reading = ledger_.read(seen);
    auto cell = row_.begin();
    *cell++ = time();
    cell = std::ranges::copy(own_.state, cell).out;
    cell = std::ranges::copy(seen.inputs, cell).out;
    for (const std::size_t output : columns_->extraOutputs)
        *cell++ = seen.outputs[output];
    if (model_->energy)
        for (const double value :
             {reading.energy, reading.work, reading.error, reading.kinetic, reading.potential})
            *cell++ = value;
    *cell++ = statistics().lastStep;
    *cell = truth_.integrator ? distanceBetween(own_.state, truth_.state) : std::nan("");
    return std::isfinite(reading.energy) && std::isfinite(reading.error) &&
           (!failure_ || std::ranges::all_of(own_.state, [](double value) { return std::isfinite(value); }));
}

void Lane::update(const Setup& setup) {
    if (failure_)
        return;
    const double before = system_.observe(time(), own_.state).energy;
    system_.update(setup);
    ledger_.bookJump(before, system_.observe(time(), own_.state).energy);
    chooseIntegrators(setup.trueSolution);
}

template <class Change>
void Lane::moveStates(Change change) {
    if (failure_)
        return;
    const double before = system_.observe(time(), own_.state).energy;
    for (Trajectory* trajectory : {&own_, &truth_}) {
        if (trajectory->integrator) {
            change(trajectory->state);
            trajectory->integrator->restart();
        }
    }
    ledger_.bookJump(before, system_.observe(time(), own_.state).energy);
}

void Lane::setStates(std::span<const StateValue> values) {
    moveStates([&](std::vector<double>& state) {
        for (const StateValue& item : values)
            state[item.state] = item.value;
    });
}

void Lane::shove(std::span<const StateValue> changes) {
    moveStates([&](std::vector<double>& state) {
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
    const double lag = std::max(handLag, 2 * grid_.dt);
    moveStates([&](std::vector<double>& state) {
        for (const StateValue& target : hand_) {
            const auto pair = std::ranges::find(model_->pairs, target.state, &StatePair::position);
            if (pair == model_->pairs.end())
                state[target.state] = target.value;
            else
                state[pair->velocity] = (target.value - state[target.state]) / lag;
        }
    });
}

void Lane::followStep(const TimeGrid& runGrid) {
    if (!spec_.dt && !failure_)
        grid_ = runGrid;
}

Statistics Lane::statistics() const {
    return own_.integrator ? combined(earlierStatistics_, own_.integrator->statistics()) : earlierStatistics_;
}

LaneFrame Lane::snapshot() {
    const ModelSystem::Observation seen = system_.observe(time(), own_.state);
    Ledger unchanged = ledger_; // Looking must not move the scale, or a replay would differ.
    return {.role = identity_.role,
            .spec = spec_,
            .label = label_,
            .time = time(),
            .state = own_.state,
            .inputs = {seen.inputs.begin(), seen.inputs.end()},
            .ledger = unchanged.read(seen),
            .statistics = statistics(),
            .failure = failure_};
}

} // namespace oscilla

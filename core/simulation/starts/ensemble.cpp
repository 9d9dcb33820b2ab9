#include "core/simulation/starts/ensemble.h"

#include "core/integrators/probe.h"
#include "core/simulation/events/start.h"

#include <algorithm>
#include <utility>

namespace oscilla {
namespace {

constexpr std::size_t fewestBatchedStarts = 8;

/// The true solution beside each start would only cost time.
Setup withoutGhosts(Setup setup) {
    setup.trueSolution = false;
    setup.starts.clear();
    return setup;
}

} // namespace

StartList possibleStarts(const Setup& setup, ModelSystem system) {
    checkStarts(setup, {"‹starts›"});
    StartList list(setup);
    for (std::size_t start = 1; start < list.size() && !setup.model->reactions.empty(); ++start) {
        system.update(list.alone(setup, start));
        try {
            startOf(system);
        } catch (const InputError& error) {
            throw InputError({"‹starts›"},
                             "start " + std::to_string(start + 1) + " is not possible: " + error.cause());
        }
    }
    return list;
}

Ensemble::Ensemble(const Setup& setup, const StartList& list, std::size_t position, ModelSystem system,
                   const TimeGrid& grid, const std::vector<std::size_t>& traced)
    : position_(position), grid_(grid), tracedCount_(traced.size()) {
    const Setup plain = withoutGhosts(setup);
    system.update(plain);
    system.traits(); // Found once, for all copies.
    if (list.size() > traced.size() + fewestBatchedStarts &&
        StartBatches::suit(system, setup.lanes[position]))
        batches_.emplace(system, setup.lanes[position]);
    const auto addLane = [&](std::size_t start) {
        system.update(list.alone(plain, start));
        lanes_.emplace_back(plain, Lane::Identity{start, position}, system, grid);
    };
    lanes_.reserve(batches_ ? traced.size() : list.size());
    std::ranges::for_each(traced, addLane);
    for (std::size_t start = 1; start < list.size(); ++start) {
        if (std::ranges::binary_search(traced, start))
            continue;
        if (batches_) {
            batches_->add(list.state(start));
            batched_.push_back(start);
        } else {
            addLane(start);
        }
    }
}

void Ensemble::advanceTo(const TimeGrid& grid, std::int64_t tick, const RowSink& sink) {
    const RowSink none;
    for (std::size_t k = 0; k < lanes_.size(); ++k)
        lanes_[k].advanceTo(grid, tick, k < tracedCount_ ? sink : none);
    if (batches_)
        batches_->advance(grid, tick_, tick);
    tick_ = tick;
}

void Ensemble::emitRows(const RowSink& sink) {
    for (Lane& lane : traced())
        lane.emitRow(sink);
}

/// Where batches no longer suit, their starts go on as lanes, which are still to be edited.
void Ensemble::followBatches(const Setup& setup, std::size_t position) {
    if (!batches_)
        return;
    ModelSystem system = batches_->system();
    system.update(setup);
    if (StartBatches::suit(system, setup.lanes[position]))
        return batches_->load(system, setup.lanes[position]);
    system = batches_->system();
    Setup before = system.setup();
    std::vector<double> state(before.initial.size());
    for (std::size_t member = 0; member < batched_.size(); ++member) {
        batches_->read(member, state);
        std::ranges::copy(state, before.initial.begin());
        system.update(before);
        lanes_.emplace_back(before, Lane::Identity{batched_[member], position_}, system, grid_).skipTo(tick_);
    }
    batches_.reset();
    batched_.clear();
}

void Ensemble::update(const Setup& setup) {
    const Setup plain = withoutGhosts(setup);
    followBatches(plain, position_);
    const Lane* updated = nullptr;
    for (Lane& lane : lanes_)
        if (!lane.failure())
            lane.updateLike(plain, std::exchange(updated, &lane));
}

void Ensemble::followStep(const TimeGrid& grid) {
    grid_ = grid;
    for (Lane& lane : lanes_)
        lane.followStep(grid);
}

Ensemble Ensemble::branch(const Setup& setup, std::size_t position) const {
    const Setup plain = withoutGhosts(setup);
    Ensemble next = *this;
    next.followBatches(plain, position);
    next.position_ = position;
    next.tracedCount_ = position == 0 ? tracedCount_ : 0;
    for (Lane& lane : next.lanes_)
        if (!lane.failure())
            lane = lane.branch(plain, {lane.identity().serial, position}, grid_, tick_);
    return next;
}

bool Ensemble::isRunning() const {
    if (std::ranges::any_of(lanes_, [](const Lane& lane) { return !lane.failure(); }))
        return true;
    std::vector<double> state(batches_ ? batches_->system().setup().initial.size() : 0);
    for (std::size_t member = 0; member < batched_.size(); ++member) {
        batches_->read(member, state);
        if (allFinite(state))
            return true;
    }
    return false;
}

void Ensemble::readStates(std::span<double> states, std::size_t width) const {
    for (const Lane& lane : lanes_)
        lane.readState(states.subspan(lane.identity().serial * width, width));
    for (std::size_t member = 0; member < batched_.size(); ++member) {
        const std::span<double> state = states.subspan(batched_[member] * width, width);
        batches_->read(member, state);
        if (!allFinite(state))
            std::ranges::fill(state, NAN);
    }
}

} // namespace oscilla

#include "core/simulation/run/simulation.h"

#include "core/base/overloaded.h"
#include "core/expr/parser.h"
#include "core/simulation/events/start.h"

#include <algorithm>
#include <utility>

namespace oscilla {
namespace {

bool isRunningMethod(const Lane& lane) {
    return lane.identity().role == LaneRole::Method && !lane.failure();
}

RowSink sinkOfStarts(const RowSink& sink) {
    if (!sink.takeStart)
        return {};
    return {sink.takeStart, 1, [&sink](const Lane& lane, const Occurrence*, std::span<const double> row) {
                sink.takeStart(lane, row);
            }};
}

} // namespace

Simulation::Simulation(const Setup& setup, double end) : Simulation(setup, ModelSystem(setup), end) {}

Simulation::Simulation(const Setup& setup, const ModelSystem& system, double end, std::size_t mostTraced)
    : setup_(setup), grid_{setup.dt, end} {
    validate(setup.lanes);
    validateStep(setup.dt);
    if (!setup.model->reactions.empty())
        startOf(system);
    for (std::size_t position = 0; position < setup.lanes.size(); ++position)
        lanes_.emplace_back(setup, Lane::Identity{nextSerial_++, position}, system, grid_);
    matchGhosts(Lane(leader()));
    if (!setup.starts.empty())
        addStarts(system, mostTraced);
}

void Simulation::addStarts(const ModelSystem& system, std::size_t mostTraced) {
    starts_ = std::make_shared<const StartList>(possibleStarts(setup_, system));
    for (std::size_t position = 0; position < setup_.lanes.size(); ++position)
        ensembles_.emplace_back(setup_, *starts_, position, system, grid_,
                                starts_->sample(position == 0 ? mostTraced : 0));
}

void Simulation::dropStarts() {
    starts_.reset();
    ensembles_.clear();
}

std::vector<double> Simulation::startStates(std::size_t lane) const {
    const std::size_t width = setup_.initial.size();
    std::vector<double> states(starts_->size() * width);
    lanes_[lane].readState(std::span(states).first(width));
    ensembles_[lane].readStates(states, width);
    return states;
}

std::int64_t Simulation::surveySpacing() const {
    const auto isSurveyed = [](const StartGroup& group) {
        return group.kind == StartGroup::Kind::Twins || group.kind == StartGroup::Kind::Blob;
    };
    if (!starts_ || std::ranges::none_of(setup_.starts, isSurveyed))
        return 0;
    return std::llround(
        std::clamp(std::ceil(setup_.until / setup_.dt / surveysPerDuration - 1e-9), 1.0, 0x1p50));
}

void Simulation::emitRows(const RowSink& sink) {
    for (Lane& lane : lanes_)
        if (!lane.failure() || tick_ == 0)
            lane.emitRow(sink);
    if (starts_)
        ensembles_.front().emitRows(sinkOfStarts(sink));
    if (sink.survey && surveySpacing() > 0)
        sink.survey(*this);
}

void Simulation::advance(std::int64_t ticks, const RowSink& sink) {
    const std::int64_t spacing = sink.survey ? surveySpacing() : 0;
    if (spacing == 0)
        return advanceLanes(ticks, sink);
    while (ticks > 0 && !isOver()) {
        const std::int64_t portion = std::min(ticks, spacing - tick_ % spacing);
        advanceLanes(portion, sink);
        ticks -= portion;
        if (tick_ % spacing == 0)
            sink.survey(*this);
    }
}

void Simulation::advanceLanes(std::int64_t ticks, const RowSink& sink) {
    if (isOver())
        return;
    const std::int64_t start = tick_;
    tick_ += std::min(ticks, ticksUntil(grid_.end));
    // Lanes are independent between commands, so each takes all its steps in one go.
    const auto methods = std::span(lanes_).first(setup_.lanes.size());
    for (Lane& lane : methods)
        lane.advanceTo(grid_, tick_, sink);
    for (Ensemble& ensemble : ensembles_)
        ensemble.advanceTo(grid_, tick_, sinkOfStarts(sink));
    if (!starts_ && std::ranges::none_of(methods, isRunningMethod)) {
        const Lane& last = *std::ranges::max_element(methods, {}, &Lane::time);
        const std::int64_t reached = grid_.tickAt(last.time());
        // A run that an event has ended between two ticks needs the second, to be played again to there.
        const bool isBetween = !last.failure()->isFault() && grid_.timeAt(reached) < last.time();
        tick_ = std::max(start, reached + isBetween);
    }
    for (Lane& ghost : std::span(lanes_).subspan(methods.size()))
        ghost.advanceTo(grid_, tick_, sink);
}

bool Simulation::isOver() const {
    return time() >= grid_.end || (std::ranges::none_of(lanes_, isRunningMethod) &&
                                   std::ranges::none_of(ensembles_, &Ensemble::isRunning));
}

void Simulation::apply(const Command& command) {
    Setup next = setup_;
    applyTo(next, command);
    if (next.model != setup_.model)
        throw InputError("a parameter that shapes the model can't change during a run");
    const Setup before = std::exchange(setup_, std::move(next));

    const auto everyLane = [&](auto edit, const auto& argument) {
        for (Lane& lane : lanes_)
            (lane.*edit)(argument);
    };
    // A hand moves the setup's own start alone, or it would gather all starts in one place.
    const auto updateAll = [&] {
        everyLane(&Lane::update, setup_);
        for (Ensemble& ensemble : ensembles_)
            ensemble.update(setup_);
    };
    std::visit(Overloaded{
                   [&](const SetValue& set) {
                       const bool plain = set.name.find('.') == std::string::npos;
                       if (const auto state = indexOf(setup_.model->states, plain ? plainName(set.name) : ""))
                           everyLane(&Lane::setStates, std::array{StateValue{*state, set.value}});
                       else
                           updateAll();
                   },
                   [&](const SetSignal&) { updateAll(); },
                   [&](const SetController&) { updateAll(); },
                   [&](const SetLanes&) { replaceLanes(before.lanes); },
                   [&](const SetStep& set) {
                       grid_ = grid_.withStep(set.dt, tick_);
                       everyLane(&Lane::followStep, grid_);
                       for (Ensemble& ensemble : ensembles_)
                           ensemble.followStep(grid_);
                   },
                   [](const SetDuration&) {},
                   [&](const SetTrueSolution&) {
                       dropGhost(LaneRole::TrueSolution);
                       everyLane(&Lane::update, setup_);
                       matchGhosts(Lane(leader()));
                   },
                   [&](const SetLinearisation&) {
                       dropGhost(LaneRole::Linearisation);
                       matchGhosts(Lane(leader()));
                   },
                   [&](const SetStates& set) { everyLane(&Lane::setStates, set.values); },
                   [&](const Shove& shove) { everyLane(&Lane::shove, shove.changes); },
                   [&](const Pull& pull) { everyLane(&Lane::pull, pull.targets); },
               },
               command);
}

const Lane& Simulation::leader() const {
    const auto running = std::ranges::find_if(lanes_, isRunningMethod);
    return running == lanes_.end() ? lanes_.front() : *running;
}

void Simulation::replaceLanes(const std::vector<LaneSpec>& before) {
    const Lane source = leader();
    std::vector<Lane> lanes;
    for (std::size_t position = 0; position < setup_.lanes.size(); ++position) {
        // The first lane keeps its history through a switch; the others only while they keep their method.
        const bool goesOn = position < before.size() && !lanes_[position].failure() &&
                            (position == 0 || before[position].method == setup_.lanes[position].method);
        const std::uint64_t serial = goesOn ? lanes_[position].identity().serial : nextSerial_++;
        lanes.push_back(source.branch(setup_, {serial, position}, grid_, tick_));
    }
    for (const Lane& ghost : std::span(lanes_).subspan(before.size()))
        lanes.push_back(source.branch(setup_, ghost.identity(), grid_, tick_));
    lanes_ = std::move(lanes);

    std::vector<Ensemble> ensembles;
    for (std::size_t position = 0; starts_ && position < setup_.lanes.size(); ++position)
        ensembles.push_back(ensembles_[source.identity().position].branch(setup_, position));
    ensembles_ = std::move(ensembles);
}

void Simulation::matchGhosts(const Lane& source) {
    const auto roleOf = [](const Lane& lane) { return lane.identity().role; };
    for (const auto& [role, wanted] : {std::pair(LaneRole::TrueSolution, setup_.trueSolution),
                                       std::pair(LaneRole::Linearisation, setup_.linearisation.has_value())})
        if (wanted && std::ranges::count(lanes_, role, roleOf) == 0)
            lanes_.insert(std::ranges::upper_bound(lanes_, role, {}, roleOf),
                          source.branch(setup_, {nextSerial_++, 0, role}, grid_, tick_));
}

void Simulation::dropGhost(LaneRole role) {
    std::erase_if(lanes_, [role](const Lane& lane) { return lane.identity().role == role; });
}

} // namespace oscilla

#include "core/simulation/starts/start_batches.h"

#include "core/base/interruption.h"
#include "core/integrators/fixed_step.h"
#include "core/simulation/compile/step_graph.h"

#include <algorithm>
#include <utility>

namespace oscilla {
namespace {

/// Beyond this many operations a step, the registers leave the cache and single runs are as fast.
constexpr std::size_t largestStepOfStarts = 50'000;

BatchEvaluator stepOfStarts(const DrivenModel& driven, const Tableau& tableau) {
    Graph graph = driven.graph;
    std::vector<Expr> next = explicitStep(graph, driven.rates, Graph::zero, tableau);
    next.pop_back();
    return {graph, next};
}

} // namespace

bool StartBatches::suit(const ModelSystem& system, const LaneSpec& lane) {
    const Method& method = methodNamed(lane.method);
    const DrivenModel& driven = system.driven();
    return method.family == Family::Explicit && !lane.dt && driven.modes.empty() && driven.guards.empty() &&
           driven.clocks.empty() && driven.blockStarts.empty() &&
           explicitStepSize(driven.graph, driven.rates, *method.tableau) <= largestStepOfStarts;
}

StartBatches::StartBatches(const ModelSystem& system, const LaneSpec& lane)
    : system_(system), tableau_(methodNamed(lane.method).tableau),
      step_(stepOfStarts(system.driven(), *tableau_)), width_(system.driven().rates.size()) {
    load(system, lane);
}

void StartBatches::load(const ModelSystem& system, const LaneSpec& lane) {
    const Tableau* tableau = methodNamed(lane.method).tableau;
    if (std::exchange(tableau_, tableau) != tableau || &system.driven() != &system_.driven())
        step_ = stepOfStarts(system.driven(), *tableau);
    system_ = system;
    std::vector<Batch> parameters;
    for (const double value : system.slotValues())
        std::ranges::fill(parameters.emplace_back().lanes, value);
    step_.setParameters(parameters);
}

void StartBatches::add(std::span<const double> state) {
    const std::size_t place = size_++ % batchWidth;
    if (place == 0)
        states_.resize(states_.size() + width_);
    for (std::size_t i = 0; i < width_; ++i) // The places still free repeat this one.
        std::ranges::fill(std::span(states_[states_.size() - width_ + i].lanes).subspan(place), state[i]);
}

void StartBatches::advance(const TimeGrid& grid, std::int64_t fromTick, std::int64_t toTick) {
    const bool jumpsAtSamples = system_.outline().jumpsAtSamples;
    for (std::size_t first = 0; first < states_.size(); first += width_) {
        const std::span<Batch> batch = std::span(states_).subspan(first, width_);
        for (std::int64_t tick = fromTick; tick < toTick; ++tick) {
            const Stride stride = strideAsRead(grid.strideFrom(tick), jumpsAtSamples);
            step_.evaluate(stride.from, batch, std::array{stride.to, stride.step}, batch);
            if (tick % 256 == 0)
                checkInterruption();
        }
    }
}

void StartBatches::read(std::size_t member, std::span<double> state) const {
    for (std::size_t i = 0; i < width_; ++i)
        state[i] = states_[member / batchWidth * width_ + i].lanes[member % batchWidth];
}

} // namespace oscilla

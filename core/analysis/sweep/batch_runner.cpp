#include "core/analysis/sweep/batch_runner.h"

#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/tally.h"
#include "core/analysis/sweep/tangent.h"
#include "core/expr/calculus.h"
#include "core/integrators/catalogue.h"
#include "core/simulation/compile/step_graph.h"
#include "core/simulation/run/time_grid.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace oscilla {
namespace {

constexpr std::size_t fewestBatchedPoints = 8;
/// Beyond this many operations a step, the registers leave the cache and single runs are as fast.
constexpr std::size_t largestBatchedStep = 50'000;
constexpr std::int64_t stepsBetweenChecks = 16;

/// Fills one lane of each batch.
void setLane(std::vector<Batch>& batches, std::size_t lane, std::span<const double> values) {
    batches.resize(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        batches[i].lanes[lane] = values[i];
}

} // namespace

bool suitsBatches(const Setup& setup, const SweepPlan& plan) {
    const Method& method = methodNamed(setup.lanes.front().method);
    if (method.family != Family::Explicit || plan.direction != Direction::None ||
        plan.pointCount() < fewestBatchedPoints || variesShape(setup, plan))
        return false;
    const SweepEquations equations(setup, plan);
    return !equations.observes(equations.errorIndex()) &&
           explicitStepSize(equations.driven.graph, equations.driven.rates, *method.tableau) <=
               largestBatchedStep;
}

BatchRunner::BatchRunner(const Setup& setup, const SweepPlan& plan)
    : plan_(plan), equations_(setup, plan), stepper_(equations_.driven.graph, stepRoots(setup)),
      prober_(equations_.driven.graph, equations_.probes),
      disturbance_(equations_.integratedCount - equations_.stateCount) {}

std::vector<Expr> BatchRunner::stepRoots(const Setup& setup) {
    DrivenModel& driven = equations_.driven;
    Graph& graph = driven.graph;
    std::vector<Expr> rates = driven.rates;
    if (equations_.hasDisturbance()) {
        const auto disturbanceIn = [&](Expr variable) {
            const Node node = graph[variable];
            return node.op == Op::State ? graph.state(equations_.stateCount + node.index) : Graph::zero;
        };
        std::ranges::copy(derivativesAlong(graph, driven.rates, disturbanceIn), std::back_inserter(rates));
    }
    const bool withWork = equations_.observes(equations_.workIndex());
    StepExprs step = explicitStep(graph, rates, withWork ? driven.energy->power : Graph::zero,
                                  *methodNamed(setup.lanes.front().method).tableau);
    if (withWork)
        step.state.push_back(graph.add(graph.state(equations_.workIndex()), step.work));
    return step.state;
}

std::vector<double> BatchRunner::load(std::span<const Setup> setups) {
    std::vector<Batch> parameters;
    std::vector<double> periods;
    for (std::size_t lane = 0; lane < batchWidth; ++lane) {
        const Setup& setup = setups[lane % setups.size()]; // Spare lanes repeat a run.
        const std::vector<double> values = slotValues(setup);
        setLane(parameters, lane, values);
        setLane(state_, lane, equations_.extended(initialState(setup)));
        if (lane < setups.size())
            periods.push_back(equations_.period(values));
    }
    stepper_.setParameters(parameters);
    prober_.setParameters(parameters);
    return periods;
}

std::vector<PointResult> BatchRunner::run(std::span<const Setup> setups, const Progress& progress) {
    const std::vector<double> periods = load(setups);
    const auto runs = std::views::iota(std::size_t{0}, setups.size());
    std::vector<Batch> probed(equations_.probes.size());
    std::vector<const double*> probes;
    for (const Batch& batch : probed)
        probes.push_back(batch.lanes);
    const TimeGrid grid{leadingStep(setups.front()), setups.front().until};
    Tally tally(plan_, grid.dt, probes, periods);
    std::vector<Growth> growths(setups.size());

    const auto observe = [&](double time) {
        if (!tally.wants(time))
            return;
        if (tally.isSettled(time) && !growths.front().hasBegun())
            for (const std::size_t run : runs)
                growths[run].begin(time, disturbanceOf(run));
        prober_.evaluate(time, state_, {}, probed);
        tally.take(time);
    };

    observe(0);
    const std::int64_t lastTick = grid.tickAt(grid.end);
    for (std::int64_t tick = 0; tick < lastTick; ++tick) {
        const Stride stride = grid.strideFrom(tick);
        stepper_.evaluate(stride.from, state_, std::array{stride.to, stride.step}, state_);
        observe(stride.to);
        if (tick % stepsBetweenChecks != 0)
            continue;
        progress.update(stride.to / grid.end);
        if (std::ranges::all_of(runs, [&](std::size_t run) { return hasBlownUp(run); }))
            break;
        if (equations_.hasDisturbance())
            for (const std::size_t run : runs)
                if (growths[run].rescale(disturbanceOf(run)))
                    storeDisturbance(run);
    }

    std::vector<PointResult> results;
    for (const std::size_t run : runs)
        results.push_back(
            tally.finish(run, hasBlownUp(run), growths[run].rate(grid.end, disturbanceOf(run))));
    return results;
}

/// A step adds to each state, so one that is not finite stays so.
bool BatchRunner::hasBlownUp(std::size_t run) const {
    return !std::ranges::all_of(std::span(state_).first(equations_.stateCount),
                                [run](const Batch& batch) { return std::isfinite(batch.lanes[run]); });
}

std::span<double> BatchRunner::disturbanceOf(std::size_t run) {
    for (std::size_t i = 0; i < disturbance_.size(); ++i)
        disturbance_[i] = state_[equations_.stateCount + i].lanes[run];
    return disturbance_;
}

void BatchRunner::storeDisturbance(std::size_t run) {
    for (std::size_t i = 0; i < disturbance_.size(); ++i)
        state_[equations_.stateCount + i].lanes[run] = disturbance_[i];
}

} // namespace oscilla

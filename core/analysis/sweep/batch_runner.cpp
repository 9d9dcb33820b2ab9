#include "core/analysis/sweep/batch_runner.h"

#include "core/analysis/sweep/growth.h"
#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/sweep_equations.h"
#include "core/expr/calculus.h"
#include "core/integrators/fixed_step.h"
#include "core/simulation/compile/guard_paces.h"
#include "core/simulation/compile/observables.h"
#include "core/simulation/compile/step_graph.h"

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

/// From a point to the next. The work is integrated only if it is observed.
BatchEvaluator batchedStep(DrivenModel driven, const Method& method) {
    Graph& graph = driven.graph;
    const Expr power = observes(driven, Tracked::Work) ? driven.energy->power : Graph::zero;
    std::vector<Expr> next = explicitStep(graph, driven.rates, power, *method.tableau);
    next.back() = graph.add(graph.state(driven.rates.size()), next.back());
    return {graph, next};
}

BatchEvaluator batchedProbes(DrivenModel driven) {
    std::vector<Expr> roots = driven.probes;
    std::ranges::copy(guardReadings(driven, driven.guards), std::back_inserter(roots));
    roots.resize(driven.probes.size() + 3 * driven.guards.size(), Graph::zero);
    const std::pair workInPoint(tracked(driven, Tracked::Work), driven.graph.state(driven.rates.size()));
    roots = substitute(driven.graph, roots, {&workInPoint, 1});
    return {driven.graph, roots};
}

} // namespace

bool suitsBatches(const Setup& setup, const SweepPlan& plan) {
    const Method& method = methodNamed(setup.lanes.front().method);
    if (method.family != Family::Explicit || plan.direction != Direction::None ||
        plan.pointCount() < fewestBatchedPoints || variesShape(setup, plan) ||
        !setup.model->reactions.empty() || !setup.model->events.empty())
        return false;
    // A PID's shape changes where one of its numbers is 0.
    if (std::ranges::any_of(plan.axes, [](const SweepAxis& axis) { return axis.name.starts_with("loop."); }))
        return false;
    const DrivenModel driven = drive(instrumented(setup, plan));
    const std::size_t copies = plan.has(Measure::Kind::Lyapunov) ? 3 : 1; // A disturbance costs about double.
    return !observes(driven, Tracked::EnergyError) && drive(setup).clocks.empty() &&
           explicitStepSize(driven.graph, driven.rates, *method.tableau) <= copies * largestBatchedStep;
}

BatchRunner::BatchRunner(const Setup& setup, const SweepPlan& plan)
    : plan_(plan), system_(instrumented(setup, plan)),
      stepper_(batchedStep(system_.driven(), methodNamed(setup.lanes.front().method))),
      prober_(batchedProbes(system_.driven())),
      probed_(system_.driven().probes.size() + 3 * system_.driven().guards.size()) {}

void BatchRunner::load(std::span<const Setup> setups) {
    std::vector<Batch> parameters;
    singles_.clear();
    for (const Setup& setup : setups) {
        loadPoint(system_, setup, plan_);
        singles_.push_back(runOf(system_, setup.lanes.front()));
    }
    for (std::size_t lane = 0; lane < batchWidth; ++lane) {
        const Run& single = singles_[lane % singles_.size()]; // Spare lanes repeat a run.
        setLane(parameters, lane, single.system().slotValues());
        setLane(points_, lane, single.point());
    }
    earlierPoints_ = points_;
    stepper_.setParameters(parameters);
    prober_.setParameters(parameters);
}

std::vector<PointResult> BatchRunner::run(std::span<const Setup> setups, const Progress& progress) {
    load(setups);
    const auto runs = std::views::iota(std::size_t{0}, setups.size());
    std::vector<const double*> probes;
    for (const Batch& batch : probed_)
        probes.push_back(batch.lanes);
    RunSummaries summaries(plan_, singles_, probes);
    const TimeGrid grid = singles_.front().grid();
    const bool disturbed = plan_.has(Measure::Kind::Lyapunov);
    const bool jumpsAtSamples = system_.outline().jumpsAtSamples;
    std::vector<Growth> growths(setups.size());

    const std::int64_t firstWatched = grid.tickAt(plan_.settle) - 1;
    for (std::int64_t tick = 0, lastTick = grid.tickAt(grid.end);; ++tick) {
        const Stride stride = grid.strideFrom(tick);
        if (tick >= firstWatched) {
            prober_.evaluate(stride.from, points_, {}, probed_);
            if (plan_.section && tick > std::max<std::int64_t>(firstWatched, 0))
                sampleSection(tick - 1, summaries);
            if (!system_.driven().guards.empty())
                std::copy_n(probed_.end() - 3, 3, earlierGuard_.begin());
            if (summaries.take(stride.from) && disturbed && !growths.front().hasBegun())
                for (const std::size_t run : runs)
                    growths[run].begin(stride.from, pointOf(points_, run));
        }
        if (tick == lastTick)
            break;
        points_.swap(earlierPoints_);
        const Stride read = strideAsRead(stride, jumpsAtSamples);
        stepper_.evaluate(read.from, earlierPoints_, std::array{read.to, read.step}, points_);
        if (tick % stepsBetweenChecks != 0)
            continue;
        progress.update(stride.to / grid.end);
        if (std::ranges::all_of(runs, [&](std::size_t run) { return hasBlownUp(run); }))
            break;
        for (const std::size_t run : runs)
            if (disturbed && growths[run].rescale(pointOf(points_, run)))
                setLane(points_, run, point_);
    }

    std::vector<PointResult> results;
    for (const std::size_t run : runs)
        results.push_back(
            summaries.finish(run, hasBlownUp(run), growths[run].rate(grid.end, pointOf(points_, run))));
    return results;
}

void BatchRunner::sampleSection(std::int64_t tick, RunSummaries& summaries) {
    const Stride stride = singles_.front().grid().strideFrom(tick);
    for (std::size_t run = 0; run < singles_.size(); ++run) {
        Run& single = singles_[run];
        if (plan_.section->kind == SweepSection::Kind::Strobe) {
            if (single.nextClock() > stride.to + TimeGrid::sliver * stride.step)
                continue;
        } else if (!mayCross(run, stride.step)) {
            continue;
        }
        SectionSampler sampler(summaries, run);
        single.restartAt(tick, pointOf(earlierPoints_, run));
        single.advanceTo(tick + 1, &sampler);
    }
}

/// Values and slopes tell that only for a step that is short beside the guard's pace.
bool BatchRunner::mayCross(std::size_t run, double step) const {
    const auto readingOf = [run](const Batch* guard) {
        return GuardReading{guard[0].lanes[run], guard[1].lanes[run]};
    };
    const Batch* later = &probed_[probed_.size() - 3];
    const GuardReading first = readingOf(earlierGuard_.data());
    return std::max(earlierGuard_[2].lanes[run], later[2].lanes[run]) * step > 1 ||
           mayChangeSide(first.value > 0, first, readingOf(later), step);
}

/// A step adds to each state, so one that is not finite stays so.
bool BatchRunner::hasBlownUp(std::size_t run) const {
    return !std::ranges::all_of(std::span(points_).first(singles_[run].modelStates().size()),
                                [run](const Batch& batch) { return std::isfinite(batch.lanes[run]); });
}

std::span<double> BatchRunner::pointOf(const std::vector<Batch>& points, std::size_t run) {
    point_.clear();
    for (const Batch& batch : points)
        point_.push_back(batch.lanes[run]);
    return point_;
}

} // namespace oscilla

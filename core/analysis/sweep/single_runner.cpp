#include "core/analysis/sweep/single_runner.h"

#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/tally.h"
#include "core/analysis/sweep/tangent.h"
#include "core/simulation/compile/fused_step.h"
#include "core/simulation/run/ledger.h"
#include "core/simulation/run/time_grid.h"

#include <utility>

namespace oscilla {

SingleRunner::SingleRunner(const Setup& setup, const SweepPlan& plan)
    : plan_(plan), system_(setup), equations_(setup, plan),
      prober_(equations_.driven.graph, equations_.probes) {}

void SingleRunner::load(const Setup& setup) {
    if (system_.update(setup)) {
        equations_ = SweepEquations(setup, plan_);
        prober_ = Evaluator(equations_.driven.graph, equations_.probes);
    }
    const std::vector<double> values = slotValues(setup);
    prober_.setParameters(values);
    period_ = equations_.period(values);
}

PointResult SingleRunner::run(const Setup& setup, std::vector<double>& carried, const Progress& progress) {
    load(setup);
    std::vector<double> start = std::exchange(carried, {});
    std::vector<double> whole = equations_.extended(start.empty() ? initialState(setup) : start);
    const auto integrated = std::span(whole).first(equations_.integratedCount);
    const auto state = integrated.first(equations_.stateCount);
    const auto disturbance = integrated.subspan(state.size());

    const LaneSpec& lane = setup.lanes.front();
    const Method& method = methodNamed(lane.method);
    std::optional<TangentSystem> tangent;
    System& system = disturbance.empty() ? static_cast<System&>(system_) : tangent.emplace(system_);
    if (const Verdict verdict = verdictFor(method, system); verdict.kind == Verdict::Kind::Unavailable)
        throw InputError({"‹integrator›"}, lane.method + " can't run this model: " + verdict.reason);
    const auto integrator = tangent ? makeIntegrator(method, lane.options, system)
                                    : makeFastIntegrator(method, lane.options, system_);

    std::vector<double> probed(equations_.probes.size());
    std::vector<const double*> probes;
    for (const double& value : probed)
        probes.push_back(&value);
    const TimeGrid grid{leadingStep(setup), setup.until};
    Tally tally(plan_, grid.dt, probes, std::span(&period_, 1));
    Ledger ledger;
    ledger.open(system_, 0, state);
    const bool observesError = equations_.observes(equations_.errorIndex());
    Growth growth;

    const auto observe = [&](double time) {
        ledger.noteWork();
        if (observesError)
            whole[equations_.errorIndex()] = ledger.read(system_.observe(time, state)).error;
        if (tangent && tally.isSettled(time) && !growth.hasBegun())
            growth.begin(time, disturbance);
        if (tally.wants(time)) {
            whole[equations_.workIndex()] = ledger.work();
            prober_.evaluate(time, whole, {}, probed);
            tally.take(time);
        }
    };
    // Steps to the end of a grid. Returns false at a blow-up.
    const auto follow = [&](const TimeGrid& path, auto afterStep) {
        const std::int64_t lastTick = path.tickAt(path.end);
        for (std::int64_t tick = 0; tick < lastTick; ++tick) {
            const Stride stride = path.strideFrom(tick);
            if (integrator->advance(system, stride, integrated, ledger.work()))
                return false;
            if (tangent && growth.rescale(disturbance))
                integrator->restart();
            afterStep(stride.to);
            if (tick % 64 == 0)
                progress.update(std::min(1.0, stride.to / grid.end));
        }
        return true;
    };

    observe(0);
    const bool finite = follow(grid, observe);
    PointResult result = tally.finish(0, !finite, growth.rate(grid.end, disturbance));
    result.start = std::move(start);

    // The next run starts at t = 0, so this one goes on to the same phase of the drive: a jolt could throw
    // the motion off its branch.
    if (finite && plan_.direction != Direction::None) {
        const double handOver = period_ <= grid.end ? std::ceil(grid.end / period_) * period_ : 0;
        integrator->restart();
        if (handOver <= grid.end || follow({grid.dt, handOver, grid.end}, [](double) {}))
            carried.assign(state.begin(), state.end());
    }
    return result;
}

} // namespace oscilla

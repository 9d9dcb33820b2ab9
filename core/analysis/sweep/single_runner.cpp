#include "core/analysis/sweep/single_runner.h"

#include "core/analysis/sweep/growth.h"
#include "core/analysis/sweep/run_summaries.h"
#include "core/base/number_text.h"
#include "core/linalg/matrix_parts.h"

#include <utility>

namespace oscilla {
namespace {

class PointObserver final : public SectionSampler {
public:
    PointObserver(const SweepPlan& plan, RunSummaries& summaries, std::span<double> probed)
        : SectionSampler(summaries, 0), summaries_(summaries), probed_(probed),
          disturbed_(plan.has(Measure::Kind::Lyapunov)) {}

    void atRow(Run& run) override {
        if (disturbed_) {
            point_.assign(run.point().begin(), run.point().end());
            if (run.tick() > 0 && !run.failure() && growth.rescale(point_))
                run.restartAt(run.tick(), point_);
            if (summaries_.isSettled(run.time()) && !growth.hasBegun())
                growth.begin(run.time(), point_);
        }
        if (summaries_.isSettled(run.time())) {
            std::ranges::copy(run.probes(), probed_.begin());
            summaries_.take(run.time());
        }
    }

    Growth growth;

private:
    RunSummaries& summaries_;
    std::span<double> probed_;
    bool disturbed_;
    std::vector<double> point_;
};

/// Other runs fail while they are still of an ordinary size: they chatter, or leave the equations' domain.
bool hasBlownUp(const Run& run) {
    return run.failure()->kind == Failure::Kind::StepUnderflow ||
           !(largestMagnitude(run.modelStates()) < 1e9);
}

} // namespace

SingleRunner::SingleRunner(const Setup& setup, const SweepPlan& plan)
    : plan_(plan), system_(instrumented(setup, plan)) {}

PointResult SingleRunner::run(const Setup& setup, std::vector<double>& carried, const Run::Budget& budget) {
    const double period = loadPoint(system_, setup, plan_);
    const LaneSpec& lane = setup.lanes.front();
    if (const Verdict verdict = verdictFor(methodNamed(lane.method), system_);
        verdict.kind == Verdict::Kind::Unavailable)
        throw InputError({"‹integrator›"}, lane.method + " can't run this model: " + verdict.reason);
    Run run = runOf(system_, lane, budget, carried);
    const TimeGrid grid = run.grid();
    std::vector<double> probed(system_.driven().probes.size());
    std::vector<const double*> probes;
    for (const double& value : probed)
        probes.push_back(&value);
    RunSummaries summaries(plan_, {&run, 1}, probes);
    PointObserver observer(plan_, summaries, probed);
    observer.atRow(run);
    const bool finite = run.advanceToEnd(&observer);
    const bool hasFailed = !finite && run.failure()->isFault();
    PointResult result = summaries.finish(0, hasFailed, observer.growth.rate(run.time(), run.point()));
    result.start = std::exchange(carried, {});
    if (const auto& failure = run.failure(); hasFailed && !hasBlownUp(run))
        result.obstacle = "stopped at t = " + roundedText(failure->time) + ": " + failure->cause;

    // The next run starts at t = 0, so this one goes on to the same phase of the drive: a jolt could throw
    // the motion off its branch.
    if (finite && plan_.direction != Direction::None) {
        if (const double handOver = period <= grid.end ? std::ceil(grid.end / period) * period : 0;
            handOver > grid.end) {
            run.regrid({grid.dt, handOver, grid.end}, 0);
            run.restartAt(0, std::vector(run.point().begin(), run.point().end()));
            run.advanceToEnd();
        }
        if (!run.failure())
            carried.assign(run.modelStates().begin(), run.modelStates().end());
    }
    return result;
}

} // namespace oscilla

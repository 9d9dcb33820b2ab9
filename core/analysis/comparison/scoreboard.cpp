#include "core/analysis/comparison/scoreboard.h"

#include "core/base/platform.h"
#include "core/simulation/run/run.h"

namespace oscilla {
namespace {

void measureErrors(LaneScore& score, Experiment experiment, std::size_t lane, const Progress& progress) {
    const bool hasEnergy = experiment.setup.model->energy.has_value();
    const std::size_t energyError = Columns(*experiment.setup.model).energyError();
    const auto keepLargest = [](double& largest, double value) {
        if (std::isnan(value) || value > largest)
            largest = value;
    };
    experiment.setup.trueSolution = true;
    double reached = 0;
    score.outcome = replayRows(experiment, {.lane = lane, .progress = progress}, [&](const Row& row) {
        reached = row.values[0];
        keepLargest(score.stateError, row.values[row.values.size() - Columns::stateErrorFromEnd]);
        keepLargest(score.energyError, hasEnergy ? row.values[energyError] : std::nan(""));
    })[0];
    if (score.outcome.failure && reached == 0)
        score.stateError = score.energyError = std::nan("");
}

/// With no rows made, and no true solution beside it.
double secondsOfStepping(const ModelSystem& system, const LaneSpec& lane, const Progress& progress) {
    Run run = runOf(system, lane, {.progress = progress});
    run.compileAhead();
    const double started = platform::threadSeconds();
    run.advanceToEnd();
    return platform::threadSeconds() - started;
}

double stepOf(const LaneScore& score, const Setup& setup) {
    const LaneOutcome& outcome = score.outcome;
    if (!methodNamed(score.spec.method).adaptive || outcome.statistics.steps == 0)
        return score.spec.dt.value_or(setup.dt);
    return (outcome.failure ? outcome.failure->time : setup.until) /
           static_cast<double>(outcome.statistics.steps);
}

} // namespace

Scoreboard scoreLanes(const Setup& setup, const Progress& progress) {
    Experiment experiment{setup};
    experiment.setup.trueSolution = false;
    const ModelSystem system = checkRunnable(experiment);
    const ModelModes modes = modesOf(setup);
    Scoreboard scoreboard{setup.until,
                          {},
                          modesNotice(modes),
                          system.outline().hasEvents || system.outline().switchesWithState};
    const double share = 1 / static_cast<double>(setup.lanes.size());
    for (const LaneSpec& spec : setup.lanes) {
        const std::size_t lane = scoreboard.lanes.size();
        const double done = share * static_cast<double>(lane);
        LaneScore& score = scoreboard.lanes.emplace_back(LaneScore{spec, laneId(spec, setup.lanes)});
        measureErrors(score, experiment, lane, progress.part(done, done + 0.8 * share));
        score.seconds = secondsOfStepping(system, spec, progress.part(done + 0.8 * share, done + share));
        score.step = stepOf(score, setup);
        score.modes = ModeResponse(methodNamed(spec.method), spec.options).of(modes, score.step);
        std::erase_if(score.modes, [](const ModeDistortion& mode) { return mode.pole.imag() == 0; });
    }
    return scoreboard;
}

} // namespace oscilla

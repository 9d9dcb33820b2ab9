#include "core/simulation/replay.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/integrators/catalogue.h"
#include "core/simulation/events/start.h"
#include "core/simulation/live/recorder.h"
#include "core/simulation/run/playback.h"

namespace oscilla {
namespace {

constexpr double mostRows = 1e12;
constexpr std::size_t mostTracedInAFigure = 200;

/// Plays up to `time` in portions short enough for a cancel to be prompt.
void playUntil(Playback& playback, const Experiment& experiment, double time, const RowSink& sink,
               const Playback::EditHook& done, const Progress& progress) {
    const auto portion =
        static_cast<std::int64_t>(1 + 20'000 / roughStartCount(experiment.setup) /
                                          static_cast<double>(experiment.setup.initial.size()));
    while (playback.advance(experiment.edits, portion, time, sink, done))
        progress.update(playback.simulation.time() / experiment.endTime());
}

/// The part of an experiment that decides one lane's rows, and that lane's position in it. Ghosts decide
/// nothing, and other lanes only where a change of lanes makes this one go on from theirs.
std::pair<Experiment, std::size_t> partFor(Experiment experiment, std::size_t lane) {
    experiment.setup.linearisation.reset();
    std::erase_if(experiment.edits,
                  [](const Edit& edit) { return std::holds_alternative<SetLinearisation>(edit.command); });
    if (std::ranges::any_of(experiment.edits,
                            [](const Edit& edit) { return std::holds_alternative<SetLanes>(edit.command); }))
        return {std::move(experiment), lane};
    experiment.setup.lanes = {LaneSpec(experiment.setup.lanes[lane])};
    return {std::move(experiment), 0};
}

bool movesStates(const Command& command, const Model& model) {
    const auto* set = std::get_if<SetValue>(&command);
    return std::holds_alternative<SetStates>(command) || std::holds_alternative<Shove>(command) ||
           std::holds_alternative<Pull>(command) ||
           (set && set->name.find('.') == std::string::npos && indexOf(model.states, plainName(set->name)));
}

/// The experiment of one start alone. A hand moves only the setup's own.
Experiment fromStart(Experiment experiment, const StartList& list, std::size_t start) {
    experiment.setup = list.alone(std::move(experiment.setup), start);
    if (start > 0)
        std::erase_if(experiment.edits,
                      [&](const Edit& edit) { return movesStates(edit.command, *experiment.setup.model); });
    return experiment;
}

LaneOutcome replayLane(const Experiment& whole, const ModelSystem& system, std::size_t start,
                       std::size_t lane, const ReplayOptions& options, const Progress& progress,
                       const std::function<void(const Row&)>& take) {
    const auto part = partFor(whole, lane);
    const Experiment& experiment = part.first;
    const bool alone = experiment.setup.lanes != whole.setup.lanes;
    const std::string ownId = alone ? laneId(whole.setup.lanes[lane], whole.setup.lanes) : "";
    const auto isWanted = [&](const Lane& candidate) {
        return candidate.identity().role == LaneRole::Method && candidate.identity().position == part.second;
    };
    RowSink sink{[&](const Lane& source, std::span<const double> values) {
                     if (isWanted(source))
                         take({lane, alone ? ownId : source.id(), values, source.estimate(), start});
                 },
                 options.every};
    if (options.takeEvent)
        sink.takeEvent = [&](const Lane& source, const Occurrence* occurrence,
                             std::span<const double> values) {
            if (occurrence && isWanted(source))
                options.takeEvent({lane, alone ? ownId : source.id(), values, {}, start}, *occurrence);
        };

    Playback playback{Simulation(experiment.setup, system, experiment.endTime())};
    playback.simulation.emitRows(sink);
    playback.applyDue(experiment.edits);
    playUntil(playback, experiment, experiment.endTime(), sink, {}, progress);

    const auto lanes = playback.simulation.lanes();
    const auto found = std::ranges::find_if(lanes, isWanted);
    if (found == lanes.end())
        return {};
    return {alone ? laneLabel(whole.setup.lanes[lane], whole.setup.lanes) : found->label(),
            found->statistics(), found->failure()};
}

} // namespace

std::size_t laneCount(const Experiment& experiment) {
    std::size_t count = experiment.setup.lanes.size();
    for (const Edit& edit : experiment.edits)
        if (const auto* set = std::get_if<SetLanes>(&edit.command))
            count = std::max(count, set->lanes.size());
    return count;
}

ModelSystem checkRunnable(const Experiment& experiment) {
    const Setup& setup = experiment.setup;
    validate(setup.lanes);
    validateStep(setup.dt);
    ModelSystem system(setup);
    if (!setup.model->reactions.empty())
        startOf(system);
    if (!setup.starts.empty())
        possibleStarts(setup, system);
    for (const LaneSpec& lane : setup.lanes) {
        if (const Verdict verdict = verdictFor(methodNamed(lane.method), system);
            verdict.kind == Verdict::Kind::Unavailable)
            throw InputError({setup.model->source.name},
                             "the integrator " + lane.method + " can't run this model: " + verdict.reason);
        if (const double rows = experiment.endTime() / lane.dt.value_or(setup.dt); !(rows <= mostRows))
            throw InputError({"dt"},
                             "the run would take " + roundedText(rows, 2) + " steps, and the limit is " +
                                 roundedText(mostRows),
                             "Choose a longer step or an earlier end.");
    }
    return system;
}

std::vector<LaneOutcome> replayRows(const Experiment& experiment, const ReplayOptions& options,
                                    const std::function<void(const Row&)>& take) {
    ModelSystem system = checkRunnable(experiment);
    const std::size_t count = laneCount(experiment);
    if (options.lane && *options.lane >= count)
        throw InputError("the run has only " + std::to_string(count) + " lanes");
    const StartList list(experiment.setup);
    const bool namesStarts = options.everyStart && !experiment.setup.starts.empty();
    const std::size_t lanes = options.lane ? 1 : count;
    const std::size_t runs = lanes * (namesStarts ? list.size() : 1);
    const auto share = [runs](std::size_t run) {
        return static_cast<double>(run) / static_cast<double>(runs);
    };
    std::vector<LaneOutcome> outcomes;
    for (std::size_t run = 0; run < runs; ++run) {
        const std::size_t start = run / lanes;
        const Experiment alone = fromStart(experiment, list, start);
        system.update(alone.setup);
        options.progress.check();
        outcomes.push_back(replayLane(alone, system, start, options.lane.value_or(run % lanes), options,
                                      options.progress.part(share(run), share(run + 1)), take));
        if (namesStarts)
            outcomes.back().label += " from start " + std::to_string(start + 1);
    }
    return outcomes;
}

void replayFrames(const Experiment& experiment, std::span<const double> times, const Progress& progress,
                  const std::function<void(const Frame&)>& take) {
    const bool isFigure = times.size() == 1;
    Playback playback{Simulation(experiment.setup, checkRunnable(experiment), experiment.endTime(),
                                 isFigure ? mostTracedInAFigure : Simulation::mostTracedLive)};
    Recorder recorder(experiment.setup, experiment.endTime(),
                      isFigure ? Recording::Detail::Figure : Recording::Detail::Live);
    const auto noteEdit = [&](const Edit& edit) { recorder.noteEdit(playback.simulation, edit.command); };
    playback.simulation.emitRows(recorder.sink());
    playback.applyDue(experiment.edits, noteEdit);
    for (const double time : times) {
        progress.check();
        playUntil(playback, experiment, time, recorder.sink(), noteEdit, progress);
        take(recorder.frame(playback.simulation));
    }
}

Frame replayToFrame(const Experiment& experiment, const Progress& progress) {
    Frame last;
    replayFrames(experiment, std::array{experiment.endTime()}, progress,
                 [&](const Frame& frame) { last = frame; });
    return last;
}

void throwOnFailure(std::span<const LaneOutcome> outcomes) {
    std::vector<std::string> messages;
    for (const LaneOutcome& outcome : outcomes)
        if (outcome.failure && outcome.failure->isFault())
            messages.push_back(describeFailure(outcome.label, *outcome.failure));
    if (constexpr std::size_t most = 2 * maxLanes; messages.size() > most) {
        messages[most - 1] = std::to_string(messages.size() - most + 1) + " more runs stopped too";
        messages.resize(most);
    }
    if (!messages.empty())
        throw MathError(joined(messages, "\n"));
}

void throwOnFailure(const Frame& frame) {
    std::vector<LaneOutcome> outcomes;
    for (const LaneFrame& lane : frame.lanes)
        if (lane.role == LaneRole::Method)
            outcomes.push_back({lane.label, lane.statistics, lane.failure});
    throwOnFailure(outcomes);
    if (const std::size_t count = frame.starts ? frame.starts->failureCount() : 0; count > 0)
        throw MathError(std::to_string(count) + " of the further starts failed before the end");
}

} // namespace oscilla

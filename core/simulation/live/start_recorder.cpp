#include "core/simulation/live/start_recorder.h"

#include "core/simulation/starts/start_measures.h"

#include <algorithm>

namespace oscilla {
namespace {

/// So many surveys are kept whole at each end of a run, and as many between them.
constexpr std::ptrdiff_t wholeSurveys = Simulation::surveysPerDuration;

StartsFrame presentStarts(Simulation& simulation) {
    StartsFrame starts{simulation.starts()};
    for (std::size_t lane = 0; lane < simulation.setup().lanes.size(); ++lane)
        starts.states.push_back(simulation.startStates(lane));
    return starts;
}

} // namespace

void StartRecorder::record(const Lane& lane, std::span<const double> row) {
    recordings_.try_emplace(lane.identity().serial, blank_).first->second.append(row);
}

void StartRecorder::survey(Simulation& simulation) {
    history_.push_back(measureStarts(presentStarts(simulation), simulation.time()));
    if (std::ssize(history_) < 3 * wholeSurveys)
        return;
    const auto middle = history_.begin() + wholeSurveys;
    for (std::ptrdiff_t k = 0; k < wholeSurveys / 2; ++k)
        middle[k] = middle[2 * k];
    history_.erase(middle + wholeSurveys / 2, middle + wholeSurveys);
}

void StartRecorder::dropAfter(double time) {
    for (auto& [start, recording] : recordings_)
        recording.dropAfter(time);
    std::erase_if(history_, [time](const StartMeasures& measures) { return measures.time > time; });
}

std::shared_ptr<const StartsFrame> StartRecorder::frame(Simulation& simulation) const {
    if (!simulation.starts())
        return nullptr;
    const auto starts = std::make_shared<StartsFrame>(presentStarts(simulation));
    for (Lane& lane : simulation.tracedStarts()) {
        const auto found = recordings_.find(lane.identity().serial);
        starts->traced.push_back({lane.identity().serial, lane.snapshot()});
        starts->traced.back().lane.recording = found == recordings_.end() ? blank_ : found->second;
    }
    if (!history_.empty()) {
        starts->history.assign(history_.begin(), std::ranges::lower_bound(history_, simulation.time(), {},
                                                                          &StartMeasures::time));
        starts->history.push_back(measureStarts(*starts, simulation.time()));
    }
    return starts;
}

} // namespace oscilla

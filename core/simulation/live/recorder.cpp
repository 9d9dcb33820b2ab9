#include "core/simulation/live/recorder.h"

namespace oscilla {
namespace {

constexpr double bucketsPerChart = 2000;
constexpr std::size_t mostMarks = 400;
constexpr std::size_t mostRecordings = 3 * maxLanes;

std::string_view firstWord(std::string_view text) {
    return text.substr(0, text.find(' '));
}

} // namespace

Recorder::Recorder(const Setup& setup, double shownTime, Recording::Detail detail)
    : model_(setup.model), blank_(*setup.model, shownTime / bucketsPerChart, detail), meter_(setup),
      starts_(blank_), markSpacing_(shownTime / 100) {}

Recording& Recorder::recordingOf(const Lane& lane) {
    return recordings_.try_emplace(lane.identity().serial, blank_).first->second;
}

void Recorder::record(const Lane& lane, std::span<const double> row) {
    Recording& recording = recordingOf(lane);
    if (!lane.estimate().empty())
        recording.keepEstimate(*model_);
    recording.append(row, lane.estimate());
}

RowSink Recorder::sink() {
    return {[this](const Lane& lane, std::span<const double> row) {
                record(lane, meter_.extended(lane.identity().serial, row));
            },
            1,
            [this](const Lane& lane, const Occurrence* occurrence, std::span<const double> row) {
                record(lane, meter_.extended(lane.identity().serial, row, occurrence != nullptr));
                if (occurrence)
                    recordingOf(lane).mark(*occurrence);
            },
            [this](const Lane& lane, std::span<const double> row) { starts_.record(lane, row); },
            [this](Simulation& simulation) { starts_.survey(simulation); }};
}

void Recorder::noteEdit(Simulation& simulation, const Command& command) {
    meter_.follow(simulation.setup());
    if (const auto* pull = std::get_if<Pull>(&command))
        meter_.setPulled(!pull->targets.empty());
    for (const Lane& lane : simulation.lanes()) {
        Lane observed = lane; // A copy: an extra row must not touch the lane, or a replay would differ.
        if (!observed.failure())
            observed.emitRow(sink());
    }
    // Lanes that are gone stay for a while, for scrubbing back.
    for (auto it = recordings_.begin(); it != recordings_.end() && recordings_.size() > mostRecordings;) {
        const auto serialOf = [](const Lane& lane) { return lane.identity().serial; };
        it = std::ranges::count(simulation.lanes(), it->first, serialOf) ? std::next(it)
                                                                         : recordings_.erase(it);
    }

    // The many edits of one drag make few marks.
    EditMark mark{simulation.time(), describe(command, *simulation.setup().model)};
    if (!marks_.empty() && mark.time - marks_.back().time < markSpacing_ &&
        firstWord(mark.description) == firstWord(marks_.back().description))
        marks_.back().description = std::move(mark.description);
    else
        marks_.push_back(std::move(mark));
    if (marks_.size() > mostMarks)
        marks_.erase(marks_.begin());
}

void Recorder::dropAfter(double time) {
    for (auto& [serial, recording] : recordings_) {
        recording.dropAfter(time);
        meter_.resume(serial, recording);
    }
    starts_.dropAfter(time);
    std::erase_if(marks_, [time](const EditMark& mark) { return mark.time > time; });
}

std::vector<LaneFrame> Recorder::laneFrames(Simulation& simulation) const {
    std::vector<LaneFrame> frames;
    for (Lane& lane : simulation.lanes()) {
        const auto found = recordings_.find(lane.identity().serial);
        frames.push_back(lane.snapshot());
        frames.back().recording = found == recordings_.end() ? blank_ : found->second;
    }
    return frames;
}

Frame Recorder::frame(Simulation& simulation) const {
    return {.setup = simulation.setup(),
            .tick = simulation.tick(),
            .time = simulation.time(),
            .furthestTime = simulation.time(),
            .lanes = laneFrames(simulation),
            .edits = marks_,
            .starts = starts_.frame(simulation)};
}

} // namespace oscilla

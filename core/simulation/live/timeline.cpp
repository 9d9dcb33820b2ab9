#include "core/simulation/live/timeline.h"

#include <ranges>

namespace oscilla {

std::size_t affordableCopies(const Setup& setup, std::size_t wanted) {
    // A start that is a whole run of its own weighs as much as several states; one in a batch far less.
    const bool isSmooth = setup.model->reactions.empty() && setup.model->events.empty() && !setup.controller;
    const auto states = static_cast<double>(setup.initial.size());
    double weight = states;
    for (const LaneSpec& lane : setup.lanes) {
        const bool isBatched = isSmooth && !lane.dt && methodNamed(lane.method).family == Family::Explicit;
        weight += (roughStartCount(setup) - 1) * (isBatched ? states / 8 : states + 6);
    }
    return std::clamp<std::size_t>(static_cast<std::size_t>(40'000 / weight), 4, wanted);
}

std::shared_ptr<const ModelSystem> Timeline::systemFor(const Setup& setup) const {
    const auto system = std::make_shared<ModelSystem>(*system_);
    system->update(setup);
    return system;
}

Timeline::Timeline(Experiment experiment, const Timeline* earlier)
    : experiment_(std::move(experiment)),
      system_(earlier ? earlier->systemFor(experiment_.setup)
                      : std::make_shared<const ModelSystem>(experiment_.setup)),
      playback_{Simulation(experiment_.setup, *system_, std::numeric_limits<double>::infinity())},
      recorder_(experiment_.setup, experiment_.setup.until) {
    playback_.simulation.emitRows(recorder_.sink());
    playback_.applyDue(experiment_.edits, recordEdit());
    checkpoints_.push_back(std::make_shared<const Playback>(playback_));
}

Playback::EditHook Timeline::recordEdit() {
    return [this](const Edit& edit) { recorder_.noteEdit(playback_.simulation, edit.command); };
}

void Timeline::edit(const Command& command) {
    Setup next = simulation().setup();
    applyTo(next, command);
    const bool needsMotion = std::holds_alternative<Pull>(command) || std::holds_alternative<Shove>(command);
    if (simulation().tick() == 0 && playback_.editsDone == 0 && !needsMotion) {
        if (const auto* set = std::get_if<SetStates>(&command))
            for (const StateValue& item : set->values)
                next.initial[item.state] = item.value;
        // A dragged body stops at a wall, and takes along what it is joined to.
        if (std::holds_alternative<SetStates>(command) && !next.model->reactions.empty()) {
            Simulation moved = simulation();
            moved.apply(command);
            const std::vector<double> given = initialState(next);
            const std::vector<double> state = moved.lanes().front().snapshot().state;
            for (std::size_t i = 0; i < state.size(); ++i)
                if (state[i] != given[i])
                    next.initial[i] = state[i];
        }
        *this = Timeline(Experiment{std::move(next)}, this);
        return;
    }
    dropTheFuture();
    experiment_.edits.push_back({simulation().tick(), command});
    playback_.applyDue(experiment_.edits, recordEdit());
}

double Timeline::nextEventTime() const {
    Playback ahead = playback_;
    ahead.simulation.dropStarts();
    const double limit = simulation().time() + simulation().setup().until;
    bool isFound = false;
    const RowSink sink{.takeEvent = [&](const Lane& lane, const Occurrence* occurrence,
                                        std::span<const double>) {
        isFound = isFound ||
                  (occurrence && lane.identity().position == 0 && lane.identity().role == LaneRole::Method);
    }};
    for (std::size_t work = 0;
         work < 2'000'000 && !isFound && ahead.advance(experiment_.edits, 1, limit, sink);)
        work += 8 + simulation().setup().initial.size();
    return ahead.simulation.time();
}

void Timeline::dropTheFuture() {
    experiment_.end.reset();
    std::vector<Edit>& edits = experiment_.edits;
    if (simulation().tick() == furthestTick_ && playback_.editsDone == edits.size())
        return;
    edits.resize(playback_.editsDone);
    furthestTick_ = simulation().tick();
    furthestTime_ = simulation().time();
    recorder_.dropAfter(furthestTime_);
    std::erase_if(checkpoints_, [this](const auto& kept) { return kept->simulation.tick() > furthestTick_; });

    // The cut may have taken away the moment when a hand let go.
    for (const Edit& edit : std::views::reverse(edits)) {
        if (const auto* pull = std::get_if<Pull>(&edit.command)) {
            if (!pull->targets.empty())
                edits.push_back({furthestTick_, Pull{}});
            break;
        }
    }
}

bool Timeline::advance(std::int64_t ticks, double time) {
    const std::int64_t start = simulation().tick();
    if (start < furthestTick_) {
        // Rows are made although they are recorded already, since making one can end a lane.
        const RowSink discard{[](const Lane&, std::span<const double>) {}};
        playback_.advance(experiment_.edits, std::min(ticks, furthestTick_ - start), time, discard);
    }
    if (simulation().tick() == furthestTick_) {
        playback_.advance(experiment_.edits, ticks - (furthestTick_ - start), time, recorder_.sink(),
                          recordEdit());
        furthestTick_ = simulation().tick();
        furthestTime_ = simulation().time();
        keepCheckpoint();
    }
    return simulation().tick() != start;
}

void Timeline::keepCheckpoint() {
    if (furthestTick_ - checkpoints_.back()->simulation.tick() < checkpointSpacing_)
        return;
    checkpoints_.push_back(std::make_shared<const Playback>(playback_));
    if (checkpoints_.size() <= affordableCopies(experiment_.setup, 64))
        return;
    for (std::size_t i = 1; i < checkpoints_.size(); ++i)
        checkpoints_.erase(checkpoints_.begin() + static_cast<std::ptrdiff_t>(i));
    checkpointSpacing_ = furthestTick_ / static_cast<std::int64_t>(checkpoints_.size());
}

void Timeline::jumpToward(double time) {
    const auto timeOf = [](const auto& kept) { return kept->simulation.time(); };
    const auto after = std::ranges::upper_bound(checkpoints_, std::max(time, 0.0), {}, timeOf);
    const Playback& nearest = **std::prev(after);
    if (simulation().time() <= time && simulation().time() >= nearest.simulation.time())
        return;
    playback_ = nearest;
    playback_.applyDue(experiment_.edits);
}

Frame Timeline::frame() {
    Frame frame = recorder_.frame(playback_.simulation);
    frame.furthestTime = furthestTime_;
    return frame;
}

Experiment Timeline::experiment() const {
    Experiment experiment = experiment_;
    if (furthestTime_ > experiment.end.value_or(0))
        experiment.end = furthestTime_;
    return experiment;
}

} // namespace oscilla

#pragma once

#include "core/simulation/starts/ensemble.h"

namespace oscilla {

/// The lanes of one run, moved by ticks and changed by commands. It has no clock and no thread, and a copy
/// goes on to the same bits.
class Simulation {
public:
    static constexpr std::size_t mostTracedLive = 16;
    static constexpr int surveysPerDuration = 400;

    /// No step goes past `end`; the last one is cut to meet it.
    explicit Simulation(const Setup& setup, double end = std::numeric_limits<double>::infinity());
    /// The same, for a setup that is compiled already. Up to `mostTraced` further starts give rows.
    Simulation(const Setup& setup, const ModelSystem& system, double end,
               std::size_t mostTraced = mostTracedLive);

    /// Hands over the present row of every lane that has one.
    void emitRows(const RowSink& sink);

    /// Takes up to `ticks` ticks: fewer at the end, or when the last lane fails.
    void advance(std::int64_t ticks, const RowSink& sink = {});

    /// Throws InputError, and changes nothing, for a command that is not allowed or would replace the model.
    void apply(const Command& command);

    const Setup& setup() const { return setup_; }
    std::int64_t tick() const { return tick_; }
    double time() const { return grid_.timeAt(tick_); }
    /// The ticks from now to the last one that is not later than `time`.
    std::int64_t ticksUntil(double time) const {
        return std::max<std::int64_t>(grid_.tickAt(time) - tick_, 0);
    }
    /// The end is reached, or every integrator has failed from every start.
    bool isOver() const;

    /// The setup's lanes, then the ghosts.
    std::span<Lane> lanes() { return lanes_; }

    /// Null without further starts.
    const std::shared_ptr<const StartList>& starts() const { return starts_; }
    /// One state after another, under one of the setup's lanes.
    std::vector<double> startStates(std::size_t lane) const;
    std::span<Lane> tracedStarts() { return ensembles_.front().traced(); }
    /// Goes on with the setup's own start alone.
    void dropStarts();

private:
    void addStarts(const ModelSystem& system, std::size_t mostTraced);
    void advanceLanes(std::int64_t ticks, const RowSink& sink);
    /// In ticks; 0 where there is nothing to survey.
    std::int64_t surveySpacing() const;
    const Lane& leader() const;
    void replaceLanes(const std::vector<LaneSpec>& before);
    void matchGhosts(const Lane& source);
    void dropGhost(LaneRole role);

    Setup setup_;
    TimeGrid grid_;
    std::int64_t tick_ = 0;
    std::vector<Lane> lanes_;
    std::uint64_t nextSerial_ = 0;
    std::shared_ptr<const StartList> starts_;
    std::vector<Ensemble> ensembles_; ///< One for each of the setup's lanes, or none.
};

} // namespace oscilla

#pragma once

#include "core/simulation/run/lane.h"
#include "core/simulation/starts/start_batches.h"
#include "core/simulation/starts/start_list.h"

namespace oscilla {

/// Throws InputError, which names the start, if one is inside a wall or can't meet the constraints.
StartList possibleStarts(const Setup& setup, ModelSystem system);

/// The further starts of a setup under one of its methods. Those that are traced are lanes, which give rows.
/// The rest step in batches where those suit, and are otherwise lanes too.
class Ensemble {
public:
    /// `position` is the method's among the setup's lanes, and `traced` ascends.
    Ensemble(const Setup& setup, const StartList& list, std::size_t position, ModelSystem system,
             const TimeGrid& grid, const std::vector<std::size_t>& traced);

    /// The sink gets the rows of the traced starts. A lane's serial is its start's number.
    void advanceTo(const TimeGrid& grid, std::int64_t tick, const RowSink& sink);
    void emitRows(const RowSink& sink);

    // Edits, as for a Lane.
    void update(const Setup& setup);
    void followStep(const TimeGrid& grid);
    Ensemble branch(const Setup& setup, std::size_t position) const;

    bool isRunning() const;
    std::span<Lane> traced() { return std::span(lanes_).first(tracedCount_); }
    /// Writes each state at its start's place among all, or NaN for one that has failed.
    void readStates(std::span<double> states, std::size_t width) const;

private:
    void followBatches(const Setup& setup, std::size_t position);

    std::size_t position_;
    TimeGrid grid_;
    std::int64_t tick_ = 0;
    std::size_t tracedCount_;
    std::vector<Lane> lanes_;
    std::optional<StartBatches> batches_;
    std::vector<std::size_t> batched_; ///< The numbers of their starts.
};

} // namespace oscilla

#pragma once

#include "core/simulation/run/simulation.h"

namespace oscilla {

/// A simulation on its way through a list of edits. A tick's rows come first, then the edits stamped with it.
struct Playback {
    Simulation simulation;
    std::size_t editsDone = 0;

    using EditHook = std::function<void(const Edit&)>;

    /// Applies the edits that are due now, calling `done` after each.
    void applyDue(std::span<const Edit> edits, const EditHook& done = {});

    /// Goes on by at most `ticks`, and not past `time`. Returns false when it could not move.
    bool advance(std::span<const Edit> edits, std::int64_t ticks, double time, const RowSink& sink,
                 const EditHook& done = {});
};

} // namespace oscilla

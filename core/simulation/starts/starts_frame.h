#pragma once

#include "core/simulation/frame.h"
#include "core/simulation/starts/start_list.h"

#include <array>

namespace oscilla {

/// What the starts show together at one moment, under each method. NaN stands for what can't be measured.
struct StartMeasures {
    double time = 0;
    double travel = 0;                         ///< How far the setup's own start is from where it began.
    std::array<double, maxLanes> separation{}; ///< See twinSeparation().
    std::array<double, maxLanes> area{};       ///< Of the last blob; see blobArea().
};

/// A start whose rows are kept.
struct TracedStart {
    std::size_t start = 0;
    LaneFrame lane;
};

/// All starts of a run at one moment, the setup's own among them.
struct StartsFrame {
    std::shared_ptr<const StartList> list;
    /// For each method, one state after another. That of a start which has failed is NaN.
    std::vector<std::vector<double>> states;
    std::vector<TracedStart> traced;    ///< Under the first method.
    std::vector<StartMeasures> history; ///< Up to now. Empty without twins or a blob.

    std::span<const double> state(std::size_t lane, std::size_t start) const {
        const std::size_t width = list->state(0).size();
        return std::span(states[lane]).subspan(start * width, width);
    }
    /// The last group of this kind, or null.
    const StartList::Members* find(StartGroup::Kind kind) const;
    /// Of the further starts, under all methods.
    std::size_t failureCount() const;
};

} // namespace oscilla

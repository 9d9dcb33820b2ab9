#pragma once

#include "core/analysis/comparison/mode_response.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// What the charts of this folder need of one lane.
struct LaneView {
    std::size_t position = 0;
    std::string label;
    ModeResponse response;
    std::optional<double> step; ///< An adaptive method has none.

    /// An empty curve with the lane's name, colour and dashes.
    Series curve() const;
    /// The same for dots on that curve, which stay out of the legend.
    Series dots() const;
};

std::vector<LaneView> laneViews(const Setup& setup);

/// Evenly spaced values, both ends included; evenly in their logarithm if `logarithmic`.
std::vector<double> samplesOver(Range range, std::size_t count, bool logarithmic = false);

} // namespace oscilla::ui

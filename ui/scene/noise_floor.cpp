#include "ui/scene/noise_floor.h"

#include "core/model/scene/rounding_noise.h"
#include "ui/scene/extent.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

double largestSoFar(const Model& model, const LaneFrame& lane, std::size_t state) {
    Interval sizes;
    sizes.include(std::abs(lane.state[state]));
    if (const auto column = lane.recording.find(model.states[state].name))
        for (const double value : lane.recording.values(*column))
            sizes.include(std::abs(value));
    return std::max(sizes.high, 0.0);
}

std::vector<double> noiseFloorOf(const Setup& setup, const LaneFrame& lane) {
    // The step tells how quick the model is, where the duration was left at its default.
    const double seconds = std::min(recentSeconds(setup), 1000 * setup.dt);
    return stateNoise(*setup.model, {setup.parameters, lane.time, lane.state, lane.inputs}, seconds);
}

} // namespace oscilla::ui

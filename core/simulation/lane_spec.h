#pragma once

#include "core/base/errors.h"
#include "core/integrators/method_options.h"

#include <optional>
#include <string_view>
#include <vector>

namespace oscilla {

constexpr std::size_t maxLanes = 6;

/// One of the integrators that run side by side.
struct LaneSpec {
    std::string method = "rk4";
    MethodOptions options;
    std::optional<double> dt; ///< A step of its own, in place of the run's.

    bool operator==(const LaneSpec&) const = default;
};

/// Both throw InputError at `place`.
void validate(const std::vector<LaneSpec>& lanes, const Place& place = {});
void validateStep(double dt, const Place& place = {});

/// Reads a list such as "rk4,rk4:dt=1/60,dopri5:rtol=1e-4:atol=1e-6". Settings not named come from `options`.
std::vector<LaneSpec> parseLanes(std::string_view text, const MethodOptions& options, const Place& place);

/// The text that parseLanes() reads back: the id, then the method's settings that differ from `options`.
std::string laneText(const LaneSpec& lane, const MethodOptions& options = {});
std::string lanesText(const std::vector<LaneSpec>& lanes);

/// For the rows of a trajectory: the method's id, or the lane's text where two lanes share the method.
std::string laneId(const LaneSpec& lane, const std::vector<LaneSpec>& lanes);

/// For legends: the method's name, with the settings that tell it from the other lanes.
std::string laneLabel(const LaneSpec& lane, const std::vector<LaneSpec>& lanes);

} // namespace oscilla

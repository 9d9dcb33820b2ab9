#include "core/simulation/lane_spec.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/integrators/catalogue.h"

#include <algorithm>

namespace oscilla {
namespace {

void readLaneSetting(LaneSpec& lane, std::string_view assignment, const Place& place) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw InputError(place, inQuotes(assignment) + " is not of the form NAME=VALUE",
                         "Write rk4:dt=0.05.");
    const std::string_view name = trimmed(assignment.substr(0, equals));
    const double value = parseConstant(assignment.substr(equals + 1), place);
    if (name == "dt") {
        lane.dt = value;
        return;
    }
    std::vector<std::string> known{"dt"};
    for (const MethodSetting& setting : methodNamed(lane.method).settings) {
        if (setting.name == name) {
            lane.options.*setting.member = value;
            return;
        }
        known.emplace_back(setting.name);
    }
    throw InputError(place, lane.method + " has no setting " + inQuotes(name), suggestName(name, known));
}

} // namespace

void validate(const std::vector<LaneSpec>& lanes, const Place& place) {
    if (lanes.empty() || lanes.size() > maxLanes)
        throw InputError(place, "from 1 to " + std::to_string(maxLanes) +
                                    " integrators can run side by side, not " + std::to_string(lanes.size()));
    for (const LaneSpec& lane : lanes) {
        methodNamed(lane.method, place);
        validate(lane.options, place);
        if (lane.dt)
            validateStep(*lane.dt, place);
    }
}

void validateStep(double dt, const Place& place) {
    if (!(dt > 0) || !std::isfinite(dt))
        throw InputError(place, "the step dt must be above 0, not " + roundedText(dt));
}

std::vector<LaneSpec> parseLanes(std::string_view text, const MethodOptions& options, const Place& place) {
    std::vector<LaneSpec> lanes;
    for (const std::string& item : splitList(text)) {
        const std::vector<std::string> parts = splitList(item, ':');
        LaneSpec& lane = lanes.emplace_back(LaneSpec{methodNamed(parts[0], place).id, options});
        for (std::size_t i = 1; i < parts.size(); ++i)
            readLaneSetting(lane, parts[i], place);
    }
    validate(lanes, place);
    return lanes;
}

std::string laneText(const LaneSpec& lane, const MethodOptions& options) {
    std::string text = lane.method;
    if (lane.dt)
        text += ":dt=" + exactText(*lane.dt);
    for (const MethodSetting& setting : methodNamed(lane.method).settings)
        if (lane.options.*setting.member != options.*setting.member)
            text += ":" + std::string(setting.name) + "=" + exactText(lane.options.*setting.member);
    return text;
}

std::string lanesText(const std::vector<LaneSpec>& lanes) {
    return joined(listOf(lanes, [](const LaneSpec& lane) { return laneText(lane); }), ",");
}

std::string laneId(const LaneSpec& lane, const std::vector<LaneSpec>& lanes) {
    return std::ranges::count(lanes, lane.method, &LaneSpec::method) > 1 ? laneText(lane) : lane.method;
}

std::string laneLabel(const LaneSpec& lane, const std::vector<LaneSpec>& lanes) {
    const Method& method = methodNamed(lane.method);
    std::string label = method.name;
    if (lane.dt)
        label += ", dt " + roundedText(*lane.dt, 3);
    for (const MethodSetting& setting : method.settings) {
        const auto differs = [&](const LaneSpec& other) {
            return other.method == lane.method &&
                   other.options.*setting.member != lane.options.*setting.member;
        };
        if (std::ranges::any_of(lanes, differs))
            label += ", " + std::string(setting.symbol) + " " + roundedText(lane.options.*setting.member, 3);
    }
    return label;
}

} // namespace oscilla

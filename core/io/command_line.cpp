#include "core/io/command_line.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

#include <cmath>

namespace oscilla {
namespace {

/// 1/30 in place of 0.03333333333333333.
std::string stepText(double dt) {
    const double perSecond = std::round(1 / dt);
    const std::string fraction = "1/" + exactText(perSecond);
    return 1 / perSecond == dt && fraction.size() + 3 < exactText(dt).size() ? fraction : exactText(dt);
}

/// A diagonal, or else rows split by semicolons.
std::string weightsOption(const Matrix& weights) {
    std::vector<double> diagonal;
    std::vector<std::string> rows;
    const auto listed = [](std::span<const double> values) {
        std::vector<std::string> texts;
        std::ranges::transform(values, std::back_inserter(texts), exactText);
        return joined(texts, ",");
    };
    for (std::size_t i = 0; i < weights.rows(); ++i) {
        diagonal.push_back(weights(i, i));
        rows.push_back(listed(weights.row(i)));
    }
    return weights == Matrix::diagonal(diagonal) ? listed(diagonal) : joined(rows, ";");
}

} // namespace

std::vector<std::string> optionsFor(const Setup& setup) {
    const Model& model = *setup.model;
    const Setup defaults = defaultSetup(setup.model);
    std::vector<std::string> words;
    const auto add = [&](const char* option, const std::string& value) {
        words.insert(words.end(), {option, value});
    };

    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        if (setup.parameters[i] != defaults.parameters[i] || model.parameters[i].structural)
            add("--set", model.parameters[i].name + "=" + exactText(setup.parameters[i]));
    for (std::size_t i = 0; i < model.states.size(); ++i)
        if (setup.initial[i] && setup.initial[i] != model.graph.constantValue(model.states[i].initial))
            add("--set", model.states[i].name + "=" + exactText(*setup.initial[i]));
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        if (signalText(setup.inputs[i]) != signalText(defaults.inputs[i]))
            add("--input", model.inputs[i].name + "=" + signalText(setup.inputs[i]));
    if (setup.lanes != defaults.lanes) {
        std::vector<std::string> lanes;
        for (const LaneSpec& lane : setup.lanes)
            lanes.push_back(laneText(lane, defaults.lanes.front().options));
        add("--integrator", joined(lanes, ","));
    }
    if (setup.dt != defaults.dt)
        add("--dt", stepText(setup.dt));
    if (setup.until != defaults.until)
        add("--until", exactText(setup.until));
    if (setup.trueSolution)
        words.emplace_back("--true-solution");
    return words;
}

std::vector<std::string> optionsFor(const Controller& controller, const Model& model) {
    std::vector<std::string> words{"--q", weightsOption(controller.stateWeights), "--r",
                                   weightsOption(controller.inputWeights)};
    const auto add = [&](const char* option, const std::string& name, double value) {
        words.insert(words.end(), {option, name + "=" + exactText(value)});
    };
    // One --at is always given: without any, the set point would be the model's operating point.
    for (std::size_t i = 0; i < model.states.size(); ++i)
        if (i == 0 || controller.setPoint.states[i] != 0)
            add("--at", model.states[i].name, controller.setPoint.states[i]);
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        if (controller.setPoint.inputs[i] != 0)
            add("--at", model.inputs[i].name, controller.setPoint.inputs[i]);
    for (std::size_t row = 0; row < controller.actuators.size(); ++row)
        if (std::isfinite(controller.limits[row]))
            add("--limit", model.inputs[controller.actuators[row]].name, controller.limits[row]);
    return words;
}

std::string shellCommand(const std::vector<std::string>& words) {
    std::string command = "oscilla";
    for (const std::string& word : words)
        command += " " + shellWord(word);
    return command;
}

} // namespace oscilla

#include "ui/figure/caption.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/integrators/catalogue.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/starts/start_text.h"
#include "ui/charts/ticks.h"
#include "ui/figure/data/data_charts.h"
#include "ui/figure/pinned_runs.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

constexpr std::size_t mostCaptionItems = 24;

/// With spaces at which no line breaks.
RichText captionEquation(const RichText& name, double value, std::string unit = {}) {
    const RichText text = name + "\u00a0=\u00a0" + typesetNumber(value, 6);
    return unit.empty()
               ? text
               : text + "\u00a0" + RichText::unit(toQString(unit).replace(' ', QChar(0xa0)).toStdString());
}

RichText captionSentence(const RichText& opening, const std::vector<RichText>& items) {
    if (items.empty())
        return {};
    RichText text = " " + opening;
    for (std::size_t i = 0; i < std::min(items.size(), mostCaptionItems); ++i)
        text = text + (i > 0 ? ", " : "") + items[i];
    if (items.size() > mostCaptionItems)
        text = text + QString(" and %1 more").arg(items.size() - mostCaptionItems);
    return text + ".";
}

/// Leaves out the values that were `fitted`.
RichText valuesSentences(const Setup& setup, const std::vector<FittedValue>& fitted = {}) {
    const Model& model = *setup.model;
    std::vector<RichText> parameters;
    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        if (!indexOf(fitted, model.parameters[i].name))
            parameters.push_back(captionEquation(RichText::symbol(model.parameters[i].name),
                                                 setup.parameters[i], model.parameters[i].unit));
    std::vector<RichText> start;
    const std::vector<double> state = initialState(setup);
    const bool zerosByName = !fitted.empty() && state.size() < mostCaptionItems;
    for (std::size_t i = 0; i < state.size(); ++i)
        if ((state[i] != 0 || zerosByName) && !indexOf(fitted, model.states[i].name))
            start.push_back(
                captionEquation(RichText::symbol(model.states[i].name), state[i], model.states[i].unit));
    if (!zerosByName && start.size() < state.size() && start.size() < mostCaptionItems)
        start.emplace_back(start.empty() && fitted.empty() ? "all states 0" : "the rest 0");
    return captionSentence("Parameters: ", parameters) + captionSentence("Start: ", start);
}

std::string loopWords(const Loop& loop) {
    std::string words = !loop.laws.empty()       ? "a typed law"
                        : loop.feedsBackStates() ? "state feedback"
                                                 : "a PID";
    if (loop.observes())
        words += " through an observer";
    return words + (loop.isSampled() ? " at " + roundedText(1 / loop.sample, 3) + " Hz" : "");
}

RichText inputsSentence(const Setup& setup) {
    std::vector<RichText> inputs;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i) {
        const RichText name = RichText::symbol(setup.model->inputs[i].name);
        if (feedbackRow(setup, i))
            inputs.push_back(name + " by " + loopWords(setup.controller->loop));
        else if (const std::string signal = signalText(setup.inputs[i]); signal != "0")
            inputs.push_back(name + " = " + signal);
    }
    return captionSentence("Inputs: ", inputs);
}

RichText startsSentence(const Setup& setup) {
    return captionSentence("Further starts: ", listOf(setup.starts, [](const StartGroup& group) {
                               return RichText(startGroupText(group));
                           }));
}

/// A step such as 1/30 is given as that fraction, since no decimal repeats the run.
RichText stepEquation(double dt) {
    const RichText name = "Δ" + RichText::symbol("t");
    const double count = std::round(1 / dt);
    if (1 / count == dt && parseNumber(roundedText(dt, 6)) != dt)
        return name + "\u00a0=\u00a01/" + exactText(count) + "\u00a0s";
    return captionEquation(name, dt, "s");
}

RichText methodsSentence(const Setup& setup) {
    std::vector<RichText> items;
    for (const LaneSpec& lane : setup.lanes) {
        RichText item = laneLabel(lane, setup.lanes);
        if (methodNamed(lane.method).adaptive)
            item = item + " (" + captionEquation("rtol", lane.options.rtol) + ", " +
                   captionEquation("atol", lane.options.atol) + ")";
        items.push_back(item);
    }
    items.back() = items.back() + "; " + stepEquation(setup.dt);
    return captionSentence(items.size() > 1 ? "Integrators: " : "Integrator: ", items);
}

RichText modelSentence(const Model& model) {
    return RichText(model.name.empty() ? model.source.name : model.name) + ".";
}

RichText matchPhrase(const Match& match) {
    RichText text = match.expression;
    if (match.scale != 1)
        text = typesetNumber(match.scale, 6) + "\u00a0×\u00a0(" + text + ")";
    if (match.offset != 0)
        text = text + (match.offset < 0 ? " − " : " + ") + typesetNumber(std::abs(match.offset), 6);
    const std::vector<double>& times = match.samples->times;
    return text + " against " + std::to_string(times.size()) + " samples of ‘" + match.samples->name +
           "’ from " + typesetNumber(times.front(), 6) + " to " + typesetNumber(times.back(), 6) + "\u00a0s";
}

} // namespace

RichText settingsOfOverlay(const FitProblem& problem, const std::vector<FittedValue>& fitted) {
    const auto found =
        listOf(fitted, [&](const FittedValue& value) { return fittedEquation(value, problem); });
    const Setup& setup = problem.setup;
    return modelSentence(*setup.model) + captionSentence("Data: ", listOf(problem.matches, matchPhrase)) +
           captionSentence("Fitted by least squares, with one standard error: ", found) +
           valuesSentences(setup, fitted) + inputsSentence(setup) +
           (problem.start == 0 ? RichText()
                               : " The model starts at " + typesetNumber(problem.start, 10) + "\u00a0s.");
}

std::vector<RichText> distinguishingSettings(const Setup& setup, const std::vector<const Setup*>& others) {
    const auto inAny = [&](auto differs) {
        return std::ranges::any_of(others, [&](const Setup* other) { return differs(*other); });
    };
    const Model& model = *setup.model;
    std::vector<RichText> items;
    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        if (inAny([&](const Setup& other) {
                const auto same = other.model == setup.model
                                      ? i
                                      : indexOf(other.model->parameters, model.parameters[i].name);
                return !same || other.parameters[*same] != setup.parameters[i];
            }))
            items.push_back(captionEquation(RichText::symbol(model.parameters[i].name), setup.parameters[i],
                                            model.parameters[i].unit));
    std::vector<double> start;
    for (std::size_t i = 0; i < model.states.size(); ++i)
        if (inAny([&](const Setup& other) {
                return other.model == setup.model && other.initial[i] != setup.initial[i];
            })) {
            if (start.empty())
                start = initialState(setup);
            items.push_back(captionEquation(RichText::symbol(model.states[i].name) + "(0)", start[i],
                                            model.states[i].unit));
        }
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        if (inAny([&](const Setup& other) {
                return other.model == setup.model && other.inputs[i] != setup.inputs[i];
            }))
            items.push_back(RichText::symbol(model.inputs[i].name) + " = " + signalText(setup.inputs[i]));
    if (inAny([&](const Setup& other) {
            return other.model != setup.model && other.model->source.text != model.source.text;
        }))
        items.emplace_back("other equations");
    if (inAny([&](const Setup& other) { return other.controller != setup.controller; })) {
        const bool hasRival = inAny(
            [&](const Setup& other) { return other.controller && other.controller != setup.controller; });
        items.emplace_back(!setup.controller ? "open loop" : hasRival ? "another controller" : "closed loop");
    }
    if (inAny([&](const Setup& other) { return other.lanes != setup.lanes; }))
        for (const LaneSpec& lane : setup.lanes)
            items.emplace_back(laneLabel(lane, setup.lanes));
    if (inAny([&](const Setup& other) { return other.dt != setup.dt; }))
        items.push_back(stepEquation(setup.dt));
    return items;
}

RichText pinnedSentence(const Frame& frame) {
    const std::vector<const Setup*> family = familyOf(frame.pins, frame.setup);
    RichText text;
    for (const auto& pin : frame.pins)
        text = text + captionSentence("A pinned run has ", distinguishingSettings(pin->setup, family));
    return text;
}

RichText captionFor(const QString& words, const Setup* setup, bool wasEdited) {
    RichText caption = words.trimmed();
    if (!setup)
        return caption;
    caption = caption + "\n" + modelSentence(*setup->model) + valuesSentences(*setup) +
              startsSentence(*setup) + inputsSentence(*setup) + methodsSentence(*setup);
    if (wasEdited)
        caption = caption + " The run was changed on the way; these are its last settings.";
    return caption;
}

} // namespace oscilla::ui

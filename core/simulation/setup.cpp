#include "core/simulation/setup.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/eval/evaluator.h"
#include "core/model/input_signals.h"
#include "core/model/model_reader.h"
#include "core/simulation/loop/loop_checks.h"
#include "core/simulation/starts/start_list.h"
#include "core/simulation/starts/start_text.h"

#include <cmath>

namespace oscilla {
namespace {

void applyRunDefaults(Setup& setup, const RunDefaults& run) {
    setup.dt = run.dt.value_or(setup.dt);
    setup.until = run.until.value_or(setup.until);
    for (LaneSpec& lane : setup.lanes) {
        lane.options.rtol = run.rtol.value_or(lane.options.rtol);
        lane.options.atol = run.atol.value_or(lane.options.atol);
    }
    if (!run.integrators.empty())
        setup.lanes = parseLanes(run.integrators, setup.lanes.front().options, run.integratorsPlace);
}

/// Calls `carry(old index, new index)` for each item that both lists name.
template <class Item, class Carry>
void forCommonNames(const std::vector<Item>& before, const std::vector<Item>& after, Carry carry) {
    std::unordered_map<std::string_view, std::size_t> indices;
    for (std::size_t i = 0; i < before.size(); ++i)
        indices.emplace(before[i].name, i);
    for (std::size_t i = 0; i < after.size(); ++i)
        if (const auto found = indices.find(after[i].name); found != indices.end())
            carry(found->second, i);
}

/// Keeps `current` unless the default changed from `before`; `next` holds the new default.
template <class Value>
void keepUnlessEdited(Value& next, const Value& before, const Value& current) {
    if (next == before)
        next = current;
}

} // namespace

Setup defaultSetup(ModelPtr model) {
    Setup setup{.model = std::move(model)};
    setup.parameters = listOf(setup.model->parameters, &Parameter::value);
    setup.initial.resize(setup.model->states.size());
    setup.inputs = listOf(setup.model->inputs, &Input::signal);
    setup.lanes.emplace_back();
    applyRunDefaults(setup, setup.model->run);
    return setup;
}

Setup presetSetup(ModelPtr model, std::string_view preset, const Place& place) {
    const auto index = indexOf(model->presets, preset);
    if (!index)
        throw InputError(place, "the model has no preset " + inQuotes(preset),
                         suggestName(preset, namesOf(model->presets)));
    const Preset& chosen = model->presets[*index];
    Setup setup = defaultSetup(model);
    for (const auto& [input, signal] : chosen.inputs)
        setSignal(setup, input, signal, place);
    for (const Assignment& assignment : chosen.values) {
        const double value = evaluateOnce(model->graph, {&assignment.value, 1}, setup.parameters)[0];
        setValue(setup, assignment.name, value, assignment.place);
    }
    applyRunDefaults(setup, chosen.run);
    applyStartWords(setup, chosen.starts);
    return setup;
}

Setup carriedOver(const Setup& setup, ModelPtr edited) {
    const Model& oldModel = *setup.model;
    const Setup before = defaultSetup(setup.model);
    Setup next = defaultSetup(std::move(edited));
    const Model& model = *next.model;

    const bool isRedrawn =
        model.rig && model.source.text != oldModel.source.text; // It starts as it is drawn.
    const std::vector<double> oldStart = initialState(before);
    const std::vector<double> newStart = initialState(next);
    forCommonNames(oldModel.states, model.states, [&](std::size_t from, std::size_t to) {
        if (!isRedrawn && oldStart[from] == newStart[to] &&
            !(model.states[to].positive && setup.initial[from] <= 0.0))
            next.initial[to] = setup.initial[from];
    });
    forCommonNames(oldModel.parameters, model.parameters, [&](std::size_t from, std::size_t to) {
        const Parameter& parameter = model.parameters[to];
        if (!parameter.structural && !(parameter.positive && setup.parameters[from] <= 0))
            keepUnlessEdited(next.parameters[to], before.parameters[from], setup.parameters[from]);
    });
    forCommonNames(oldModel.inputs, model.inputs, [&](std::size_t from, std::size_t to) {
        try {
            if (signalText(next.inputs[to]) == signalText(before.inputs[from]) &&
                setup.inputs[from] != before.inputs[from])
                setSignal(next, model.inputs[to].name, setup.inputs[from]);
        } catch (const InputError&) {
            // The signal names a parameter that is gone, so the file's own signal stands.
        }
    });
    keepUnlessEdited(next.lanes, before.lanes, setup.lanes);
    keepUnlessEdited(next.dt, before.dt, setup.dt);
    keepUnlessEdited(next.until, before.until, setup.until);
    next.trueSolution = setup.trueSolution;
    for (const StartGroup& group : setup.starts) {
        try {
            next.starts.push_back(group);
            checkStarts(next);
        } catch (const InputError&) {
            next.starts.pop_back(); // It names a state that is gone, or the model has outgrown it.
        }
    }
    if (namesOf(oldModel.states) == namesOf(model.states) &&
        namesOf(oldModel.inputs) == namesOf(model.inputs)) {
        if (setup.controller && suits(*setup.controller, model))
            next.controller = setup.controller;
        next.linearisation = setup.linearisation;
    }
    return next;
}

std::vector<double> initialState(const Setup& setup) {
    const Model& model = *setup.model;
    std::vector<double> state =
        evaluateOnce(model.graph, exprsOf(model.states, &State::initial), setup.parameters);
    for (std::size_t i = 0; i < state.size(); ++i)
        state[i] = setup.initial[i].value_or(state[i]);
    return state;
}

void setSignal(Setup& setup, std::string_view input, const Signal& signal, const Place& place) {
    const Model& model = *setup.model;
    const auto index = indexOf(model.inputs, plainName(input));
    if (!index)
        throw InputError(place, "the model has no input " + inQuotes(input),
                         suggestName(input, namesOf(model.inputs)));
    for (const SignalSetting& setting : settingsOf(signal.kind))
        if (const double value = signal.*setting.member;
            !std::isfinite(value) || (setting.positive && value <= 0))
            throw InputError(place,
                             "the signal's " + std::string(setting.name) + " can't be " + roundedText(value));
    if (signal.kind == SignalKind::Expression) {
        Graph scratch = model.graph;
        parseSignalExpression(model, scratch, signal.expression, place);
    }
    if (signal.kind == SignalKind::Recording && !signal.samples)
        throw InputError(place, "this recording comes without its samples");
    requireDerivatives(model, *index, signal, setup.parameters, place);
    setup.inputs[*index] = signal;
}

std::vector<std::string> noticesOf(const Setup& setup) {
    std::vector<std::string> notices = setup.model->notices;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i)
        for (const std::string& notice : signalNotices(*setup.model, i, setup.inputs[i], setup.until))
            notices.push_back(setup.model->inputs[i].name + ": " + notice);
    for (const StartGroup& group : setup.starts)
        if (group.kind == StartGroup::Kind::Twins && group.count > 1) {
            const double own = initialState(setup)[twinnedState(*setup.model)];
            const auto twin = [&](std::size_t k) { return own + static_cast<double>(k) * group.spread; };
            for (std::size_t k = 1; k < group.count; ++k)
                if (twin(k) == twin(k - 1)) {
                    notices.push_back("A spread of " + roundedText(group.spread) +
                                      " gives twins the same start to the last digit, so they never part.");
                    break;
                }
        }
    return notices;
}

} // namespace oscilla

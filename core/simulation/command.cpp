#include "core/simulation/command.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/integrators/probe.h"
#include "core/simulation/loop/loop_checks.h"
#include "core/simulation/starts/start_list.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

void checkStateValues(const std::vector<StateValue>& values, const Model& model, const Place& place) {
    for (const StateValue& item : values)
        if (item.state >= model.states.size() || !std::isfinite(item.value))
            throw InputError(place, "only the model's states can be moved, and only by finite amounts");
}

std::string movedNames(const std::vector<StateValue>& values, const Model& model) {
    if (values.size() > 3)
        return "the state";
    return joined(listOf(values, [&](const StateValue& item) { return model.states[item.state].name; }));
}

} // namespace

void applyTo(Setup& setup, const Command& command, const Place& place) {
    std::visit(Overloaded{
                   [&](const SetValue& set) { setValue(setup, set.name, set.value, place); },
                   [&](const SetSignal& set) { setSignal(setup, set.input, set.signal, place); },
                   [&](const SetLanes& set) {
                       validate(set.lanes, place);
                       Setup next = setup;
                       next.lanes = set.lanes;
                       checkStarts(next, place);
                       setup.lanes = set.lanes;
                   },
                   [&](const SetStep& set) {
                       validateStep(set.dt, place);
                       setup.dt = set.dt;
                   },
                   [&](const SetDuration& set) {
                       if (!(set.until > 0) || !std::isfinite(set.until))
                           throw InputError(place,
                                            "the duration must be above 0, not " + roundedText(set.until));
                       setup.until = set.until;
                   },
                   [&](const SetController& set) {
                       if (set.controller)
                           checkController(*set.controller, *setup.model, place);
                       setup.controller = set.controller;
                   },
                   [&](const SetTrueSolution& set) { setup.trueSolution = set.shown; },
                   [&](const SetLinearisation& set) {
                       if (set.point)
                           checkPoint(*set.point, *setup.model, place);
                       setup.linearisation = set.point;
                   },
                   [&](const SetStates& set) { checkStateValues(set.values, *setup.model, place); },
                   [&](const Shove& shove) { checkStateValues(shove.changes, *setup.model, place); },
                   [&](const Pull& pull) { checkStateValues(pull.targets, *setup.model, place); },
               },
               command);
}

std::string describe(const Command& command, const Model& model) {
    using Text = std::string;
    return std::visit(
        Overloaded{
            [](const SetValue& set) { return set.name + " = " + roundedText(set.value); },
            [](const SetSignal& set) { return set.input + " = " + Text(nameOf(set.signal.kind)); },
            [](const SetLanes& set) {
                return set.lanes.size() == 1 ? "switch to " + laneLabel(set.lanes[0], set.lanes)
                                             : "compare " + std::to_string(set.lanes.size()) + " integrators";
            },
            [](const SetStep& set) { return "dt = " + roundedText(set.dt); },
            [](const SetDuration& set) { return "duration = " + roundedText(set.until); },
            [](const SetController& set) {
                return Text(set.controller ? "set the controller" : "open the loop");
            },
            [](const SetTrueSolution& set) {
                return Text(set.shown ? "show" : "hide") + " the true solution";
            },
            [](const SetLinearisation& set) {
                return Text(set.point ? "show" : "hide") + " the linearisation";
            },
            [&](const SetStates& set) { return "move " + movedNames(set.values, model); },
            [&](const Shove& shove) { return "shove " + movedNames(shove.changes, model); },
            [&](const Pull& pull) {
                return pull.targets.empty() ? "let go" : "pull " + movedNames(pull.targets, model);
            },
        },
        command);
}

Experiment defaultExperiment(ModelPtr model) {
    return {.setup = defaultSetup(model), .charts = model->run.charts};
}

Experiment presetExperiment(ModelPtr model, std::string_view preset, const Place& place) {
    Setup setup = presetSetup(model, preset, place);
    const std::vector<std::string>& charts = model->presets[*indexOf(model->presets, preset)].run.charts;
    return {.setup = std::move(setup), .charts = charts.empty() ? model->run.charts : charts};
}

Setup finalSetup(const Experiment& experiment) {
    Setup setup = experiment.setup;
    for (const Edit& edit : experiment.edits)
        applyTo(setup, edit.command);
    return setup;
}

} // namespace oscilla

#include "ui/options/setup_options.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/integrators/catalogue.h"
#include "core/io/experiment_file.h"
#include "core/measured/file_samples.h"
#include "core/model/input_signals.h"
#include "core/simulation/loop/loop_values.h"
#include "core/simulation/starts/start_text.h"
#include "ui/options/controller_options.h"

#include <cmath>

namespace oscilla::ui {
namespace {

/// 1/30 in place of 0.03333333333333333.
std::string stepText(double dt) {
    const double perSecond = std::round(1 / dt);
    const std::string fraction = "1/" + exactText(perSecond);
    return 1 / perSecond == dt && fraction.size() + 3 < exactText(dt).size() ? fraction : exactText(dt);
}

void applyValues(const Arguments& arguments, Setup& setup) {
    for (const auto& [name, text] : arguments.assignments("input")) {
        const Place place{"--input " + name};
        // Options may be applied twice, and a long recording is read once.
        const auto input = indexOf(setup.model->inputs, name);
        Signal signal = parseSignalFor(*setup.model, text, place);
        if (signal.kind == SignalKind::Recording)
            signal.samples = input && setup.inputs[*input].source == signal.source &&
                                     !setup.inputs[*input].samples->columns.empty()
                                 ? setup.inputs[*input].samples
                                 : readSamples(signal.source);
        setSignal(setup, name, signal, place);
    }
    for (const auto& [name, text] : arguments.assignments("set"))
        if (!isLoopValue(*setup.model, name))
            setValue(setup, name, parseConstant(text, {"--set " + name}), Arguments::placeOf("set"));
    for (const MethodSetting& setting : methodSettings()) {
        const std::string name(setting.name);
        for (LaneSpec& lane : setup.lanes) {
            lane.options.*setting.member = arguments.number(name).value_or(lane.options.*setting.member);
            validate(lane.options, Arguments::placeOf(name));
        }
    }
    if (arguments.has("integrator"))
        setup.lanes = parseLanes(joined(arguments.all("integrator"), ","), setup.lanes.front().options,
                                 Arguments::placeOf("integrator"));
    setup.dt = arguments.positiveNumber("dt").value_or(setup.dt);
}

/// Each option replaces the setup's starts of its own kind.
void applyStarts(const Arguments& arguments, Setup& setup) {
    if (!arguments.has("starts") && !arguments.has("twins"))
        return;
    std::vector<LoopWord> words = startWordsOf(setup);
    std::erase_if(words, [&](const LoopWord& word) { return arguments.has(word.name); });
    for (const std::string& text : arguments.all("starts"))
        words.push_back({"starts", text, Arguments::placeOf("starts")});
    if (const auto text = arguments.text("twins"))
        words.push_back({"twins", *text, Arguments::placeOf("twins")});
    applyStartWords(setup, words);
}

} // namespace

std::vector<Option> startOptions() {
    return {{"starts", "NAME=FROM:TO:COUNT",
             "Many starts, evenly spaced in one state; twice for a grid. Also orbit(x=1, v=0), "
             "line(x=0:1, v=0:2, 12) and blob(x=0:1, v=0:2, 200)"},
            {"twins", "N:SPREAD", "N starts, SPREAD apart in the first degree of freedom"}};
}

std::vector<Option> withStartOptions(std::vector<Option> own) {
    std::ranges::copy(startOptions(), std::back_inserter(own));
    return own;
}

Arguments startOptionsFor(const Setup& setup) {
    Arguments options;
    for (const LoopWord& word : startWordsOf(setup))
        options.add(word.name, word.text);
    return options;
}

std::vector<Option> commonOptions() {
    std::vector<Option> options{
        {"integrator", "ID[,ID...]", "Up to six methods; each may have settings, as in rk4:dt=0.05"},
        {"dt", "H", "The step; for an adaptive method only the spacing of the rows"},
        {"until", "T", "The end time"},
        {"rtol", "R", "Relative tolerance of adaptive methods"},
        {"atol", "A", "Absolute tolerance of adaptive methods"},
        {"beta", "B", "Newmark's beta (1/4)"},
        {"gamma", "G", "Newmark's gamma (1/2)"},
        {"rho-inf", "R", "Spectral radius at infinity of generalized-alpha (0.8)"},
        {"every", "N", "Keep each Nth row of a trajectory, and the last"},
        {"preset", "NAME", "Start from one of the model's presets"},
        {"set", "NAME=VALUE",
         "A parameter, an initial state, or a setting such as u.frequency or loop.kp; repeatable"},
        {"input", "NAME=SIGNAL",
         "An expression of t, or constant, step, pulse, sine, square, chirp, noise or "
         "recording(file=\"a.csv\", column=2); repeatable"},
        {"true-solution", "", "Show the true solution beside the integrators"},
    };
    for (const MethodSetting& setting : methodSettings())
        if (const std::string name(setting.name); !indexOf(options, name))
            options.push_back({name, "VALUE", std::string(setting.meaning)});
    std::ranges::copy(controllerOptions(), std::back_inserter(options));
    return options;
}

Experiment experimentBeforeDesign(const Arguments& arguments) {
    Experiment experiment =
        loadExperiment(arguments.positional().empty() ? "rotor" : arguments.positional()[0]);
    if (const auto preset = arguments.text("preset"))
        experiment = loadPreset(experiment.setup.model, *preset, Arguments::placeOf("preset"));
    Setup& setup = experiment.setup;
    applyValues(arguments, setup);
    applyStarts(arguments, setup);
    if (const auto until = arguments.positiveNumber("until")) {
        setup.until = *until;
        experiment.end.reset();
    }
    setup.trueSolution = setup.trueSolution || arguments.has("true-solution");
    return experiment;
}

Setup setupBeforeDesign(const Arguments& arguments) {
    // Here the options have the last word, so they are applied again after the edits.
    Setup setup = finalSetup(experimentBeforeDesign(arguments));
    applyValues(arguments, setup);
    return setup;
}

Arguments optionsFor(const Setup& setup) {
    const Model& model = *setup.model;
    const Setup defaults = defaultSetup(setup.model);
    Arguments options;
    for (std::size_t i = 0; i < model.parameters.size(); ++i)
        if (setup.parameters[i] != defaults.parameters[i] || model.parameters[i].structural)
            options.add("set", model.parameters[i].name + "=" + exactText(setup.parameters[i]));
    for (std::size_t i = 0; i < model.states.size(); ++i)
        if (setup.initial[i] && setup.initial[i] != model.graph.constantValue(model.states[i].initial))
            options.add("set", model.states[i].name + "=" + exactText(*setup.initial[i]));
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        if (signalText(setup.inputs[i]) != signalText(defaults.inputs[i]))
            options.add("input", model.inputs[i].name + "=" + signalText(setup.inputs[i]));
    if (setup.lanes != defaults.lanes) {
        std::vector<std::string> lanes;
        for (const LaneSpec& lane : setup.lanes)
            lanes.push_back(laneText(lane, defaults.lanes.front().options));
        options.add("integrator", joined(lanes, ","));
    }
    if (setup.dt != defaults.dt)
        options.add("dt", stepText(setup.dt));
    if (setup.until != defaults.until)
        options.add("until", exactText(setup.until));
    if (setup.trueSolution)
        options.add("true-solution");
    return options;
}

} // namespace oscilla::ui

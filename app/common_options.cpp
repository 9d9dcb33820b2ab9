#include "app/common_options.h"

#include "app/controller_options.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/integrators/catalogue.h"
#include "core/io/experiment_file.h"

namespace oscilla::app {
namespace {

void applyMethodOptions(const Arguments& arguments, Setup& setup) {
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
}

void applyValues(const Arguments& arguments, Setup& setup) {
    for (const auto& [name, text] : arguments.assignments("input")) {
        const Place place{"--input " + name};
        setSignal(setup, name, parseSignal(text, place), place);
    }
    for (const auto& [name, text] : arguments.assignments("set"))
        setValue(setup, name, parseConstant(text, {"--set " + name}), Arguments::placeOf("set"));
}

/// The options replace what an experiment starts with; its edits still follow.
Experiment openLoopExperiment(const Arguments& arguments) {
    Experiment experiment =
        loadExperiment(arguments.positional().empty() ? "rotor" : arguments.positional()[0]);
    if (const auto preset = arguments.text("preset"))
        experiment = presetExperiment(experiment.setup.model, *preset, Arguments::placeOf("preset"));
    Setup& setup = experiment.setup;
    applyValues(arguments, setup);
    applyMethodOptions(arguments, setup);
    setup.dt = arguments.positiveNumber("dt").value_or(setup.dt);
    if (const auto until = arguments.positiveNumber("until")) {
        setup.until = *until;
        experiment.end.reset();
    }
    setup.trueSolution = setup.trueSolution || arguments.has("true-solution");
    return experiment;
}

} // namespace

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
         "A parameter, an initial state, or a signal's setting such as u.frequency; repeatable"},
        {"input", "NAME=SIGNAL",
         "An expression of t, or constant, step, pulse, sine, square or chirp; repeatable"},
        {"true-solution", "", "Show the true solution beside the integrators"},
    };
    std::ranges::copy(controllerOptions(), std::back_inserter(options));
    return options;
}

Experiment experimentFrom(const Arguments& arguments, PointReaders readers) {
    Experiment experiment = openLoopExperiment(arguments);
    applyControllerOptions(arguments, experiment.setup, readers);
    return experiment;
}

Setup setupFrom(const Arguments& arguments) {
    Setup setup = setupBeforeDesign(arguments);
    applyControllerOptions(arguments, setup, PointReaders::Controller);
    return setup;
}

Setup setupBeforeDesign(const Arguments& arguments) {
    // Here the options have the last word, so they are applied again after the edits.
    Setup setup = finalSetup(openLoopExperiment(arguments));
    applyValues(arguments, setup);
    applyMethodOptions(arguments, setup);
    setup.dt = arguments.positiveNumber("dt").value_or(setup.dt);
    return setup;
}

} // namespace oscilla::app

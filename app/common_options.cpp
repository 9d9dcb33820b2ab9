#include "app/common_options.h"

#include "app/console.h"
#include "core/analysis/comparison/step_advice.h"
#include "core/analysis/control/loop_design.h"

#include <set>

namespace oscilla::app {
namespace {

/// Closes the loop where an option asks for that, and changes a saved controller by --at, --limit or --seed.
void applyControllerOptions(const Arguments& arguments, Setup& setup, PointReaders readers) {
    const bool movesSetPoint = arguments.has("at") && readers == PointReaders::Controller;
    const std::string advice = "Close the loop with --q, --poles, --gain, --pid or --law";
    if (closesLoop(arguments) ||
        (setup.controller && (movesSetPoint || arguments.has("limit") || arguments.has("seed"))))
        designController(arguments, setup);
    else if (arguments.has("limit"))
        throw InputError(Arguments::placeOf("limit"), "there is no controller to limit", advice + ".");
    else if (arguments.has("seed"))
        throw InputError(Arguments::placeOf("seed"), "there is no controller whose sensors have noise",
                         "Give --sample and --noise. A noise signal takes its own seed.");
    else if (movesSetPoint)
        throw InputError(Arguments::placeOf("at"), "there is no controller to take this set point",
                         advice + ", or give an initial state with --set.");
    setLoopValues(arguments, setup);
}

/// A command may ask for its setup more than once.
void printNoticesOnce(const Setup& setup) {
    static std::set<std::string> printed;
    for (const std::string& notice : noticesOf(setup))
        if (printed.insert(notice).second)
            warn(notice);
}

} // namespace

void designController(const Arguments& arguments, Setup& setup) {
    const LoopDesign design = designLoop(setup, controllerFrom(arguments, setup), consoleProgress());
    setup.controller = design.controller;
    for (const std::string& notice : design.notices)
        warn(notice);
}

Experiment experimentFrom(const Arguments& arguments, PointReaders readers) {
    Experiment experiment = experimentBeforeDesign(arguments);
    printNoticesOnce(experiment.setup);
    applyControllerOptions(arguments, experiment.setup, readers);
    return experiment;
}

Setup setupFrom(const Arguments& arguments) {
    Setup setup = setupBeforeDesign(arguments);
    printNoticesOnce(setup);
    applyControllerOptions(arguments, setup, PointReaders::Controller);
    return setup;
}

void warnOfLongSteps(const Experiment& experiment) {
    Setup first = experiment.setup;
    Setup last = finalSetup(experiment);
    first.until = last.until = experiment.endTime();
    std::vector<std::string> advice = stepAdvice(first);
    if (advice.empty() && last != first)
        advice = stepAdvice(last);
    for (const std::string& sentence : advice)
        warn("warning: " + sentence);
}

} // namespace oscilla::app

#include "app/common_options.h"

#include "app/console.h"
#include "core/analysis/comparison/step_advice.h"

#include <set>

namespace oscilla::app {
namespace {

/// Closes the loop when --q or --r is given, and changes a saved controller by --at or --limit.
void applyControllerOptions(const Arguments& arguments, Setup& setup, PointReaders readers) {
    const bool movesSetPoint = arguments.has("at") && readers == PointReaders::Controller;
    if (closesLoop(arguments) || (setup.controller && (movesSetPoint || arguments.has("limit"))))
        setup.controller = designFrom(arguments, setup).controller;
    else if (arguments.has("limit"))
        throw InputError(Arguments::placeOf("limit"), "there is no controller to limit",
                         "Close the loop with --q or --r.");
    else if (movesSetPoint)
        throw InputError(Arguments::placeOf("at"), "there is no controller to take this set point",
                         "Close the loop with --q or --r, or give an initial state with --set.");
}

/// A command may ask for its setup more than once.
void printNoticesOnce(const Setup& setup) {
    static std::set<std::string> printed;
    for (const std::string& notice : noticesOf(setup))
        if (printed.insert(notice).second)
            warn(notice);
}

} // namespace

LqrDesign designFrom(const Arguments& arguments, const Setup& setup) {
    LqrDesign design = designLqr(setup, lqrRequestFrom(arguments, setup), consoleProgress());
    for (const std::string& notice : design.notices)
        warn(notice);
    return design;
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

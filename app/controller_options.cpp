#include "app/controller_options.h"

#include "app/console.h"
#include "core/analysis/control/weights.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace oscilla::app {
namespace {

/// Takes "10" for every actuator, or "F=10" for one.
void applyLimit(std::string_view text, std::span<const std::string> names, std::span<double> limits) {
    const Place place = Arguments::placeOf("limit");
    const std::size_t equals = text.find('=');
    const double limit = parseConstant(text.substr(equals + 1), place);
    if (limit <= 0)
        throw InputError(place, "a limit must be positive");
    if (equals == std::string_view::npos)
        return void(std::ranges::fill(limits, limit));
    const std::string name = plainName(trimmed(text.substr(0, equals)));
    const auto actuator = std::ranges::find(names, name);
    if (actuator == names.end())
        throw InputError(place, "there is no actuator " + inQuotes(name), suggestName(name, names));
    limits[actuator - names.begin()] = limit;
}

} // namespace

std::vector<Option> controllerOptions() {
    return {{"q", "WEIGHTS",
             "Close the loop by LQR with these weights of the states: a diagonal, or rows split by ;"},
            {"r", "WEIGHTS", "The same for the inputs. Weights not given are 1"},
            {"at", "NAME=VALUE", "The controller's set point; states not named are 0 (repeatable)"},
            {"limit", "[NAME=]SIZE", "The most that every actuator, or this one, can give (repeatable)"}};
}

LqrDesign designFrom(const Arguments& arguments, const Setup& setup) {
    const std::vector<std::string> actuators = controlledInputs(*setup.model);
    LqrRequest request = lqrRequestOf(setup);
    if (const auto text = arguments.text("q")) {
        request.stateWeights = parseWeights(*text, namesOf(setup.model->states), Arguments::placeOf("q"));
        checkStateWeights(request.stateWeights, Arguments::placeOf("q"));
    }
    if (const auto text = arguments.text("r")) {
        request.inputWeights = parseWeights(*text, actuators, Arguments::placeOf("r"));
        checkInputWeights(request.inputWeights, Arguments::placeOf("r"));
    }
    if (arguments.has("at"))
        request.setPoint = parsePoint(setup, arguments.all("at"), Arguments::placeOf("at"));
    for (const std::string& list : arguments.all("limit"))
        for (const std::string& limit : splitList(list))
            applyLimit(limit, actuators, request.limits);

    LqrDesign design = designLqr(setup, request, consoleProgress());
    for (const std::string& notice : design.notices)
        warn(notice);
    return design;
}

bool closesLoop(const Arguments& arguments) {
    return arguments.has("q") || arguments.has("r");
}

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

} // namespace oscilla::app

#include "ui/options/controller_options.h"

#include "core/analysis/control/weights.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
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

LqrRequest lqrRequestFrom(const Arguments& arguments, const Setup& setup) {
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
        request.setPoint = pointChoiceFrom(arguments, setup).point;
    for (const std::string& limit : arguments.items("limit"))
        applyLimit(limit, actuators, request.limits);
    return request;
}

PointChoice pointChoiceFrom(const Arguments& arguments, const Setup& setup) {
    if (!arguments.has("at"))
        return {};
    return {PointChoice::Kind::Fixed, parsePoint(setup, arguments.all("at"), Arguments::placeOf("at"))};
}

Arguments optionsFor(const OperatingPoint& point, const Model& model) {
    Arguments options;
    for (const std::string& assignment : pointAssignments(model, point))
        options.add("at", assignment);
    // Without any, the point would be the model's own.
    return options.has("at") ? options : Arguments{{"at", model.states.front().name + "=0"}};
}

Arguments optionsFor(const LqrRequest& request, const Model& model) {
    Arguments options{{"q", weightsText(request.stateWeights)}, {"r", weightsText(request.inputWeights)}};
    if (request.setPoint)
        options.add(optionsFor(*request.setPoint, model));
    const std::vector<std::string> actuators = controlledInputs(model);
    for (std::size_t i = 0; i < std::min(actuators.size(), request.limits.size()); ++i)
        if (std::isfinite(request.limits[i]))
            options.add("limit", actuators[i] + "=" + exactText(request.limits[i]));
    return options;
}

} // namespace oscilla::ui

#include "core/simulation/loop/loop_values.h"

#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/simulation/loop/loop_checks.h"

namespace oscilla {
namespace {

std::vector<ByName<double*>> numbersOf(Controller& controller, const Model& model) {
    Loop& loop = controller.loop;
    std::vector<ByName<double*>> numbers;
    if (loop.feedback == Loop::Feedback::Pid)
        numbers = {{"loop.kp", &loop.pid.kp},
                   {"loop.ki", &loop.pid.ki},
                   {"loop.kd", &loop.pid.kd},
                   {"loop.tf", &loop.pid.lag}};
    if (loop.isSampled())
        numbers.insert(numbers.end(), {{"loop.sample", &loop.sample}, {"loop.delay", &loop.delay}});
    const std::vector<std::string> columns = gainColumnNames(loop, model);
    for (std::size_t row = 0; loop.feedsBackStates() && row < controller.actuators.size(); ++row) {
        const std::string input = model.inputs[controller.actuators[row]].name + ".";
        for (std::size_t i = 0; i < columns.size(); ++i)
            numbers.push_back({"K." + (controller.actuators.size() > 1 ? input : "") + columns[i],
                               &controller.gain(row, i)});
    }
    return numbers;
}

double& numberNamed(std::optional<Controller>& controller, const Model& model, std::string_view name,
                    const Place& place) {
    if (!controller)
        throw InputError(place, inQuotes(name) + " is a value of the controller, and there is none",
                         "Close the loop first (‹q›, ‹poles›, ‹gain›, ‹pid› or ‹law›).");
    const auto numbers = numbersOf(*controller, model);
    const std::size_t last = name.rfind('.') + 1;
    const auto index = indexOf(numbers, std::string(name.substr(0, last)) + plainName(name.substr(last)));
    if (!index)
        throw InputError(place, "this controller has no value " + inQuotes(name),
                         name == "loop.sample" || name == "loop.delay" ? "Give it a ‹sample› first."
                                                                       : suggestName(name, namesOf(numbers)));
    return *numbers[*index].value;
}

} // namespace

bool isLoopValue(const Model& model, std::string_view name) {
    return (name.starts_with("loop.") || name.starts_with("K.")) &&
           !indexOf(model.inputs, name.substr(0, name.find('.')));
}

std::vector<std::string> loopValueNames(const Setup& setup) {
    std::optional<Controller> controller = setup.controller;
    return controller ? namesOf(numbersOf(*controller, *setup.model)) : std::vector<std::string>();
}

double loopValue(const Setup& setup, std::string_view name, const Place& place) {
    std::optional<Controller> controller = setup.controller;
    return numberNamed(controller, *setup.model, name, place);
}

void setLoopValue(Setup& setup, std::string_view name, double value, const Place& place) {
    std::optional<Controller> controller = setup.controller;
    numberNamed(controller, *setup.model, name, place) = value;
    Loop& loop = controller->loop;
    if (name == "loop.sample" && !(value > 0))
        throw InputError(place, "the sample time must be above 0");
    if (controller->gain != setup.controller->gain) {
        loop.feedback = Loop::Feedback::Typed;
        loop.poles.clear();
    }
    checkController(*controller, *setup.model, place);
    setup.controller = std::move(controller);
}

std::vector<std::string> gainColumnNames(const Loop& loop, const Model& model) {
    std::vector<std::string> names = namesOf(model.states);
    for (const std::string& name : loop.integrals)
        names.push_back(name + "_integral");
    return names;
}

} // namespace oscilla

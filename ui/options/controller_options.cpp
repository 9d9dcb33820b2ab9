#include "ui/options/controller_options.h"

#include "core/analysis/control/loop_words.h"
#include "core/base/number_text.h"
#include "core/expr/parser.h"
#include "core/simulation/loop/loop_values.h"

#include <algorithm>

namespace oscilla::ui {

std::vector<Option> controllerOptions() {
    return {{"q", "WEIGHTS",
             "Close the loop by LQR with these weights of the states: a diagonal, or rows split by ;"},
            {"r", "WEIGHTS", "The same for the inputs. Weights not given are 1"},
            {"poles", "LIST", "Close the loop with these poles, as in -2+3i,-2-3i"},
            {"gain", "ROWS", "Close the loop with this K, its rows split by ;"},
            {"pid", "KP,KI,KD[,TF]",
             "Close the loop by a PID, whose derivative acts on the sensor through a lag TF"},
            {"law", "INPUT=EXPR",
             "Drive an input by an expression of states, outputs, parameters and t (repeatable)"},
            {"integral", "NAMES", "Integral action on these states or outputs"},
            {"reference", "NAME=SIGNAL", "What a state or an output should follow (repeatable)"},
            {"at", "NAME=VALUE", "The controller's set point; states not named are 0 (repeatable)"},
            {"wrap", "NAMES", "Angles whose errors go the short way round, or none; found by default"},
            {"actuators", "NAMES", "The inputs that the controller drives"},
            {"limit", "[NAME=]SIZE",
             "The most that every actuator, or this one, can give; or LOW:HIGH (repeatable)"},
            {"sensors", "NAMES", "What is measured; state feedback then acts on an observer's estimate"},
            {"observer-poles", "LIST", "Place the observer's poles"},
            {"process-noise", "W", "Of the states, for a Kalman filter; written as for --q"},
            {"sensor-noise", "V", "Of the sensors, likewise"},
            {"sample", "T", "The controller samples this often, and holds its commands"},
            {"delay", "T", "A command acts this long after its sample"},
            {"noise", "NAME=SIGMA", "Gaussian noise on a sensor's samples (repeatable)"},
            {"seed", "N", "Of that noise (1)"}};
}

bool closesLoop(const Arguments& arguments) {
    return std::ranges::any_of(controllerOptions(), [&](const Option& option) {
        return arguments.has(option.name) && option.name != "at" && option.name != "limit" &&
               option.name != "seed";
    });
}

Controller controllerFrom(const Arguments& arguments, const Setup& setup) {
    std::vector<LoopWord> words;
    for (const Option& option : controllerOptions())
        for (const std::string& text : arguments.all(option.name))
            words.push_back({option.name, text, Arguments::placeOf(option.name)});
    return withWords(setup, setup.controller, words);
}

void setLoopValues(const Arguments& arguments, Setup& setup) {
    for (const auto& [name, text] : arguments.assignments("set"))
        if (isLoopValue(*setup.model, name))
            setValue(setup, name, parseConstant(text, {"--set " + name}), Arguments::placeOf("set"));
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

Arguments optionsFor(Controller controller, const Model& model) {
    Arguments options;
    // Gains that were made for another sample time are made for that one again.
    if (Loop& loop = controller.loop; loop.designedSample > 0 && loop.designedSample != loop.sample) {
        options.add("set", "loop.sample=" + exactText(std::exchange(loop.sample, loop.designedSample)));
        options.add("set", "loop.delay=" + exactText(std::exchange(loop.delay, 0)));
    }
    for (const LoopWord& word : wordsFor(controller, model))
        options.add(word.name, word.text);
    return options;
}

} // namespace oscilla::ui

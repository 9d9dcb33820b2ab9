#include "app/common_options.h"
#include "app/console.h"
#include "app/linear_output.h"
#include "app/subcommands.h"
#include "core/base/number_text.h"
#include "core/linalg/matrix_parts.h"

namespace oscilla::app {
namespace {

std::string lqrJson(const Model& model, const LqrDesign& design) {
    return jsonDocument({{"K", rowsOf(design.solution.gain)},
                         {"S", rowsOf(design.solution.cost)},
                         {"poles", complexListJson(design.solution.poles)},
                         {"residual", design.solution.residual},
                         {"states", namesOf(model.states)},
                         {"inputs", controlledInputs(model)},
                         {"point", pointJson(model, design.controller.setPoint)}});
}

std::string lqrReport(const Model& model, const LqrDesign& design) {
    const std::vector<std::string> states = namesOf(model.states);
    return "The controller is u = u0 - K (x - x0).\nSet point: " +
           pointReport(model, design.controller.setPoint) + "\n\n" +
           matrixReport({"K", design.solution.gain, controlledInputs(model), states}) +
           matrixReport({"S", design.solution.cost, states, states}) +
           alignedText({{"Open-loop poles", polesText(design.openLoopPoles, 6)},
                        {"Closed-loop poles", polesText(design.solution.poles, 6)},
                        {"Riccati residual", roundedText(design.solution.residual, 2)}},
                       2);
}

void runLqr(const Arguments& arguments) {
    const Setup setup = setupBeforeDesign(arguments);
    warnOfLoopOptions(arguments, {"q", "r", "at", "limit"}, "as lqr designs plain state feedback");
    Arguments own;
    for (const std::string name : {"q", "r", "at", "limit"})
        for (const std::string& text : arguments.all(name))
            own.add(name, text);
    const LqrRequest saved = lqrRequestOf(setup);
    Setup plain = setup;
    plain.controller = {actuatorsOf(*setup.model),
                        {},
                        saved.setPoint.value_or(OperatingPoint()),
                        saved.limits,
                        saved.stateWeights,
                        saved.inputWeights};
    const Controller wanted = controllerFrom(own, plain);
    const LqrRequest request{wanted.stateWeights, wanted.inputWeights, wanted.limits,
                             wanted.setPoint.states.empty() ? std::nullopt : std::optional(wanted.setPoint)};
    const LqrDesign design = designLqr(setup, request, consoleProgress());
    for (const std::string& notice : design.notices)
        warn(notice);
    print(arguments.has("json") ? lqrJson(*setup.model, design) : lqrReport(*setup.model, design));
}

} // namespace

Subcommand lqrCommand() {
    return {
        "lqr",
        {"MODEL"},
        "Design a linear-quadratic regulator, u = -K x",
        {{"q", "WEIGHTS", "Weights of the states: a diagonal, rows split by ;, or one number (default 1)"},
         {"r", "WEIGHTS", "Weights of the inputs, likewise"},
         {"at", "NAME=VALUE", "The set point; the inputs that hold it are found (repeatable)"},
         {"json", "", "Write K, S and the closed-loop poles as JSON"}},
        {"oscilla lqr cart-pole --q 1,1,0,0 --r 1", "oscilla lqr pendulum --at theta=pi --json"},
        runLqr};
}

} // namespace oscilla::app

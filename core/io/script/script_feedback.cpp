#include "core/io/script/script_feedback.h"

#include "core/base/text.h"

namespace oscilla {

ScriptFeedback scriptFeedback(const Controller& controller, ScriptCode& code) {
    const bool python = code.isPython();
    const std::size_t states = controller.gain.columns();
    std::vector<std::string> rows;
    std::vector<double> inputs;
    for (std::size_t row = 0; row < controller.actuators.size(); ++row) {
        rows.push_back(code.numbers(std::span(controller.gain.values()).subspan(row * states, states)));
        inputs.push_back(controller.setPoint.inputs[controller.actuators[row]]);
    }
    const auto fresh = [&](const char* name) { return code.constant(code.freshName(name)); };
    const auto [gain, target, held, limit] =
        std::array{fresh("gain"), fresh("target"), fresh("held"), fresh("limit")};
    const std::string wanted = held + " - " + gain + (python ? " @ " : "*") + "(state - " + target + ")";
    ScriptFeedback feedback;
    feedback.name = code.freshName("feedback");
    feedback.law = python ? "np.clip(" + wanted + ", -" + limit + ", " + limit + ")"
                          : "max(min(" + wanted + ", " + limit + "), -" + limit + ")";
    feedback.constants = code.comment("State feedback: u = held - gain (state - target), within the limits") +
                         code.statement(gain, python ? code.column(code.list(rows))
                                                     : "[" + joined(rows, "; ...\n    ") + "]") +
                         code.statement(target, code.column(code.numbers(controller.setPoint.states))) +
                         code.statement(held, code.column(code.numbers(inputs))) +
                         code.statement(limit, code.column(code.numbers(controller.limits)));
    return feedback;
}

} // namespace oscilla

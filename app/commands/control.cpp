#include "app/common_options.h"
#include "app/console.h"
#include "app/linear_output.h"
#include "app/subcommands.h"
#include "core/analysis/control/difference_equations.h"
#include "core/analysis/control/loop_matrices.h"
#include "core/analysis/control/loop_report.h"
#include "core/analysis/control/loop_responses.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_values.h"

namespace oscilla::app {
namespace {

struct LoopFindings {
    explicit LoopFindings(const Setup& closed)
        : setup(closed), linear(closed), margins(loopResponseOf(linear).margins), step(referenceStep(closed)),
          disturbance(disturbanceStep(closed)),
          longest(loop.isSampled() && linear.doubt().empty() ? longestSample(closed, consoleProgress())
                                                             : std::nullopt) {}

    const Setup& setup;
    const Model& model = *setup.model;
    const Controller& controller = *setup.controller;
    const Loop& loop = controller.loop;
    LinearLoop linear;
    Margins margins;
    LoopStep step, disturbance;
    std::optional<double> longest;
};

Json numberOrNull(std::optional<double> value) {
    return value ? Json(*value) : Json();
}

Json loopStepJson(const LoopStep& step) {
    const auto& measures = step.response.measures;
    if (!measures)
        return {};
    return {{"from", step.source},
            {"to", step.target},
            {"final", measures->finalValue},
            {"peak", measures->peak},
            {"peak_time", measures->peakTime},
            {"overshoot", numberOrNull(measures->overshoot)},
            {"rise_time", numberOrNull(measures->riseTime)},
            {"settling_time", numberOrNull(measures->settlingTime)}};
}

std::string controlJson(const LoopFindings& found) {
    const Loop& loop = found.loop;
    const auto& [gain, phase, delay] = found.margins;
    const auto [kp, ki, kd, lag] = loop.pid;
    return jsonDocument(
        {{"K", loop.feedsBackStates() ? Json(rowsOf(found.controller.gain)) : Json()},
         {"L", loop.observes() ? Json(rowsOf(loop.observer.gain)) : Json()},
         {"pid", loop.feedback == Loop::Feedback::Pid ? Json(std::vector{kp, ki, kd, lag}) : Json()},
         {"poles", complexListJson(found.linear.poles())},
         {"stability",
          nameOf(found.linear.doubt().empty() ? found.linear.stability() : Stability::Undecided)},
         {"growth_rate", found.linear.growthRate()},
         {"margins",
          {{"gain", gain ? Json(gain->value) : Json()},
           {"gain_omega", gain ? Json(gain->omega) : Json()},
           {"phase_deg", phase ? Json(phase->value) : Json()},
           {"phase_omega", phase ? Json(phase->omega) : Json()},
           {"delay", numberOrNull(delay)}}},
         {"sample", loop.isSampled() ? Json(loop.sample) : Json()},
         {"longest_sample", numberOrNull(found.longest)},
         {"step", loopStepJson(found.step)},
         {"disturbance", loopStepJson(found.disturbance)},
         {"states", gainColumnNames(loop, found.model)},
         {"inputs", namesAt(found.model.inputs, found.controller.actuators)},
         {"sensors", loop.sensors},
         {"point", pointJson(found.model, found.linear.point())}});
}

std::string loopStepText(const LoopStep& step) {
    const auto& measures = step.response.measures;
    if (!measures)
        return step.response.time.empty() ? "does not reach " + step.target
                                          : step.target + " does not settle";
    std::string text = step.target + " ends at " + roundedText(measures->finalValue);
    if (!measures->overshoot)
        return text + ", after a peak of " + roundedText(measures->peak) + " at " +
               roundedText(measures->peakTime) + " s";
    text += ", overshoots by " + roundedText(*measures->overshoot, 3) + " %";
    for (const auto& [words, time] :
         {std::pair(", rises in ", measures->riseTime), std::pair(", settles in ", measures->settlingTime)})
        if (time)
            text += words + roundedText(*time, 3) + " s";
    return text;
}

std::string controlReport(const LoopFindings& found) {
    const Loop& loop = found.loop;
    const std::vector<std::string> inputs = namesAt(found.model.inputs, found.controller.actuators);
    std::string text = std::string(nameOf(loop.feedback)) + " on " + joined(inputs);
    if (!loop.sensors.empty())
        text += ", from " + joined(loop.sensors);
    if (loop.observes())
        text += loop.observer.kind == StateObserver::Kind::Kalman ? " by a Kalman filter"
                                                                  : " by a Luenberger observer";
    if (loop.isSampled())
        text += ", sampled every " + roundedText(loop.sample, 6) + " s";
    if (loop.delay > 0)
        text += " and delayed by " + roundedText(loop.delay, 6) + " s";
    const std::string setPoint = pointReport(found.model, found.controller.setPoint);
    text += ".\nSet point: " + setPoint + "\n";
    if (const std::string rest = pointReport(found.model, found.linear.point()); rest != setPoint)
        text += "Analysed where the loop rests: " + rest + "\n";
    text += "\n";
    for (const LabelledMatrix& matrix : loopMatrices(found.setup))
        if (matrix.name == "K" || matrix.name == "L")
            text += matrixReport(matrix);

    std::vector<std::vector<std::string>> rows;
    if (const auto [kp, ki, kd, lag] = loop.pid; loop.feedback == Loop::Feedback::Pid)
        rows.push_back({"KP, KI, KD, TF",
                        joined(std::vector{exactText(kp), exactText(ki), exactText(kd), exactText(lag)})});
    for (const auto& [input, law] : loop.laws)
        rows.push_back({"Law of " + input, law});
    const std::string plane = loop.isSampled() ? ", in z" : "";
    rows.insert(rows.end(), {{"Open-loop poles" + plane, polesText(found.linear.openPoles(), 6)},
                             {"Closed-loop poles" + plane, polesText(found.linear.poles(), 6)},
                             {"Stability", stabilityText(found.linear)},
                             {"Gain margin at " + inputs[0], gainMarginText(found.margins, 6)},
                             {"Phase margin", phaseMarginText(found.margins, 6)},
                             {"Delay margin", delayMarginText(found.margins, found.linear, 6)}});
    if (loop.isSampled() && found.linear.doubt().empty())
        rows.push_back(
            {"Longest sample time", found.longest ? roundedText(*found.longest, 6) + " s, with these gains"
                                    : found.linear.growthRate() > 0
                                        ? "none, as every shorter one that was tried is unstable too"
                                        : "none up to 1000 times this one"});
    rows.push_back({"Step of " + found.step.source + "'s reference", loopStepText(found.step)});
    rows.push_back({"Step added to " + found.disturbance.source, loopStepText(found.disturbance)});
    return text + alignedText(rows, 2);
}

std::string controlCode(const Setup& setup, const std::string& form) {
    const std::vector<std::string> forms{"numpy", "matlab", "latex", "difference"};
    const auto index = std::ranges::find(forms, form) - forms.begin();
    if (index == std::ssize(forms))
        throw InputError(Arguments::placeOf("code"), "there is no form " + inQuotes(form),
                         suggestName(form, forms));
    if (form != "difference")
        return matrixCode(loopMatrices(setup), static_cast<MatrixLanguage>(index));
    if (!setup.controller->loop.isSampled())
        throw InputError(Arguments::placeOf("code"), "only a sampled loop has difference equations",
                         "Give --sample.");
    return differenceEquations(setup);
}

void reportControl(const Arguments& arguments) {
    Setup setup = setupBeforeDesign(arguments);
    if (!setup.controller || closesLoop(arguments) || arguments.has("at") || arguments.has("limit"))
        designController(arguments, setup);
    setLoopValues(arguments, setup);
    if (const auto form = arguments.text("code"))
        return print(controlCode(setup, *form));
    const LoopFindings found(setup);
    for (const std::string& caveat : loopCaveats(setup, found.linear))
        warn(caveat);
    print(arguments.has("json") ? controlJson(found) : controlReport(found));
}

} // namespace

Subcommand controlCommand() {
    return {"control",
            {"MODEL"},
            "Design a control loop, and report its poles, margins and step responses",
            {{"json", "", "Write the report as JSON"},
             {"code", "FORM", "Write the design as numpy, matlab or latex; or as difference equations"}},
            {"oscilla control mass-spring-damper --pid 8,6,3,0.05",
             "oscilla control double-integrator --poles -2+3i,-2-3i --json",
             "oscilla control cart-pole --q 1,1,0,0 --sensors p,theta --sample 0.02 --code difference"},
            reportControl};
}

} // namespace oscilla::app

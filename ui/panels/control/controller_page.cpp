// The page of a DesignPanel for the controller's kind, gains and laws.
#include "ui/panels/control/design_panel.h"

#include "core/analysis/control/loop_report.h"
#include "core/analysis/control/loop_words.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_equations.h"
#include "core/simulation/loop/loop_values.h"
#include "ui/charts/ticks.h"
#include "ui/panels/control/pole_map.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/value_slider.h"

#include <QBoxLayout>

namespace oscilla::ui {
namespace {

QStringList symbolsOf(const std::vector<std::string>& names) {
    QStringList symbols;
    for (const std::string& name : names)
        symbols << RichText::symbol(name).plain();
    return symbols;
}

/// u₀ - K (x - x₀), with gains short enough to edit.
std::string feedbackAsLaw(const Controller& controller, const Model& model, std::size_t input) {
    const OperatingPoint& point = controller.setPoint;
    const auto row = static_cast<std::size_t>(std::ranges::find(controller.actuators, input) -
                                              controller.actuators.begin());
    const auto less = [](double value) { return value < 0 ? " + " : " - "; };
    std::string law = point.states.empty() ? "0" : exactText(point.inputs[input]);
    for (std::size_t i = 0; row < controller.gain.rows() && i < point.states.size(); ++i) {
        const double gain = controller.gain(row, i);
        const double at = point.states[i];
        const std::string& name = model.states[i].name;
        if (std::abs(gain) > 1e-9 * largestMagnitude(controller.gain.row(row)))
            law += less(gain) + roundedText(std::abs(gain)) + "*" +
                   (at == 0 ? name : "(" + name + less(at) + exactText(std::abs(at)) + ")");
    }
    return law.starts_with("0 + ") ? law.substr(4) : law.starts_with("0 - ") ? "-" + law.substr(4) : law;
}

} // namespace

/// The new kind starts as near as it can to the loop as it is.
DesignPanel::Words DesignPanel::wordsForKind(Loop::Feedback kind) {
    Loop& loop = request_.loop;
    const bool wasPid = loop.feedback == Loop::Feedback::Pid;
    Words words{{"feedback", std::string(feedbackWords[static_cast<std::size_t>(kind)])}};
    if (loop.feedback == Loop::Feedback::None)
        loop.laws.clear();
    if (wasPid || kind == Loop::Feedback::None)
        words.push_back({"sensors", "none"});
    if (kind == Loop::Feedback::Placed)
        loop.poles = listOf(design_.feedbackPoles, roundedPole);
    if (const Matrix& last = design_.controller.gain;
        kind == Loop::Feedback::Typed && last.values().size() == request_.gain.values().size())
        request_.gain = last;
    if (kind == Loop::Feedback::Pid && loop.pid == Pid())
        loop.pid.lag = 0.05;
    for (const std::size_t input : request_.actuators)
        if (const std::string& name = document_.model().inputs[input].name;
            kind == Loop::Feedback::None && !indexOf(loop.laws, name))
            words.push_back(
                {"law", name + "=" + feedbackAsLaw(design_.controller, document_.model(), input)});
    return words;
}

void DesignPanel::addControllerPage(QBoxLayout& box) {
    const Model& model = document_.model();
    const Loop& loop = request_.loop;
    QStringList kinds;
    for (std::size_t kind = 0; kind < feedbackWords.size(); ++kind)
        kinds << toQString(nameOf(static_cast<Loop::Feedback>(kind)));
    addChoice(
        box, "controllerKind", "Controller", kinds, [&loop] { return static_cast<int>(loop.feedback); },
        [this](int kind) { return wordsForKind(static_cast<Loop::Feedback>(kind)); });
    switch (loop.feedback) {
    case Loop::Feedback::Lqr:
        addWeights(box,
                   {"Q", "the cost of the states", "q", gainColumnNames(loop, model), &request_.stateWeights},
                   {"R", "the cost of the inputs", "r", namesAt(model.inputs, request_.actuators),
                    &request_.inputWeights});
        break;
    case Loop::Feedback::Placed: addPoles(box, "poles", loop.poles); break;
    case Loop::Feedback::Typed: addTypedGain(box); break;
    case Loop::Feedback::Pid: addPid(box); break;
    case Loop::Feedback::None: return addLaws(box);
    }
    if (loop.feedsBackStates())
        addTicks(addSection(box, "Integral action", !loop.integrals.empty()), "integral",
                 measurableNames(model), "Integrate the error of", [&loop] { return loop.integrals; });
    addLaws(addSection(box, "A law on top", !loop.laws.empty()));
}

void DesignPanel::addTypedGain(QBoxLayout& box) {
    const Matrix& gain = request_.gain;
    const Names columns = gainColumnNames(request_.loop, document_.model());
    for (std::size_t i = 0; gain.rows() == 1 && i < std::min(columns.size(), mostControlsOfAKind); ++i) {
        const double size = gain(0, i) == 0 ? 10 : roundStep(2 * std::abs(gain(0, i)));
        const QString name = toQString(columns[i]);
        addSlider(
            box,
            {"K:" + name, RichText::symbol(columns[i]), "The gain on " + name, "", -size, size, gain(0, i)},
            [&gain, i] { return gain(0, i); },
            [this, i](double value) {
                request_.gain(0, i) = value;
                return Words();
            });
    }
    addField(
        box, "K", "K =", "All of K, for u = u0 - K (x - x0): a row an actuator, split by ;",
        [this] { return wordsFor(request_, document_.model()).front().text; },
        [](const std::string& text) {
            return Words{{"gain", text}};
        });
}

void DesignPanel::addPid(QBoxLayout& box) {
    const Model& model = document_.model();
    const Loop& loop = request_.loop;
    const Names sensors = measurableNames(model);
    addChoice(
        box, "pidSensor", "From", symbolsOf(sensors),
        [&loop, sensors] {
            return static_cast<int>(std::ranges::find(sensors, loop.sensors[0]) - sensors.begin());
        },
        [sensors](int index) {
            return Words{{"sensors", sensors[index]}};
        });
    if (const Names inputs = namesOf(model.inputs); inputs.size() > 1)
        addChoice(
            box, "pidActuator", "To", symbolsOf(inputs),
            [this] { return static_cast<int>(request_.actuators[0]); },
            [inputs](int index) {
                return Words{{"actuators", inputs[index]}};
            });
    const std::array<std::pair<SliderSpec, double Pid::*>, 4> gains{
        {{{"kp", RichText::symbol("K_P"), "The gain on the error", "", 0.01, 1000, 1}, &Pid::kp},
         {{"ki", RichText::symbol("K_I"), "The gain on the error's integral", "", 0.01, 1000, 0}, &Pid::ki},
         {{"kd", RichText::symbol("K_D"), "The gain on the sensor's rate", "", 0.01, 100, 0}, &Pid::kd},
         {{"tf", RichText::symbol("T_F"), "The lag that smooths that rate", "s", 0.005, 1, 0.05},
          &Pid::lag}}};
    for (const auto& gain : gains)
        addSlider(
            box, gain.first, [&loop, member = gain.second] { return loop.pid.*member; },
            [&loop, member = gain.second](double value) {
                Pid pid = loop.pid;
                pid.*member = value;
                return Words{{"pid", joined(listOf(std::array{pid.kp, pid.ki, pid.kd, pid.lag}, exactText))}};
            });
}

void DesignPanel::addLaws(QBoxLayout& box) {
    const Loop& loop = request_.loop;
    const bool standsAlone = loop.feedback == Loop::Feedback::None;
    box.addWidget(new NoteLabel(
        QString("Any expression of states, outputs, parameters and t. NAME_ref is a reference") +
        (standsAlone ? "." : ", and feedback is what the controller above gives.")));
    const std::vector<Input>& inputs = document_.model().inputs;
    for (const std::string& name : standsAlone ? namesOf(inputs) : namesAt(inputs, request_.actuators))
        addField(
            box, toQString("law:" + name), RichText::symbol(name).plain() + " =",
            "The law of " + toQString(name),
            [&loop, name] {
                const auto index = indexOf(loop.laws, name);
                return index ? loop.laws[*index].value : "";
            },
            [name](const std::string& text) {
                return Words{{"law", name + "=" + text}};
            });
}

} // namespace oscilla::ui

// What a DesignPanel shows for each block of the loop.
#include "ui/panels/control/design_panel.h"

#include "core/analysis/control/angles.h"
#include "core/analysis/control/loop_report.h"
#include "core/analysis/control/loop_words.h"
#include "core/analysis/linear/poles/modes.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_equations.h"
#include "core/simulation/loop/loop_values.h"
#include "ui/charts/ticks.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/panels/control/pole_map.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/section.h"
#include "ui/widgets/value_slider.h"

#include <ranges>

namespace oscilla::ui {
namespace {

QBoxLayout& addSection(QBoxLayout& box, const QString& title, bool isOpen = true) {
    auto* section = new Section(title);
    section->setOpen(isOpen);
    box.addWidget(section);
    return section->body();
}

QStringList symbolsOf(const std::vector<std::string>& names) {
    QStringList symbols;
    for (const std::string& name : names)
        symbols << RichText::symbol(name).plain();
    return symbols;
}

/// The ends of an input's own slider, which is the best guess at what it can give.
ActuatorRange usualRange(const Input& input) {
    const ActuatorRange range{input.min.value_or(-5), input.max.value_or(5)};
    return range.low < range.high ? range : ActuatorRange{-5, 5};
}

std::string limitWord(const std::string& input, ActuatorRange range) {
    const auto end = [](double value) { return std::isinf(value) ? "" : exactText(value); };
    return input + "=" + end(range.low) + ":" + end(range.high);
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

const Quantity& DesignPanel::quantityNamed(const Model& model, const std::string& name) {
    if (const auto state = indexOf(model.states, name))
        return model.states[*state];
    if (const auto input = indexOf(model.inputs, name))
        return model.inputs[*input];
    return model.outputs[*indexOf(model.outputs, name)];
}

void DesignPanel::addReferencePage(QBoxLayout& box) {
    const Model& model = document_.model();
    const Loop& loop = request_.loop;
    const auto point = [this]() -> const OperatingPoint& {
        return (request_.setPoint.states.empty() ? design_.controller : request_).setPoint;
    };
    QBoxLayout& place = addSection(box, "Set point");
    const std::vector<std::size_t> states = shapeStates(model);
    for (const std::size_t i : states | std::views::take(mostControlsOfAKind)) {
        const State& state = model.states[i];
        const QString name = toQString(state.name);
        addSlider(
            place,
            {"at:" + name, RichText::symbol(state.name), "Where the controller holds " + name, state.unit,
             state.min.value_or(-2), state.max.value_or(2)},
            [=] { return point().states[i]; },
            [=, this](double value) {
                request_.setPoint = point();
                request_.setPoint.states[i] = value;
                movedState_ = i;
                return Words();
            });
    }
    if (const Names angles = periodicStates(document_.setup()); !angles.empty())
        addCheck(
            place, "wrap", "Turn the short way round", "Wrap the errors of " + toQString(joined(angles)),
            [&loop] { return !loop.wrapped.empty(); },
            [=](bool on) {
                return Words{{"wrap", on ? joined(angles) : "none"}};
            });

    QBoxLayout& follow = addSection(box, "Follow in time");
    follow.addWidget(
        new NoteLabel("A number, or a signal such as sin(t) or square(0.1). Empty keeps the set point."));
    const Names names = loop.feedback == Loop::Feedback::Pid ? loop.sensors : measurableNames(model);
    for (const std::string& name : names | std::views::take(mostControlsOfAKind))
        addField(
            follow, toQString("reference:" + name), RichText::symbol(name).plain() + " =",
            "What " + toQString(name) + " should follow",
            [&loop, name] {
                const auto index = indexOf(loop.references, name);
                return index ? signalText(loop.references[*index].value) : "";
            },
            [name](const std::string& text) {
                return Words{{"reference", name + "=" + text}};
            });
}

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
        addWeights(box, "Q", "the cost of the states", "q", gainColumnNames(loop, model),
                   [this]() -> Matrix& { return request_.stateWeights; });
        addWeights(box, "R", "the cost of the inputs", "r", namesAt(model.inputs, request_.actuators),
                   [this]() -> Matrix& { return request_.inputWeights; });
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

/// A round time that takes the fastest pole in small strides.
double DesignPanel::suggestedSample() const {
    double fastest = 0;
    for (const Complex pole : design_.feedbackPoles)
        fastest = std::max(fastest, std::abs(pole));
    return fastest > 0 ? roundStep(0.1 / fastest) : 0.02;
}

void DesignPanel::addComputerPage(QBoxLayout& box) {
    const Loop& loop = request_.loop;
    const double usual = loop.isSampled() ? roundStep(loop.sample) : suggestedSample();
    QBoxLayout& body = addSection(box, "Computer");
    addCheck(
        body, "sampled", "Sample and hold",
        "The controller reads its sensors now and then, and holds its commands",
        [&loop] { return loop.isSampled(); },
        [usual](bool on) {
            return Words{{"sample", on ? exactText(usual) : "none"}};
        });
    const std::array<SliderSpec, 2> specs{
        {{"sample", RichText::symbol("T"), "The sample time", "s", usual / 4, 25 * usual, usual, true},
         {"delay", "Delay", "The time from a sample until its command acts", "s", 0, 10 * usual, 0}}};
    for (const SliderSpec& spec : specs) {
        const bool isDelay = spec.name == "delay";
        auto* slider = addSlider(body, spec,
                                 [&loop, isDelay, usual] {
                                     return isDelay ? loop.delay : loop.isSampled() ? loop.sample : usual;
                                 },
                                 {});
        connect(slider, &ValueSlider::edited, this, [this, name = spec.name, usual](double value) {
            const LoopWord word{name.toStdString(), exactText(value)};
            if (!request_.loop.isSampled())
                amend({{"sample", exactText(usual)}, word});
            else if (change({word}))
                emit retimed("loop." + name, value);
        });
    }
    body.addWidget(
        new NoteLabel("A closed loop keeps its gains while these slide, so you can see where it fails. "
                      "Update the gain designs for the new sample time."));
}

bool DesignPanel::hasTwoEnds(std::size_t row) const {
    const Input& input = document_.model().inputs[request_.actuators[row]];
    return usualRange(input).low != -usualRange(input).high || indexOf(request_.loop.ranges, input.name);
}

void DesignPanel::addActuatorsPage(QBoxLayout& box) {
    const Model& model = document_.model();
    const Names driven = namesAt(model.inputs, request_.actuators);
    const auto rangeAt = [this](std::size_t row) { return rangeOf(request_, document_.model(), row); };
    const auto isLimited = [=](std::size_t row) {
        return std::isfinite(rangeAt(row).low) || std::isfinite(rangeAt(row).high);
    };
    const auto usual =
        listOf(request_.actuators, [&](std::size_t input) { return usualRange(model.inputs[input]); });
    QBoxLayout& limits = addSection(box, "Actuator limits");
    addCheck(
        limits, "limited", "Limit the actuators", "Clip each input at its limits",
        [=] { return std::ranges::any_of(std::views::iota(std::size_t{0}, driven.size()), isLimited); },
        [=](bool on) {
            Words words;
            for (std::size_t row = 0; row < driven.size(); ++row)
                words.push_back({"limit", on ? limitWord(driven[row], usual[row]) : driven[row] + "=none"});
            return words;
        });
    for (std::size_t row = 0; row < std::min(driven.size(), mostControlsOfAKind); ++row) {
        const std::string& name = driven[row];
        const std::string& unit = quantityNamed(model, name).unit;
        const double size = std::max(-usual[row].low, usual[row].high);
        const auto shown = [=] { return isLimited(row) ? rangeAt(row) : usual[row]; };
        if (!hasTwoEnds(row)) {
            auto* slider = addSlider(
                limits,
                {toQString("limit:" + name), "±" + RichText::symbol(name),
                 "The most that " + toQString(name) + " can give", unit, size / 50, 20 * size, size, true},
                [=] { return shown().high; },
                [=](double value) {
                    return Words{{"limit", name + "=" + exactText(value)}};
                });
            refreshers_.emplace_back([=] { slider->setEnabled(isLimited(row)); });
            continue;
        }
        for (const auto end : {&ActuatorRange::low, &ActuatorRange::high}) {
            const bool isLow = end == &ActuatorRange::low;
            auto* slider = addSlider(
                limits,
                {toQString((isLow ? "least:" : "limit:") + name),
                 RichText::symbol(name) + (isLow ? " ≥" : " ≤"),
                 (isLow ? "The least that " : "The most that ") + toQString(name) + " can give", unit,
                 usual[row].low - size / 2, usual[row].high + size / 2, usual[row].*end},
                [=] { return std::isfinite(shown().*end) ? shown().*end : usual[row].*end; },
                [=](double value) {
                    ActuatorRange range = shown();
                    range.*end = value;
                    return Words{{"limit", limitWord(name, range)}};
                });
            refreshers_.emplace_back([=] { slider->setEnabled(std::isfinite(rangeAt(row).*end)); });
        }
    }
    addField(
        limits, "limits", "Limits", "All the limits, as in F=5 or T=0:20; an end left out is free",
        [this] {
            const std::vector<LoopWord> words = wordsFor(request_, document_.model());
            const auto index = indexOf(words, "limit");
            return index ? words[*index].text : "";
        },
        [](const std::string& text) {
            return Words{{"limit", trimmed(text).empty() ? "none" : "none," + text}};
        });
    if (request_.loop.feedsBackStates() && model.inputs.size() > 1)
        addTicks(addSection(box, "Inputs that the controller drives"), "actuators", namesOf(model.inputs),
                 "Drive", [this] { return namesAt(document_.model().inputs, request_.actuators); });
}

void DesignPanel::addSensorsPage(QBoxLayout& box) {
    const Model& model = document_.model();
    const Loop& loop = request_.loop;
    QBoxLayout& sensors = addSection(box, "Sensors");
    if (loop.feedback == Loop::Feedback::Pid) {
        sensors.addWidget(new NoteLabel("A PID has one sensor, which is chosen with its gains."));
    } else {
        sensors.addWidget(new NoteLabel(
            loop.feedsBackStates() ? "Tick what is measured, and an observer estimates the rest. With none "
                                     "ticked the controller knows every state."
                                   : "A law reads any state. Tick one to give it noise."));
        addTicks(sensors, "sensors", measurableNames(model), "Measure", [&loop] { return loop.sensors; });
    }
    if (loop.sensors.empty())
        return;
    QBoxLayout& noise = addSection(box, "Noise on each sample");
    for (const std::string& name : loop.sensors | std::views::take(mostControlsOfAKind)) {
        const Quantity& quantity = quantityNamed(model, name);
        addSlider(
            noise,
            {toQString("noise:" + name), RichText::symbol(name),
             "The standard deviation of the noise on " + toQString(name), quantity.unit, 0,
             roundStep(visibleSize(quantity) / 20), 0},
            [&loop, name] {
                const auto index = indexOf(loop.noise, name);
                return index ? loop.noise[*index].value : 0;
            },
            [this, name](double value) {
                const double sample = request_.loop.isSampled() ? request_.loop.sample : suggestedSample();
                return Words{{"noise", name + "=" + exactText(value)}, {"sample", exactText(sample)}};
            });
    }
    addField(
        noise, "seed", "Seed", "The same seed gives the same noise",
        [&loop] { return std::to_string(loop.seed); },
        [](const std::string& text) {
            return Words{{"seed", text}};
        });
}

void DesignPanel::addObserverPage(QBoxLayout& box) {
    StateObserver& observer = request_.loop.observer;
    if (!request_.loop.observes())
        return addSection(box, "Observer")
            .addWidget(
                new NoteLabel(request_.loop.feedsBackStates()
                                  ? "There is none until you tick some sensors, in the block to the right."
                                  : "Only state feedback needs one: LQR, pole placement or a typed gain."));
    addChoice(
        box, "observerKind", "Observer", {"Kalman filter", "Luenberger, by its poles"},
        [&observer] { return static_cast<int>(observer.kind); },
        [this, &observer](int kind) {
            observer.kind = static_cast<StateObserver::Kind>(kind);
            observer.poles = listOf(design_.observerPoles, roundedPole);
            return Words();
        });
    if (observer.kind == StateObserver::Kind::Luenberger)
        return addPoles(box, "observer-poles", observer.poles);
    addWeights(box, "W", "the noise that stirs the states", "process-noise",
               namesOf(document_.model().states), [&observer]() -> Matrix& { return observer.processNoise; });
    addWeights(box, "V", "the noise of the sensors", "sensor-noise", request_.loop.sensors,
               [&observer]() -> Matrix& { return observer.sensorNoise; });
}

} // namespace oscilla::ui

// The page of a DesignPanel for the set point and the references.
#include "ui/panels/control/design_panel.h"

#include "core/analysis/control/angles.h"
#include "core/analysis/control/loop_words.h"
#include "core/analysis/linear/poles/modes.h"
#include "core/base/text.h"
#include "core/simulation/loop/loop_equations.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/value_slider.h"

#include <QBoxLayout>

#include <ranges>

namespace oscilla::ui {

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

} // namespace oscilla::ui

// The page of a DesignPanel for the sensors and their noise.
#include "ui/panels/control/design_panel.h"

#include "core/analysis/control/loop_words.h"
#include "core/base/number_text.h"
#include "core/simulation/loop/loop_equations.h"
#include "ui/charts/ticks.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/value_slider.h"

#include <QBoxLayout>

#include <ranges>

namespace oscilla::ui {

void DesignPanel::addSensorTicks(QBoxLayout& box) {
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
}

void DesignPanel::addSensorsPage(QBoxLayout& box) {
    const Model& model = document_.model();
    const Loop& loop = request_.loop;
    addSensorTicks(box);
    if (loop.sensors.empty())
        return;
    QBoxLayout& noise = addSection(box, "Noise on each sample", !loop.noise.empty());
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

} // namespace oscilla::ui

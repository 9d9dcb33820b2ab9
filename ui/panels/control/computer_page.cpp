// The page of a DesignPanel for the sample time and the delay.
#include "ui/panels/control/design_panel.h"

#include "core/base/number_text.h"
#include "ui/charts/ticks.h"
#include "ui/widgets/note_label.h"
#include "ui/widgets/value_slider.h"

#include <QBoxLayout>

namespace oscilla::ui {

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
        new NoteLabel("A closed loop keeps its gains while these slide, so you can see where it fails."));
}

} // namespace oscilla::ui

// The page of a DesignPanel for the observer.
#include "ui/panels/control/design_panel.h"

#include "core/base/lists.h"
#include "ui/panels/control/pole_map.h"
#include "ui/widgets/note_label.h"

#include <QBoxLayout>

namespace oscilla::ui {

void DesignPanel::addObserverPage(QBoxLayout& box) {
    StateObserver& observer = request_.loop.observer;
    if (!request_.loop.feedsBackStates())
        return addSection(box, "Observer")
            .addWidget(new NoteLabel("Only state feedback needs one: LQR, pole placement or a typed gain."));
    addSensorTicks(box);
    if (!request_.loop.observes())
        return;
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
    box.addWidget(new NoteLabel(request_.loop.isSampled()
                                    ? "W and V are variances per sample, so the same numbers give another "
                                      "filter than without sampling."
                                    : "W and V are intensities of white noise."));
    addWeights(
        box,
        {"W", "the noise that stirs the states", "process-noise", namesOf(document_.model().states),
         &observer.processNoise},
        {"V", "the noise of the sensors", "sensor-noise", request_.loop.sensors, &observer.sensorNoise});
}

} // namespace oscilla::ui

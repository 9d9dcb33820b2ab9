#pragma once

#include "ui/figure/phase/phase_plane.h"
#include "ui/runtime/job.h"

namespace oscilla::ui {

/// Keeps the plane under a portrait up with the sliders and the view, off the UI thread.
class LivePlane : public QObject {
public:
    /// `arrived` is called when there is a new plane.
    LivePlane(QObject* parent, std::function<void()> arrived);

    /// The newest plane on the request's axes, which is empty at first. It starts work if that is out of
    /// date.
    const Chart& planeFor(const PlaneRequest& request);
    void forget();

private:
    std::function<void()> arrived_;
    std::optional<PlaneRequest> wanted_;
    Chart plane_;
    Job job_{this};
};

} // namespace oscilla::ui

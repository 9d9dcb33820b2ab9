#pragma once

#include "ui/document/document.h"
#include "ui/document/overlays.h"
#include "ui/document/undo_history.h"
#include "ui/runtime/job.h"

namespace oscilla::ui {

struct Document::Parts {
    Parts(Document& document, const Experiment& experiment)
        : charts(experiment.charts), started(std::make_shared<const Timeline>(experiment)),
          player(*started, [&document] {
              QMetaObject::invokeMethod(&document, &Document::takeReport, Qt::QueuedConnection);
          }) {}

    Setup setup;
    FramePtr played; ///< As the player published it.
    Overlays overlays;
    FramePtr frame;
    std::vector<std::string> charts;
    ArrowChoice arrows;
    std::optional<Gesture> gesture;
    bool gestureIsNoted = false;
    bool playing = false;
    bool modified = false;
    double speed = 1;
    std::optional<double> achievedSpeed;
    UndoHistory history;
    std::shared_ptr<const Timeline> started; ///< The latest start, which lends its code to the next.
    Player player;
    Job starting;
};

} // namespace oscilla::ui

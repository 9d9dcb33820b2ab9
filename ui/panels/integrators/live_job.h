#pragma once

#include "ui/runtime/job.h"

#include <QTimer>

namespace oscilla::ui {

/// A job that follows a slider. Were it started anew at every move, no result would ever arrive during a
/// drag; so work under way is given a moment to finish first.
class LiveJob : public Job {
    Q_OBJECT
public:
    /// `launch` starts this job from the present values.
    explicit LiveJob(std::function<void()> launch) : launch_(std::move(launch)) {
        grace_.setSingleShot(true);
        connect(&grace_, &QTimer::timeout, this, &LiveJob::catchUp);
        connect(this, &Job::busyChanged, this, [this](bool busy) {
            if (!busy && grace_.isActive())
                grace_.start(0);
        });
    }

    void request() {
        if (!isBusy())
            catchUp();
        else if (!grace_.isActive())
            grace_.start(250);
    }

private:
    void catchUp() {
        grace_.stop();
        launch_();
    }

    std::function<void()> launch_;
    QTimer grace_;
};

} // namespace oscilla::ui

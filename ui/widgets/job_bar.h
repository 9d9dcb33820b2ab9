#pragma once

#include "core/base/progress.h"
#include "ui/runtime/job.h"

#include <QWidget>

namespace oscilla::ui {

/// Progress and a Cancel button for a job. It shows only once the job has been busy for a moment.
class JobBar : public QWidget {
    Q_OBJECT
public:
    explicit JobBar(Job& job, QWidget* parent = nullptr);

signals:
    /// The user has stopped the job.
    void cancelled();
};

} // namespace oscilla::ui

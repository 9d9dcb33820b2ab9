#pragma once

#include "ui/runtime/job.h"
#include "ui/widgets/note_label.h"

#include "core/simulation/frame.h"

namespace oscilla::ui {

/// One quiet line under the scene: why a lane stopped, that a step is too long, or that growth is physical.
class RunNotes : public NoteLabel {
    Q_OBJECT
public:
    explicit RunNotes(QWidget* parent = nullptr);

    void showSetup(const Setup& setup);
    void showFrame(const Frame& frame);

private:
    void advise(const Setup& setup);
    void showMostUrgent();

    QStringList failures_;
    QStringList advice_;
    QString growth_;
    bool hasFault_ = false;
    Job job_;
};

} // namespace oscilla::ui

#pragma once

#include "ui/document/document.h"
#include "ui/runtime/job.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace oscilla::ui {

class NoteLabel;

/// Writes the run as it was when the dialog opened, and is accepted once the file is in place. Its widgets
/// are named "path", "browse", "format", "lane", "every", "export", "cancelExport" and "message".
class TrajectoryDialog : public QDialog {
    Q_OBJECT
public:
    explicit TrajectoryDialog(Document& document, QWidget* parent = nullptr);

    void reject() override;

private:
    QWidget* makeForm();
    void followFormat();
    void followPath();
    void browse();
    void write();

    Document& document_;
    Experiment experiment_;
    Job job_;
    QLineEdit* path_;
    QComboBox* format_;
    QComboBox* lane_;
    QComboBox* length_;
    QSpinBox* every_;
    NoteLabel* summary_;
    NoteLabel* message_;
    QPushButton* export_;
    QString mayReplace_; ///< The file whose loss the user has agreed to.
};

/// For the Export menu: opens the dialog, named "trajectoryDialog", over the window and returns at once.
TrajectoryDialog* exportTrajectory(Document& document, QWidget* parent);

} // namespace oscilla::ui

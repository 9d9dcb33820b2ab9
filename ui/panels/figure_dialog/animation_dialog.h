#pragma once

#include "ui/document/document.h"
#include "ui/figure/film/film.h"
#include "ui/panels/figure_dialog/export_dialog.h"
#include "ui/runtime/job.h"

namespace oscilla::ui {

/// Films the document's run again from its start, with every edit.
class AnimationDialog : public ExportDialog {
    Q_OBJECT
public:
    explicit AnimationDialog(const Document& document, QWidget* parent = nullptr);

    /// Starts writing, and says in the dialog how it went.
    void saveTo(const std::filesystem::path& path);
    bool isWriting() const { return writing_.isBusy(); }

private:
    void addSettings();
    /// Throws InputError when no panel is ticked.
    FilmScript script() const;
    void refresh() override;
    void askAndSave();
    void showProblem(const QString& message);

    Experiment experiment_;
    FramePtr frame_;
    std::vector<std::string> offered_;
    QComboBox* size_;
    QDoubleSpinBox* start_;
    QDoubleSpinBox* end_;
    QDoubleSpinBox* speed_;
    QDoubleSpinBox* rate_;
    QDoubleSpinBox* fontSize_;
    QCheckBox* light_;
    QCheckBox* caption_;
    QPushButton* save_;
    Job previewing_;
    Job writing_;
};

/// Opens the dialog, which deletes itself.
AnimationDialog* openAnimationDialog(const Document& document, QWidget& parent);

} // namespace oscilla::ui

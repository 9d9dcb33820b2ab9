#pragma once

#include "ui/panels/figure_dialog/export_dialog.h"
#include "ui/panels/figure_dialog/offered_panels.h"
#include "ui/runtime/job.h"

namespace oscilla::ui {

/// Makes a figure of what a tab showed when the dialog opened, zoom included, or of the same charts over a
/// whole run from the start.
class FigureDialog : public ExportDialog {
    Q_OBJECT
public:
    FigureDialog(const Document& document, const QWidget& tab, QWidget* parent = nullptr);

    Figure figure() const;
    /// Says in the dialog how it went. A PNG is compressed and written in the background, so for it true
    /// means only that this has begun.
    bool saveTo(const std::filesystem::path& path);
    bool isWriting() const { return writing_.isBusy(); }

public slots:
    /// Waits for a file that is being written, and stays open if that fails.
    void done(int result) override;

private:
    void addTimeChoice(bool asOnScreen);
    void addSettings();
    bool wantsWholeRun() const;
    void runWhole();
    void applyPreset();
    RichText caption() const;
    void refresh() override;
    void askAndSave(const QStringList& filters);
    /// Runs an export, and shows `done` or the reason it failed.
    bool attempt(const std::function<void()>& action, const QString& done);

    std::vector<OfferedPanel> offered_;
    FramePtr frame_;
    std::optional<std::vector<Panel>> wholeRun_; ///< One for each that is offered.
    RichText ownSettings_;                       ///< See CaptionSource.
    QComboBox* time_ = nullptr;                  ///< Only where the tab has charts of the run.
    QComboBox* preset_;
    QDoubleSpinBox* width_;
    QDoubleSpinBox* height_;
    QDoubleSpinBox* dpi_;
    QDoubleSpinBox* fontSize_;
    QDoubleSpinBox* columns_;
    QCheckBox* light_;
    QCheckBox* caption_;
    QLineEdit* note_;
    QList<QPushButton*> exports_;
    std::optional<int> closeWith_;
    Job running_;
    Job writing_;
};

/// Opens the dialog for the ChartViews and the SceneView that are visible in `tab`. It deletes itself.
FigureDialog* openFigureDialog(const Document& document, QWidget& tab);

} // namespace oscilla::ui

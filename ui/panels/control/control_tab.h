#pragma once

#include "ui/panels/control/loop_study.h"
#include "ui/panels/tab.h"
#include "ui/runtime/job.h"

class QCheckBox;
class QLayout;
class QPushButton;

namespace oscilla::ui {

class ChoiceBox;
class DesignPanel;
class LoopDiagram;
class LoopPane;
class NoteLabel;
class PoleMap;
class VerdictLabel;

/// Designs a loop under sliders, and closes it on the model in the scene. An edit here reaches a closed loop
/// at once; after a change of the model's parameters or of the sample time the loop keeps its gains, so
/// robustness can be seen. The charts are of the loop that runs, or else of the design.
class ControlTab : public Tab {
    Q_OBJECT
public:
    explicit ControlTab(Document& document, QWidget* parent = nullptr);

    CommandLine commandLine() const override;

protected:
    void showModel() override;
    void showSetup() override;
    void showFrame() override;

private:
    /// What is to happen to the design once it is ready.
    enum class Use { Show, Apply, Restart };

    QLayout* loopButtons();
    void addCopyMenu();
    void followRequest();
    void retime(const QString& name, double value);
    void design(Use use);
    Use takeUse();
    void takeStudy(const LoopStudy& study);
    void showVerdict(const LoopStudy& study);
    void offerErrorChart();
    void startClosed(const Controller& controller);
    void shove(double direction);

    NoteLabel* unavailable_;
    QWidget* contents_;
    LoopDiagram* diagram_;
    DesignPanel* panel_;
    QCheckBox* closed_;
    QPushButton* update_;
    QPushButton* copy_;
    QAction* copyEquations_ = nullptr;
    ChoiceBox* shoved_;
    VerdictLabel* verdict_;
    NoteLabel* longest_;
    NoteLabel* note_;
    PoleMap* poles_;
    std::array<LoopPane*, 2> panes_;

    Setup shown_; ///< Whose loop the charts show.
    bool available_ = false;
    bool hasHadObserver_ = false; ///< With this model.
    Use use_ = Use::Show;
    /// As last seen in the setup, to tell an undo from this tab's own edits.
    std::optional<Controller> running_;
    Job job_;
    Job longestJob_;
};

} // namespace oscilla::ui

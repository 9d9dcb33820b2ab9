#pragma once

#include "core/analysis/control/lqr.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "ui/panels/tab.h"
#include "ui/runtime/job.h"

class QCheckBox;
class QLayout;
class QPushButton;

namespace oscilla::ui {

class ChartView;
class ChoiceBox;
class DesignPanel;
class NoteLabel;
class ResultTable;

/// Designs an LQR under sliders, and closes its loop on the model in the scene. An edit here reaches a closed
/// loop at once; after a change of the model's parameters the loop keeps its gain, so robustness can be seen.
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

    QLayout* loopRow();
    void addCopyMenu();
    void design(Use use);
    Use takeUse();
    void takeDesign(const LqrDesign& design, std::span<const Complex> runningPoles);
    void showRefusal(const QString& message);
    void shove(double direction);

    NoteLabel* unavailable_;
    QWidget* contents_;
    DesignPanel* panel_;
    QCheckBox* closed_;
    QPushButton* update_;
    QPushButton* copy_;
    ChoiceBox* shoved_;
    NoteLabel* note_;
    ResultTable* gain_;
    ChartView* poles_;
    ChartView* effort_;

    std::vector<LabelledMatrix> designed_; ///< A, B, Q, R and K, for copying.
    bool available_ = false;
    Use use_ = Use::Show;
    std::optional<Controller>
        running_; ///< As last seen in the setup, to tell an undo from this tab's own edits.
    Job job_;
};

} // namespace oscilla::ui

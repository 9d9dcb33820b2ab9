#pragma once

#include "core/analysis/branches/branch_plan.h"
#include "core/analysis/sweep/suggestions.h"

#include <QWidget>

#include <array>

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace oscilla::ui {

class AxisEditor;
class Document;
class Section;

/// The settings of a sweep. Choosing a picture fills them all in, to suit the document's model.
class SweepForm : public QWidget {
    Q_OBJECT
public:
    explicit SweepForm(const Document& document, QWidget* parent = nullptr);

    /// Keeps the settings while the model still has all that they name, and otherwise suggests anew.
    void followSetup();

    /// Does nothing if the user has typed the times.
    void showTimes(SweepTimes times);

    /// As if that picture had been chosen from the list.
    void showBranches();

    bool timesAreTyped() const { return timesAreTyped_; }
    SweepPicture picture() const;
    /// These throw InputError for a field that can't be read.
    SweepPlan plan() const;
    double until() const;
    /// Nothing unless the picture is of branches.
    std::optional<BranchPlan> branchPlan() const;

signals:
    void edited();

private:
    void buildRows();
    void connectEdits();
    void listNames();
    void followFrequencyUnit();
    void suggest();
    void suggestDurations();
    void suggestOrigin();
    void changePicture();
    void suggestRange(AxisEditor& editor);
    void showPlan(const SweepPlan& plan);
    void showRows();
    std::size_t axisCount() const;
    bool hasSection() const;
    bool choosesMeasure() const;
    std::string measuredText() const;
    std::string sectionText() const;

    const Document& document_;
    std::string modelName_;
    std::vector<std::string> names_;
    std::vector<std::string> columns_;
    bool timesAreTyped_ = false;

    QFormLayout* rows_;
    Section* more_;
    QFormLayout* moreRows_;
    QComboBox* picture_;
    std::array<AxisEditor*, 2> axes_;
    QComboBox* measure_;
    QComboBox* measured_;
    QLineEdit* expression_;
    QComboBox* section_;
    QComboBox* watched_;
    QComboBox* event_;
    QLineEdit* level_;
    QLineEdit* period_;
    std::array<QComboBox*, 2> shown_;
    QComboBox* origin_;
    QComboBox* depth_;
    QComboBox* direction_;
    QLineEdit* settle_;
    QLineEdit* until_;
};

} // namespace oscilla::ui

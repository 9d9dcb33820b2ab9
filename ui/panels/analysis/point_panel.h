#pragma once

#include "ui/panels/analysis/analysis_page.h"

class QCheckBox;
class QLineEdit;
class QPushButton;

namespace oscilla::ui {

class ChoiceBox;
class NoteLabel;

/// Chooses where to linearise: at one of the equilibria, at the current state, or at a typed point.
class PointPanel : public QWidget {
    Q_OBJECT
public:
    explicit PointPanel(Document& document);

    const PointChoice& choice() const { return choice_; }
    /// --at for the chosen point; nothing for the default.
    Arguments options() const;

    /// Makes the default point a chosen equilibrium, which no longer depends on the initial state.
    void keepPoint();

    void showModel();
    void showSetup();
    /// A null analysis comes with the reason why there is none.
    void showAnalysis(AnalysisPtr analysis, const QString& problem);
    void showEquilibria(const Model& model, std::vector<JudgedEquilibrium> equilibria);

signals:
    void choiceChanged();

private:
    void choose(PointChoice::Kind kind, OperatingPoint point);
    void takeTypedPoint();
    void markChosenEquilibrium();
    void moveGhostTo(const OperatingPoint& point);

    Document& document_;
    PointChoice choice_;
    AnalysisPtr analysis_;
    std::vector<JudgedEquilibrium> equilibria_;
    bool ghostMustFollow_ = false;
    std::optional<OperatingPoint> shownPoint_;

    ChoiceBox* list_;
    QLineEdit* field_;
    QPushButton* hold_;
    QPushButton* go_;
    QCheckBox* ghost_;
    NoteLabel* note_;
};

} // namespace oscilla::ui

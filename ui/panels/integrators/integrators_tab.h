#pragma once

#include "ui/panels/tab.h"
#include "ui/runtime/job.h"

class QTabWidget;

namespace oscilla::ui {

class NoteLabel;
class ResultTable;

/// The scoreboard of the lanes, over pages that explain it: damping, modes, stability and convergence.
class IntegratorsTab : public Tab {
    Q_OBJECT
public:
    explicit IntegratorsTab(Document& document, QWidget* parent = nullptr);

    CommandLine commandLine() const override;

protected:
    void showSetup() override {
        job_.follow([this] { score(); });
    }

private:
    struct Findings;

    QWidget* modesPage();
    void score();
    void showFindings(const Findings& findings);
    void showProblem(const QString& message);

    ResultTable* scores_;
    ResultTable* modes_;
    NoteLabel* headline_;
    NoteLabel* advice_;
    NoteLabel* modesNotice_;
    QTabWidget* pages_;
    Job job_;
};

} // namespace oscilla::ui

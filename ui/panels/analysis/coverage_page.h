#pragma once

#include "ui/panels/analysis/analysis_page.h"

class QListWidget;

namespace oscilla::ui {

class MatrixView;
class NoteLabel;
class ResultTable;

/// Controllability and observability, with actuators and sensors that can be ticked off.
class CoveragePage : public AnalysisPage {
public:
    explicit CoveragePage(Document& document);

    Work work() override;
    void showModel() override;

private:
    QListWidget* actuators_;
    QListWidget* sensors_;
    ResultTable* modes_;
    NoteLabel* reached_;
    NoteLabel* seen_;
    MatrixView* matrices_;
};

} // namespace oscilla::ui

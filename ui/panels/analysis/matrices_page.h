#pragma once

#include "core/analysis/linear/structure/labelled_matrix.h"
#include "ui/panels/analysis/analysis_page.h"

namespace oscilla::ui {

class ChoiceBox;
class FormulaView;
class MatrixView;
class NoteLabel;

/// A, B, C and D as numbers or as symbols, or M, C and K, ready to copy.
class MatricesPage : public AnalysisPage {
public:
    explicit MatricesPage(Document& document);

    Work work() override;

private:
    enum class Form { Numbers, Symbols, Mechanical };

    void copyAs(MatrixLanguage language);

    ChoiceBox* form_;
    NoteLabel* note_;
    MatrixView* numbers_;
    FormulaView* symbols_;
};

} // namespace oscilla::ui

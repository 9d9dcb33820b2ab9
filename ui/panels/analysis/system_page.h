#pragma once

#include "ui/panels/analysis/analysis_page.h"

class QLabel;

namespace oscilla::ui {

class FormulaView;

/// What kind of system this is, and its equations as f(x) + g(x) u.
class SystemPage : public AnalysisPage {
public:
    explicit SystemPage(Document& document);

    Work work() override;

private:
    QLabel* findings_;
    FormulaView* formulas_;
    std::pair<ModelPtr, bool>
        written_; ///< The model whose formulas are shown, and whether as control-affine.
};

} // namespace oscilla::ui

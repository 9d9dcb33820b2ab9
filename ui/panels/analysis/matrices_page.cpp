#include "ui/panels/analysis/matrices_page.h"

#include "core/analysis/linear/structure/symbolic_form.h"
#include "ui/panels/analysis/matrix_view.h"
#include "ui/panels/analysis/panel_parts.h"
#include "ui/panels/math/formula_view.h"
#include "ui/widgets/choice_box.h"
#include "ui/widgets/note_label.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>

namespace oscilla::ui {

MatricesPage::MatricesPage(Document& document)
    : AnalysisPage(document, Needs::Point), form_(new ChoiceBox("matrixForm", "Which matrices to show")),
      note_(new NoteLabel),
      numbers_(namedWidget<MatrixView>("matrices", "The matrices of the linearisation")),
      symbols_(namedWidget<FormulaView>("symbolicMatrices", "The matrices in symbols")) {
    form_->addItems({"A, B, C, D as numbers", "A, B, C, D as symbols", "M, C, K"});
    form_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(form_, &QComboBox::currentIndexChanged, this, &AnalysisPage::choicesChanged);
    header().addWidget(form_);
    header().addStretch();
    header().addWidget(new QLabel("Copy as"));
    for (const auto& [title, language] : matrixLanguages) {
        const QString name = title;
        auto* button = namedButton("copy" + name, name, "Copy these matrices as " + name);
        connect(button, &QPushButton::clicked, this, [this, chosen = language] { copyAs(chosen); });
        header().addWidget(button);
    }
    body().addWidget(note_);
    body().addWidget(numbers_, 1);
    body().addWidget(symbols_, 1);
    symbols_->hide();
}

void MatricesPage::copyAs(MatrixLanguage language) {
    if (language == MatrixLanguage::Latex && !symbols_->isHidden())
        symbols_->copyAsLatex();
    else
        QGuiApplication::clipboard()->setText(toQString(matrixCode(numbers_->matrices(), language)));
    emit document().notice("The matrices are on the clipboard.");
}

AnalysisPage::Work MatricesPage::work() {
    return [this, form = Form(form_->currentIndex())](const PageInput& input) {
        const ModelPtr model = input.setup.model;
        const Linearisation& linear = input.analysis->linear;
        std::vector<LabelledMatrix> matrices;
        std::string note = "x′ = A x + B u and y = C x + D u, for small deviations from the point.";
        if (form != Form::Mechanical) {
            matrices = stateSpaceMatrices(*model, linear);
        } else if (const auto mechanical = mechanicalFormOf(
                       *model, linear.a, energyHessian(input.setup, linear.point), linear.tangent)) {
            matrices = mechanicalMatrices(*model, *mechanical);
            note = describeMechanicalForm(*model, *mechanical);
        } else {
            note = "This model has no pairs of position and velocity that are free to move, so it has no M, "
                   "C and K.";
        }
        std::optional<std::vector<FormulaSection>> sections;
        if (form == Form::Symbols)
            sections = jacobianSections(*model, linear.point);

        return [=, this] {
            note_->setNote(toQString(note));
            numbers_->setMatrices(matrices);
            if (sections && *sections != symbols_->sections())
                symbols_->setSections(*sections);
            numbers_->setVisible(form != Form::Symbols);
            symbols_->setVisible(form == Form::Symbols);
        };
    };
}

} // namespace oscilla::ui

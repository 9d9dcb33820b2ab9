#include "ui/panels/math/derivation_view.h"

#include "core/model/sheet/derivation_sheet.h"
#include "ui/panels/math/formula_view.h"

#include <QBoxLayout>
#include <QPushButton>

namespace oscilla::ui {

DerivationView::DerivationView(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), formulas_(new FormulaView(this)) {
    setObjectName("derivation");
    formulas_->setObjectName("derivationFormulas");
    formulas_->setAccessibleName(tr("Derivation"));
    formulas_->setToolTip(tr("The model's equations. Right-click one to copy it"));

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    const auto addCopyButton = [&](const QString& name, const QString& format, const QString& tip,
                                   void (FormulaView::*copy)() const) {
        auto* button = new QPushButton(tr("Copy as %1").arg(format), this);
        button->setObjectName(name);
        button->setAccessibleName(tr("Copy the derivation as %1").arg(format));
        button->setToolTip(tip);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, format, copy] {
            (formulas_->*copy)();
            emit document_.notice(tr("Copied the derivation as %1.").arg(format));
        });
    };
    addCopyButton("copyLatex", "LaTeX",
                  tr("For a document that uses amsmath. Right-click a formula to copy it alone."),
                  &FormulaView::copyAsLatex);
    addCopyButton("copyText", tr("text"),
                  tr("In the notation of model files. Right-click a formula to copy it alone."),
                  &FormulaView::copyAsText);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(formulas_);
    layout->addLayout(buttons);

    connect(&document, &Document::modelChanged, this, &DerivationView::catchUp);
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        formulas_->setSections({{tr("The derivation can't be shown").toStdString(), message.toStdString()}});
    });
}

void DerivationView::showEvent(QShowEvent*) {
    catchUp();
}

void DerivationView::catchUp() {
    if (!isVisible() || shown_ == document_.setup().model)
        return;
    shown_ = document_.setup().model;
    job_.start([model = shown_](const Progress& progress) { return derivationSheet(*model, progress); },
               [this](std::vector<FormulaSection> sheet) { formulas_->setSections(std::move(sheet)); });
}

} // namespace oscilla::ui

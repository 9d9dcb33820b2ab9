#include "ui/panels/math/derivation_view.h"

#include "core/model/sheet/derivation_sheet.h"
#include "ui/panels/math/formula_view.h"
#include "ui/widgets/assembly.h"

#include <QPushButton>

namespace oscilla::ui {

DerivationView::DerivationView(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), formulas_(new FormulaView(this)) {
    setObjectName("derivation");
    introduce(formulas_, "derivationFormulas", tr("The model's equations. Right-click one to copy it"),
              tr("Derivation"));

    auto* buttons = hBox({BoxItem::space()});
    const auto addCopyButton = [&](const QString& name, const QString& format, const QString& tip,
                                   void (FormulaView::*copy)() const) {
        auto* button = introduce(new QPushButton(tr("Copy as %1").arg(format), this), name, tip,
                                 tr("Copy the derivation as %1").arg(format));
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

    setLayout(vBox({formulas_, buttons}, {.margins = noMargins}));

    connect(&document, &Document::modelChanged, this, &DerivationView::catchUp);
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        formulas_->setSections({{tr("The derivation can't be shown").toStdString(), message.toStdString()}});
    });
}

void DerivationView::setHint(const QString& hint) {
    if (std::exchange(hint_, hint) == hint)
        return;
    job_.cancel();
    shown_.reset();
    formulas_->setSections({{{}, hint.toStdString()}});
    for (QPushButton* copy : findChildren<QPushButton*>())
        copy->setEnabled(hint.isEmpty());
    catchUp();
}

void DerivationView::showEvent(QShowEvent*) {
    catchUp();
}

void DerivationView::catchUp() {
    if (!isVisible() || !hint_.isEmpty() || shown_ == document_.setup().model)
        return;
    shown_ = document_.setup().model;
    job_.start([model = shown_](const Progress& progress) { return derivationSheet(*model, progress); },
               [this](std::vector<FormulaSection> sheet) { formulas_->setSections(std::move(sheet)); });
}

} // namespace oscilla::ui

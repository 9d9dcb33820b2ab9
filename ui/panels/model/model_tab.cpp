#include "ui/panels/model/model_tab.h"

#include "core/model/model_reader.h"
#include "core/model/xppaut/ode_file.h"
#include "ui/charts/save_prompt.h"
#include "ui/panels/math/derivation_view.h"
#include "ui/panels/model/draft_status.h"
#include "ui/panels/model/model_draft.h"
#include "ui/panels/model/model_editor.h"
#include "ui/panels/model/network_panel.h"
#include "ui/theme/icons.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/splitter.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QToolButton>

namespace oscilla::ui {
namespace {

constexpr const char* modelFileFilter = "Models (*.toml);;All files (*)";

QMessageBox::StandardButton askAboutModel(QWidget* parent, const QString& question,
                                          QMessageBox::StandardButtons buttons) {
    QMessageBox box(QMessageBox::Question, "Model", question, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

ModelTab::ModelTab(Document& document, QWidget* parent)
    : Tab(document, parent), editor_(new ModelEditor), draft_(new ModelDraft(document, *editor_, this)) {
    auto* textSide = new QWidget;
    textSide->setLayout(vBox({makeFileBar(), {editor_, 1}, new DraftStatus(*draft_, *editor_)},
                             {.margins = QMargins(0, 0, 2, 0), .spacing = 4}));

    auto* resultSide = new Splitter(Qt::Vertical);
    resultSide->addWidget(new NetworkPanel(document, *draft_));
    resultSide->addWidget(new DerivationView(document));
    resultSide->setShares({45, 55});
    auto* sides = new Splitter;
    sides->setChildrenCollapsible(false);
    sides->addWidget(textSide);
    sides->addWidget(resultSide);
    sides->setShares({50, 50});
    setLayout(vBox({sides}, {.margins = QMargins(6, 4, 6, 4)}));
    connect(editor_, &ModelEditor::saveAsked, this, &ModelTab::saveModel);
}

QLayout* ModelTab::makeFileBar() {
    auto* bar = hBox({}, {.spacing = 2});
    const auto addButton = [&](const char* name, const QIcon& picture, const char* text, const char* tip) {
        auto* button = introduce(new QToolButton, name, tip);
        button->setIcon(picture);
        button->setText(text);
        button->setAutoRaise(true);
        button->setToolButtonStyle(picture.isNull() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
        bar->addWidget(button);
        return button;
    };
    QToolButton* create = addButton("newModel", icon(Icon::Add), "New", "Start a model from a template");
    auto* forms = new QMenu(create);
    for (const auto& [form, name, text] :
         {std::tuple(ModelForm::Equations, "newEquations", "From &equations"),
          std::tuple(ModelForm::Lagrangian, "newLagrangian", "From a &Lagrangian"),
          std::tuple(ModelForm::Network, "newNetwork",
                     "A &network of masses and springs, built with the mouse"),
          std::tuple(ModelForm::Matrices, "newMatrices", "&Matrices: M, C and K, or A, B, C and D")})
        forms->addAction(text, this, [this, chosen = form] { newModel(chosen); })->setObjectName(name);
    create->setMenu(forms);
    create->setPopupMode(QToolButton::InstantPopup);
    connect(addButton("openModel", icon(Icon::Open), "Open…", "Open a model file"), &QToolButton::clicked,
            this, &ModelTab::openModel);
    connect(addButton("saveModel", icon(Icon::Save), "Save", "Save the model's text (Ctrl+S while typing)"),
            &QToolButton::clicked, this, &ModelTab::saveModel);
    connect(addButton("saveModelAs", {}, "Save as…", "Save the model's text under another name"),
            &QToolButton::clicked, this, &ModelTab::saveModelAs);
    bar->addStretch(1);
    return bar;
}

bool ModelTab::hasUnsavedDraft() const {
    return draft_->isUnsaved();
}

bool ModelTab::confirmDiscard() {
    if (!hasUnsavedDraft())
        return true;
    const auto answer = askAboutModel(
        this, "Save your changes to the text of " + QFileInfo(toQString(draft_->name())).fileName() + "?",
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (answer == QMessageBox::Discard)
        draft_->release();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveModel());
}

void ModelTab::newModel(ModelForm form) {
    if (!confirmDiscard())
        return;
    document().restart(defaultSetup(readModel(modelTemplate(form))), "New model");
    draft_->showRunningModel();
    editor_->setFocus();
}

void ModelTab::openModel() {
    if (!confirmDiscard())
        return;
    const QString folder =
        draft_->hasFile() ? QFileInfo(toQString(draft_->name())).absolutePath() : QString();
    const QString path =
        QFileDialog::getOpenFileName(this, "Open a model", folder, "Models (*.toml *.ode);;All files (*)");
    if (path.isEmpty())
        return;
    document().attempt([&] { draft_->open(path.toStdString()); });
}

bool ModelTab::saveModel() {
    if (!draft_->hasFile())
        return saveModelAs();
    const QString path = toQString(draft_->name());
    const auto replace = [&] { return saveTo(path); };
    return draft_->fileChangedElsewhere()
               ? saveChangedFile(this, path, replace, [this] { return saveModelAs(); })
               : replace();
}

bool ModelTab::saveModelAs() {
    const QFileInfo file(toQString(draft_->name()));
    const auto path = askWhereToSave(this, "Save the model",
                                     draft_->hasFile() && file.isFile() && !isOdeFile(draft_->name())
                                         ? file.absoluteFilePath()
                                         : file.completeBaseName(),
                                     QString(modelFileFilter).split(";;"));
    return path && saveTo(toQString(path->string()));
}

bool ModelTab::saveTo(const QString& path) {
    if (!document().attempt([&] { draft_->saveTo(path.toStdString()); }))
        return false;
    emit document().notice("Saved " + path + ".");
    return true;
}

} // namespace oscilla::ui

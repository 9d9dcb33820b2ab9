#include "ui/panels/model/model_tab.h"

#include "core/model/model_reader.h"
#include "core/model/xppaut/ode_file.h"
#include "ui/charts/save_prompt.h"
#include "ui/panels/math/derivation_view.h"
#include "ui/panels/model/draft_status.h"
#include "ui/panels/model/model_draft.h"
#include "ui/panels/model/model_editor.h"
#include "ui/panels/model/network_panel.h"
#include "ui/panels/model/rig/rig_panel.h"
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
    : Tab(document, parent), editor_(new ModelEditor), draft_(new ModelDraft(document, *editor_, this)),
      fileBar_(makeFileBar()), status_(new DraftStatus(*draft_, *editor_)), textSide_(new QWidget),
      network_(new NetworkPanel(document, *draft_)), rig_(new RigPanel(document, *draft_, *editor_)),
      derivation_(new DerivationView(document)), resultSide_(new Splitter(Qt::Vertical)),
      sides_(new Splitter) {
    textSide_->setLayout(vBox({{editor_, 1}}, {.margins = QMargins(0, 0, 2, 0), .spacing = 4}));
    resultSide_->addWidget(network_);
    resultSide_->addWidget(derivation_);
    resultSide_->setShares({45, 55});
    sides_->setChildrenCollapsible(false);
    for (QWidget* side : std::initializer_list<QWidget*>{rig_, textSide_, resultSide_})
        sides_->addWidget(side);
    setLayout(vBox({{sides_, 1}}, {.margins = QMargins(6, 4, 6, 4), .spacing = 2}));
    addSideButtons();
    connect(editor_, &ModelEditor::saveAsked, this, &ModelTab::saveModel);
    connect(&document, &Document::modelChanged, this, &ModelTab::arrange);
    connect(status_, &DraftStatus::textWanted, this, [this] { showsText_->setChecked(true); });
    connect(rig_, &RigPanel::caughtUp, this, &ModelTab::showContext);
    arrange();
}

/// Beside a rig's canvas stand its equations, its text, or neither.
void ModelTab::addSideButtons() {
    rig_->bar().addStretch(1);
    showsEquations_ = introduce(new QToolButton, "showEquations", "Show the rig's equations beside it");
    showsText_ = introduce(new QToolButton, "showText", "Show the rig's text beside it");
    showsEquations_->setText("Equations");
    showsText_->setText("Text");
    for (const auto& [button, other] :
         {std::pair(showsEquations_, showsText_), {showsText_, showsEquations_}}) {
        button->setCheckable(true);
        button->setChecked(button == showsEquations_);
        button->setAutoRaise(true);
        rig_->bar().addWidget(button);
        connect(button, &QToolButton::toggled, this, [this, other = other](bool isOn) {
            if (isOn)
                other->setChecked(false);
            showSides();
        });
    }
}

void ModelTab::arrange() {
    const bool isRig = document().model().rig != nullptr;
    if (std::exchange(isRig_, isRig) == isRig)
        return;
    // Whoever types a [rig] keeps the text in sight.
    if (isRig && editor_->hasFocus() && draft_->isUnsaved())
        showsText_->setChecked(true);
    auto* column = static_cast<QBoxLayout*>(textSide_->layout());
    (isRig ? &rig_->bar() : column)->insertWidget(0, fileBar_);
    (isRig ? layout() : column)->addWidget(status_);
    rig_->setVisible(isRig);
    network_->setVisible(!isRig);
    showSides();
}

void ModelTab::showSides() {
    const bool isRig = isRig_.value_or(false);
    textSide_->setVisible(!isRig || showsText_->isChecked());
    resultSide_->setVisible(!isRig || showsEquations_->isChecked());
    sides_->setShares(isRig ? QList{66, 34, 34} : QList{1, 50, 50});
    showContext();
}

void ModelTab::showContext() {
    const bool isRig = isRig_.value_or(false);
    const bool isBlank = isRig && rig_->isBlank() && !draft_->isLeftBehind();
    status_->setContext(!isRig || showsText_->isChecked(), isBlank);
    derivation_->setHint(isBlank ? "The equations appear here as you draw." : "");
}

QWidget* ModelTab::makeFileBar() {
    auto* holder = new QWidget;
    auto* bar = hBox({}, {.margins = noMargins, .spacing = 2});
    holder->setLayout(bar);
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
          std::tuple(ModelForm::Rig, "newRig",
                     "A &rig of pendulums, linkages and wheels, drawn in the plane"),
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
    return holder;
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
    (form == ModelForm::Rig ? static_cast<QWidget*>(rig_) : editor_)->setFocus();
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

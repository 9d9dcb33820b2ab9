#pragma once

#include "ui/panels/model/model_templates.h"
#include "ui/panels/tab.h"

class QToolButton;

namespace oscilla::ui {

class DerivationView;
class DraftStatus;
class ModelDraft;
class ModelEditor;
class RigPanel;
class Splitter;

/// The model's text, applied as it is typed, beside its scene and its equations. A rig has its canvas first.
class ModelTab : public Tab {
    Q_OBJECT
public:
    explicit ModelTab(Document& document, QWidget* parent = nullptr);

    CommandLine commandLine() const override { return {"derive"}; }

    /// The editor holds text that no file has, whether it reads or not.
    bool hasUnsavedDraft() const;
    /// Offers to save such text. False when the user cancels; true lets the next model replace it.
    bool confirmDiscard();

public slots:
    void newModel(oscilla::ui::ModelForm form);
    void openModel();
    /// Both return whether the text was written.
    bool saveModel();
    bool saveModelAs();

private:
    QWidget* makeFileBar();
    void addSideButtons();
    void arrange();
    void showSides();
    void showContext();
    bool saveTo(const QString& path);

    ModelEditor* editor_;
    ModelDraft* draft_;
    QWidget* fileBar_;
    DraftStatus* status_;
    QWidget* textSide_;
    QWidget* network_;
    RigPanel* rig_;
    DerivationView* derivation_;
    Splitter* resultSide_;
    Splitter* sides_;
    QToolButton* showsEquations_ = nullptr;
    QToolButton* showsText_ = nullptr;
    std::optional<bool> isRig_;
};

} // namespace oscilla::ui

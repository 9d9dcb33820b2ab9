#pragma once

#include <QWidget>

class QBoxLayout;
class QToolButton;

namespace oscilla::ui {

class Document;
class ModelDraft;
class ModelEditor;
class NoteLabel;
class PartCard;
class RigCanvas;
class RigDrawing;
class ToolPalette;

/// The editor of a rig: its palette, its canvas, and the card of the chosen part.
class RigPanel : public QWidget {
    Q_OBJECT
public:
    RigPanel(Document& document, ModelDraft& draft, ModelEditor& editor, QWidget* parent = nullptr);

    /// The row above the canvas, which has room at both ends.
    QBoxLayout& bar() { return *bar_; }
    /// Nothing that could move is drawn yet.
    bool isBlank() const;

signals:
    /// The drawing shows the draft as it now is.
    void caughtUp();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addButtons(ModelEditor& editor);
    void catchUp();
    void showState();

    RigDrawing* drawing_;
    ToolPalette* palette_;
    RigCanvas* canvas_;
    PartCard* card_;
    NoteLabel* hint_;
    NoteLabel* readout_;
    QBoxLayout* bar_;
    QToolButton* clear_ = nullptr;
    std::vector<QToolButton*> needChoice_;
};

} // namespace oscilla::ui

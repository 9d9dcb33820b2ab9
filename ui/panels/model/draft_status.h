#pragma once

#include <QWidget>

class QPushButton;

namespace oscilla::ui {

class ModelDraft;
class ModelEditor;
class NoteLabel;

/// The line under the editor: whether the text runs, what is wrong with it, and what can be done about that.
class DraftStatus : public QWidget {
    Q_OBJECT
public:
    DraftStatus(ModelDraft& draft, ModelEditor& editor, QWidget* parent = nullptr);

    /// Beside a drawing the text may be out of sight, and an empty sheet is no mistake.
    void setContext(bool showsText, bool isBlank);

signals:
    /// The user has asked to see the error.
    void textWanted();

private:
    void refresh();
    /// The marked text with the error's suggestion put in, where the error makes one for that text.
    std::optional<QString> correction() const;

    ModelDraft& draft_;
    ModelEditor& editor_;
    NoteLabel* note_;
    QPushButton* fix_;
    QPushButton* show_;
    QPushButton* run_;
    QPushButton* discard_;
    bool showsText_ = true;
    bool isBlank_ = false;
};

} // namespace oscilla::ui

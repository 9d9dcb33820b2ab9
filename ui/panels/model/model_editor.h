#pragma once

#include "core/base/errors.h"

#include <QPlainTextEdit>

#include <optional>

namespace oscilla::ui {

/// A model's text, with highlighting, line numbers and one error marked in place.
class ModelEditor : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit ModelEditor(QWidget* parent = nullptr);

    /// Lines end in "\n".
    QString text() const;
    /// Changes only the stretch that differs, as one step to undo, and brings it into view.
    void replaceText(const QString& text);

    void markError(const std::optional<InputError>& error);
    /// The underlined text; null without an error, or where its place is unknown.
    QTextCursor markedText() const { return marked_; }

signals:
    /// The characters have changed, and not merely their colours.
    void edited();
    /// Ctrl+S, which in the editor means the text rather than the window's experiment.
    void saveAsked();

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    void followTheme();
    void showMarks();
    void layOutGutter();
    void paintGutter();

    QWidget* gutter_;
    QString lastText_;
    QTextCursor marked_;
    QString message_;
};

} // namespace oscilla::ui

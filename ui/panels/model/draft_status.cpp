#include "ui/panels/model/draft_status.h"

#include "ui/panels/model/model_draft.h"
#include "ui/panels/model/model_editor.h"
#include "ui/theme/rich_text.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

#include <QFileInfo>
#include <QPushButton>
#include <QRegularExpression>

namespace oscilla::ui {
namespace {

QString errorSentences(const InputError& error, bool namesLine = true) {
    QString cause = toQString(error.cause());
    if (namesLine && error.place().line > 0)
        cause = "Line " + QString::number(error.place().line) + ": " + cause;
    else
        cause.replace(0, 1, cause.left(1).toUpper());
    return (cause + (cause.endsWith('.') ? " " : ". ") + toQString(error.suggestion())).trimmed();
}

} // namespace

DraftStatus::DraftStatus(ModelDraft& draft, ModelEditor& editor, QWidget* parent)
    : QWidget(parent), draft_(draft), editor_(editor), note_(new NoteLabel) {
    note_->setObjectName("draftNote");
    fix_ = introduce(new QPushButton("Fix"), "fixError", "Put in the suggested name (Alt+Enter)");
    fix_->setShortcut(Qt::ALT | Qt::Key_Return);
    show_ = introduce(new QPushButton("Show"), "showError", "Go to the error (F8)");
    show_->setShortcut(Qt::Key_F8);
    run_ = introduce(new QPushButton("Run it"), "runDraft", "Run this text in place of the window's model");
    discard_ = introduce(new QPushButton("Discard it"), "discardDraft",
                         "Drop this text, and show the window's model");
    setLayout(hBox({{note_, 1, Qt::AlignVCenter}, fix_, show_, run_, discard_}, {.margins = noMargins}));

    connect(fix_, &QPushButton::clicked, this, [this] {
        if (const std::optional<QString> text = correction())
            editor_.markedText().insertText(*text);
        editor_.setFocus();
        draft_.apply();
    });
    connect(show_, &QPushButton::clicked, this, [this] {
        emit textWanted();
        editor_.setTextCursor(editor_.markedText());
        editor_.setFocus();
    });
    connect(run_, &QPushButton::clicked, &draft_, &ModelDraft::apply);
    connect(discard_, &QPushButton::clicked, &draft_, &ModelDraft::showRunningModel);
    connect(&draft_, &ModelDraft::changed, this, &DraftStatus::refresh);
    refresh();
}

void DraftStatus::setContext(bool showsText, bool isBlank) {
    showsText_ = showsText;
    isBlank_ = isBlank;
    refresh();
}

std::optional<QString> DraftStatus::correction() const {
    static const QRegularExpression suggestion("^Did you mean '([^']+)'\\?$");
    if (!draft_.error())
        return std::nullopt;
    const QRegularExpressionMatch match = suggestion.match(toQString(draft_.error()->suggestion()));
    QString marked = editor_.markedText().selectedText();
    const QString word = QString(marked).remove('"').remove('\'');
    if (!match.hasMatch() || word.isEmpty() || !toQString(draft_.error()->cause()).contains("'" + word + "'"))
        return std::nullopt;
    return marked.replace(word, match.captured(1));
}

void DraftStatus::refresh() {
    const std::optional<InputError>& error = draft_.error();
    const bool leftBehind = draft_.isLeftBehind();
    if (leftBehind)
        note_->setNote("The window now runs another model, and this text is not saved. " +
                           (error ? errorSentences(*error) : QString()),
                       Ink::Role::Warning);
    else if (isBlank_)
        note_->setNote("Nothing that moves is drawn yet. Until then, the sliders and the other tabs keep the "
                       "last model.");
    else if (error)
        note_->setNote(errorSentences(*error, showsText_) + " The last good model keeps running.",
                       Ink::Role::Danger);
    else
        note_->setNote(QFileInfo(toQString(draft_.name())).fileName() +
                       (draft_.isUnsaved() ? ", not saved" : "") + ". Changes apply as you type.");
    note_->setToolTip(RichText(draft_.name()).html());
    fix_->setVisible(!leftBehind && correction());
    show_->setVisible(!leftBehind && !isBlank_ && !editor_.markedText().isNull());
    run_->setVisible(leftBehind && !error);
    discard_->setVisible(leftBehind);
}

} // namespace oscilla::ui

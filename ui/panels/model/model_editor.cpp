#include "ui/panels/model/model_editor.h"

#include "core/model/matrices/pasted_matrices.h"
#include "ui/panels/model/model_highlighter.h"
#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/panel_area.h"

#include <QFontDatabase>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QTextBlock>
#include <QToolTip>

namespace oscilla::ui {
namespace {

/// The UTF-16 position that lies `count` code points after `from`.
int afterCodePoints(const QString& line, int from, int count) {
    for (; count > 0 && from < line.size(); --count)
        from += line[from].isHighSurrogate() ? 2 : 1;
    return from;
}

QTextCursor cursorAtPlace(QTextDocument& text, const Place& place) {
    if (place.line < 1)
        return {};
    const QTextBlock block = text.findBlockByNumber(std::min(place.line, text.blockCount()) - 1);
    const QString line = block.text();
    const int length = static_cast<int>(line.size());
    // What is missing at the end of a line is marked on its last character.
    const int start = std::min(afterCodePoints(line, 0, place.column - 1), std::max(length - 1, 0));
    const int end = place.column < 1 ? length : afterCodePoints(line, start, std::max(place.length, 1));
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + start);
    cursor.setPosition(block.position() + end, QTextCursor::KeepAnchor);
    return cursor;
}

} // namespace

ModelEditor::ModelEditor(QWidget* parent) : QPlainTextEdit(parent), gutter_(new QWidget(this)) {
    introduce(this, "modelText", "Changes apply as you type", "The model's text");
    makeMaximisable(*this);
    setTabChangesFocus(true);
    setLineWrapMode(NoWrap);
    QAction* wrap = addAction("&Wrap long lines", Qt::ALT | Qt::Key_Z);
    wrap->setObjectName("wrapLines");
    wrap->setCheckable(true);
    connect(wrap, &QAction::toggled, this, [this](bool on) { setLineWrapMode(on ? WidgetWidth : NoWrap); });
    new ModelHighlighter(document());
    gutter_->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &ModelEditor::layOutGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (const QString now = text(); std::exchange(lastText_, now) != now)
            emit edited();
    });
    connect(&Appearance::instance(), &Appearance::changed, this, &ModelEditor::followTheme);
    followTheme();
}

QString ModelEditor::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void ModelEditor::replaceText(const QString& next) {
    const QString old = text();
    if (old == next)
        return;
    qsizetype head = std::ranges::mismatch(old, next).in1 - old.begin();
    head -= head > 0 && old[head - 1].isHighSurrogate();
    qsizetype tail = 0;
    while (head + tail < std::min(old.size(), next.size()) &&
           old[old.size() - 1 - tail] == next[next.size() - 1 - tail])
        ++tail;
    tail -= tail > 0 && old[old.size() - tail].isLowSurrogate();

    QTextCursor cursor(document());
    cursor.beginEditBlock();
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(old.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(next.mid(head, next.size() - tail - head));
    cursor.endEditBlock();
    cursor.movePosition(QTextCursor::StartOfBlock);
    setTextCursor(cursor);
}

void ModelEditor::markError(const std::optional<InputError>& error) {
    marked_ = error ? cursorAtPlace(*document(), error->place()) : QTextCursor();
    message_ = error ? toQString(error->cause() + ". " + error->suggestion()).trimmed() : QString();
    showMarks();
}

void ModelEditor::showMarks() {
    QList<QTextEdit::ExtraSelection> marks;
    if (!marked_.isNull()) {
        const Theme& theme = currentTheme();
        QTextEdit::ExtraSelection mark{marked_, {}};
        mark.format.setBackground(theme.tint({Ink::Role::Danger}, 0.2));
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(theme.color(Ink::Role::Danger));
        marks << mark;
    }
    setExtraSelections(marks);
    gutter_->update();
}

void ModelEditor::followTheme() {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setStyleHint(QFont::Monospace);
    fixed.setPixelSize(qRound(0.92 * QFontInfo(currentTheme().font).pixelSize()));
    setFont(fixed);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    layOutGutter();
    showMarks();
}

void ModelEditor::layOutGutter() {
    const int digits = static_cast<int>(QString::number(std::max(blockCount(), 10)).size());
    const int width = (digits + 2) * fontMetrics().horizontalAdvance('0');
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, contentsRect().height());
}

void ModelEditor::paintGutter() {
    const Theme& theme = currentTheme();
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), palette().window());
    painter.setFont(font());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > gutter_->height())
            break;
        const QRectF row(0, top, gutter_->width(), fontMetrics().height());
        const bool wrong = !marked_.isNull() && block == marked_.block();
        if (wrong)
            painter.fillRect(row, theme.color(Ink::Role::Danger));
        painter.setPen(theme.color(wrong                           ? Ink::Role::Paper
                                   : block == textCursor().block() ? Ink::Role::Text
                                                                   : Ink::Role::Muted));
        painter.drawText(row.adjusted(0, 0, -fontMetrics().horizontalAdvance('0'), 0), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

void ModelEditor::resizeEvent(QResizeEvent* event) {
    // A message that appears below must not hide the line that is being typed.
    const bool cursorWasInView = QRect({}, event->oldSize()).contains(cursorRect().center());
    QPlainTextEdit::resizeEvent(event);
    layOutGutter();
    if (cursorWasInView)
        ensureCursorVisible();
}

void ModelEditor::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

void ModelEditor::keyPressEvent(QKeyEvent* event) {
    // Qt's soft line break is no line break to TOML.
    if (event->matches(QKeySequence::InsertLineSeparator))
        insertPlainText("\n");
    else if (event->matches(QKeySequence::Save))
        emit saveAsked();
    else
        QPlainTextEdit::keyPressEvent(event);
}

bool ModelEditor::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride ||
        !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Save))
        return QPlainTextEdit::event(event);
    event->accept();
    return true;
}

bool ModelEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != gutter_ || event->type() != QEvent::Paint)
        return QPlainTextEdit::eventFilter(watched, event);
    paintGutter();
    return true;
}

bool ModelEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto& help = static_cast<QHelpEvent&>(*event);
    const bool onError = !marked_.isNull() && cursorForPosition(help.pos()).block() == marked_.block();
    QToolTip::showText(help.globalPos(), onError ? RichText(message_).html() : toolTip(), this);
    return true;
}

/// A dropped file is left to the window, which opens it.
bool ModelEditor::canInsertFromMimeData(const QMimeData* source) const {
    return !source->hasUrls() && QPlainTextEdit::canInsertFromMimeData(source);
}

void ModelEditor::insertFromMimeData(const QMimeData* source) {
    const QTextCursor cursor = textCursor();
    const QString around =
        text().remove(cursor.selectionStart(), cursor.selectionEnd() - cursor.selectionStart());
    const auto matrices = matricesFromPaste(source->text().toStdString(), around.toStdString());
    if (!matrices)
        return QPlainTextEdit::insertFromMimeData(source);
    insertPlainText(toQString(*matrices));
    ensureCursorVisible();
}

} // namespace oscilla::ui

#include "ui/widgets/note_label.h"

#include "ui/options/wording.h"

namespace oscilla::ui {
namespace {

void setTextInk(QWidget& widget, Ink::Role role) {
    QPalette palette;
    palette.setColor(QPalette::WindowText, currentTheme().color(role));
    widget.setPalette(palette);
}

} // namespace

void keepInk(QWidget& widget, Ink::Role role) {
    setTextInk(widget, role);
    QObject::connect(&Appearance::instance(), &Appearance::changed, &widget,
                     [&widget, role] { setTextInk(widget, role); });
}

NoteLabel::NoteLabel(const QString& text, QWidget* parent) : QLabel(parent) {
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setText(text);
    if (text.isEmpty())
        hide();
    setTextInk(*this, role_);
    connect(&Appearance::instance(), &Appearance::changed, this, [this] { setTextInk(*this, role_); });
}

void NoteLabel::setNote(const QString& text, Ink::Role role) {
    if (std::exchange(role_, role) != role)
        setTextInk(*this, role);
    setText(inWindowWords(text));
    if (text.isEmpty() || parentWidget())
        setVisible(!text.isEmpty());
    else // Showing it now would open a window: leave that to the layout that takes it.
        setAttribute(Qt::WA_WState_ExplicitShowHide, false);
}

QSize NoteLabel::minimumSizeHint() const {
    return {4 * fontMetrics().height(), fontMetrics().height()};
}

} // namespace oscilla::ui

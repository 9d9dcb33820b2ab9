#include "ui/widgets/section.h"

#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/assembly.h"

#include <QAbstractButton>
#include <QPainter>

namespace oscilla::ui {
namespace {

/// A chevron, the title in bold, and a thin rule to the right edge.
class SectionHeading : public QAbstractButton {
public:
    SectionHeading() {
        setObjectName("heading");
        setCheckable(true);
        setChecked(true);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    }

    QSize sizeHint() const override { return {6 * fontMetrics().height(), fontMetrics().height() + 6}; }

protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = currentTheme();
        const double line = fontMetrics().height();
        const double middle = height() / 2.0;
        QPainter painter(this);
        QFont bold = font();
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(theme.color(hasFocus() ? Ink::Role::Accent : Ink::Role::Text));
        const QRectF room(0.85 * line, 0, width() - 0.85 * line, height());
        QRectF used;
        painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text(), Qt::ElideRight, qRound(room.width())),
                         &used);
        painter.setPen(theme.color(Ink::Role::Grid));
        if (const double from = used.right() + line / 2; from < width())
            painter.drawLine(QPointF(from, middle), QPointF(width(), middle));

        const double arm = 0.2 * line;
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme.color(Ink::Role::Muted), line / 11, Qt::SolidLine, Qt::RoundCap));
        painter.translate(1.5 * arm, middle);
        painter.rotate(isChecked() ? 90 : 0);
        painter.drawPolyline(
            QPolygonF({QPointF(-arm / 2, -arm), QPointF(arm / 2, 0), QPointF(-arm / 2, arm)}));
    }
};

} // namespace

Section::Section(const QString& title, QWidget* parent)
    : QWidget(parent), heading_(new SectionHeading), body_(vBox({}, {.margins = noMargins, .spacing = 2})) {
    auto* content = new QWidget;
    content->setLayout(body_);
    setLayout(vBox({{heading_, 0, Qt::AlignTop}, {content, 1}}, {.margins = noMargins, .spacing = 1}));
    connect(heading_, &QAbstractButton::toggled, content, &QWidget::setVisible);
    connect(heading_, &QAbstractButton::toggled, this, &Section::toggled);
    setTitle(title);
}

void Section::add(QWidget* widget, int stretch) {
    body_->addWidget(widget, stretch);
}

void Section::setTitle(const QString& title) {
    heading_->setText(title);
    heading_->setAccessibleName(title);
    heading_->setToolTip(RichText("Fold or unfold: " + title).html());
}

void Section::setOpen(bool open) {
    heading_->setChecked(open);
}

bool Section::isOpen() const {
    return heading_->isChecked();
}

} // namespace oscilla::ui

#include "ui/window/message_bar.h"

#include "ui/theme/icons.h"
#include "ui/widgets/assembly.h"
#include "ui/widgets/note_label.h"

#include <QBoxLayout>
#include <QEvent>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace oscilla::ui {

MessageBar::MessageBar(QWidget& parent) : QWidget(&parent), text_(new NoteLabel), offers_(new QHBoxLayout) {
    setObjectName("message-bar");
    text_->setObjectName("message");
    auto* close =
        introduce(flatButton(Icon::Close), "dismiss", "Dismiss this message (Esc)", "Dismiss this message");
    close->setShortcut(Qt::Key_Escape);
    setLayout(hBox({{text_, 1}, offers_, close}, {.margins = QMargins(14, 4, 8, 4)}));

    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, this, &MessageBar::leave);
    connect(close, &QToolButton::clicked, this, &MessageBar::leave);
    parent.installEventFilter(this);
    hide();
}

void MessageBar::showProblem(const QString& text) {
    present(text, Ink::Role::Danger, {});
}

void MessageBar::showNotice(const QString& text) {
    present(text, Ink::Role::Accent, {});
    expiry_.start(static_cast<int>(2500 + 25 * std::min<qsizetype>(text.size(), 250)));
}

void MessageBar::showOffer(const QString& text, const std::vector<Offer>& offers) {
    offerText_ = text;
    openOffers_ = offers;
    present(text, Ink::Role::Accent, offers);
}

void MessageBar::dismissProblem() {
    if (role_ == Ink::Role::Danger)
        leave();
}

void MessageBar::leave() {
    if (showsOffer_)
        openOffers_.clear();
    if (openOffers_.empty())
        hide();
    else
        present(offerText_, Ink::Role::Accent, openOffers_);
}

void MessageBar::present(const QString& text, Ink::Role role, const std::vector<Offer>& offers) {
    expiry_.stop();
    role_ = role;
    showsOffer_ = !offers.empty();
    text_->setNote(text, Ink::Role::Text);
    for (QPushButton* old : findChildren<QPushButton*>()) {
        old->hide();
        old->deleteLater();
    }
    for (const Offer& offer : offers) {
        auto* button = new QPushButton(offer.text);
        button->setObjectName(offer.text.toLower().remove('&'));
        button->setToolTip(QString(offer.text).remove('&'));
        offers_->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, act = offer.act] {
            leave();
            act();
        });
    }
    show();
    place();
    raise();
    update();
}

void MessageBar::place() {
    const QRect area = parentWidget()->rect();
    const int em = fontMetrics().height();
    const int wanted = fontMetrics().horizontalAdvance(text_->text()) + offers_->sizeHint().width() + 5 * em;
    const int width = std::min({wanted, 50 * em, area.width() - 2 * em});
    const int height = std::max(heightForWidth(width), minimumSizeHint().height());
    // Over the timeline, since the line above it is where the tabs say what went wrong.
    setGeometry(area.center().x() - width / 2, area.bottom() - 1 - height, width, height);
}

bool MessageBar::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize && isVisible())
        place();
    return false;
}

void MessageBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(currentTheme().color(role_));
    painter.setBrush(currentTheme().tint({role_}, 0.1));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

} // namespace oscilla::ui

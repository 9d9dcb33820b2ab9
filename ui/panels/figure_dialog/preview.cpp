#include "ui/panels/figure_dialog/preview.h"

#include <QPainter>

namespace oscilla::ui {

Preview::Preview(QWidget* parent) : QWidget(parent) {
    setObjectName("preview");
    setAccessibleName("Preview");
    setMinimumSize(320, 240);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Preview::showImage(QImage image) {
    image_ = std::move(image);
    message_.clear();
    update();
}

void Preview::showMessage(const QString& message) {
    image_ = {};
    message_ = message;
    update();
}

double Preview::dpiToFill(QSizeF inches) const {
    return devicePixelRatioF() * std::min(room().width() / inches.width(), room().height() / inches.height());
}

void Preview::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().midlight());
    if (image_.isNull()) {
        painter.setPen(palette().placeholderText().color());
        painter.drawText(room(), Qt::AlignCenter | Qt::TextWordWrap, message_);
        return;
    }
    QRect page(QPoint(), QSizeF(image_.size()).scaled(room().size(), Qt::KeepAspectRatio).toSize());
    page.moveCenter(rect().center());
    painter.fillRect(page.adjusted(-1, -1, 1, 2), palette().mid());
    const QSize pixels = page.size() * devicePixelRatioF();
    const bool fits = std::abs(pixels.width() - image_.width()) <= 2;
    painter.drawImage(page,
                      fits ? image_ : image_.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
}

} // namespace oscilla::ui

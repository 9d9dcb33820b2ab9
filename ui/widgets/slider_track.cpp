#include "ui/widgets/slider_track.h"

#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace oscilla::ui {

SliderTrack::SliderTrack(QWidget* parent) : QSlider(Qt::Horizontal, parent) {
    setRange(0, 1000);
    setSingleStep(10);
    setPageStep(100);
    setFocusPolicy(Qt::StrongFocus);
    connect(&Appearance::instance(), &Appearance::changed, this, qOverload<>(&QWidget::update));
}

void SliderTrack::showFraction(double fraction, bool inRange) {
    const QSignalBlocker quiet(this);
    if (!isSliderDown())
        setValue(static_cast<int>(std::lround(fraction * maximum())));
    if (std::exchange(inRange_, inRange) != inRange)
        update();
}

QSize SliderTrack::sizeHint() const {
    return {6 * fontMetrics().height(), fontMetrics().height() + 2};
}

QSize SliderTrack::minimumSizeHint() const {
    return {3 * fontMetrics().height(), sizeHint().height()};
}

double SliderTrack::handleRadius() const {
    return 0.33 * fontMetrics().height();
}

double SliderTrack::pixelAt(double fraction) const {
    const double margin = 1.5 * handleRadius();
    return std::lerp(margin, width() - margin, fraction);
}

void SliderTrack::paintEvent(QPaintEvent*) {
    const Theme& theme = currentTheme();
    const QColor accent = theme.color(isEnabled() ? Ink::Role::Accent : Ink::Role::Muted);
    QColor groove = theme.color(Ink::Role::Muted);
    groove.setAlphaF(0.35F);
    const double radius = handleRadius();
    const QPointF handle(pixelAt(fraction()), height() / 2.0);

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() ? 1 : 0.5);
    painter.setPen(QPen(groove, 0.55 * radius, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(handle, QPointF(pixelAt(1), handle.y()));
    painter.setPen(QPen(accent, 0.55 * radius, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(pixelAt(0), handle.y()), handle);
    if (hasFocus()) {
        QColor halo = accent;
        halo.setAlphaF(0.3F);
        painter.setPen(Qt::NoPen);
        painter.setBrush(halo);
        painter.drawEllipse(handle, 1.5 * radius, 1.5 * radius);
    }
    painter.setPen(QPen(accent, 0.25 * radius));
    painter.setBrush(inRange_ ? accent : theme.color(Ink::Role::Paper));
    painter.drawEllipse(handle, 0.9 * radius, 0.9 * radius);
}

void SliderTrack::moveHandleTo(double pixel) {
    const double fraction = std::clamp((pixel - pixelAt(0)) / (pixelAt(1) - pixelAt(0)), 0.0, 1.0);
    setValue(static_cast<int>(std::lround(fraction * maximum())));
}

void SliderTrack::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return event->ignore();
    const double offset = event->position().x() - pixelAt(fraction());
    const bool onHandle = std::abs(offset) <= handleRadius();
    grabOffset_ = onHandle ? offset : 0;
    setSliderDown(true);
    if (!onHandle)
        moveHandleTo(event->position().x());
}

void SliderTrack::mouseMoveEvent(QMouseEvent* event) {
    if (isSliderDown())
        moveHandleTo(event->position().x() - grabOffset_);
}

void SliderTrack::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        setSliderDown(false);
}

void SliderTrack::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Left:
    case Qt::Key_Down: emit stepAsked(-1); break;
    case Qt::Key_Right:
    case Qt::Key_Up: emit stepAsked(1); break;
    case Qt::Key_PageDown: emit stepAsked(-10); break;
    case Qt::Key_PageUp: emit stepAsked(10); break;
    default: QSlider::keyPressEvent(event);
    }
}

void SliderTrack::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

void SliderTrack::hideEvent(QHideEvent* event) {
    setSliderDown(false); // A hidden widget never sees the release.
    QSlider::hideEvent(event);
}

} // namespace oscilla::ui

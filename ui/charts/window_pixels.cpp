#include "ui/charts/window_pixels.h"

#include <QPaintEngine>
#include <QPainter>
#include <QWidget>

namespace oscilla::ui {

std::optional<QImage> windowPixelsOf(const QPainter& painter, const QWidget& widget) {
    const QPaintEngine* engine = painter.isActive() ? painter.paintEngine() : nullptr;
    auto* buffer = engine ? dynamic_cast<QImage*>(engine->paintDevice()) : nullptr;
    if (!buffer ||
        (buffer->format() != QImage::Format_RGB32 && buffer->format() != QImage::Format_ARGB32_Premultiplied))
        return std::nullopt;
    const double ratio = widget.devicePixelRatioF();
    const QTransform& toDevice = painter.deviceTransform();
    const QRectF exact = toDevice.mapRect(QRectF(widget.rect()));
    const QRect part = exact.toRect();
    if (toDevice.m11() != ratio || toDevice.m22() != ratio || exact != part || engine->systemClip() != part ||
        !buffer->rect().contains(part))
        return std::nullopt;
    QImage pixels(buffer->scanLine(part.top()) + part.left() * sizeof(QRgb), part.width(), part.height(),
                  buffer->bytesPerLine(), QImage::Format_RGB32);
    pixels.setDevicePixelRatio(ratio);
    return pixels;
}

} // namespace oscilla::ui

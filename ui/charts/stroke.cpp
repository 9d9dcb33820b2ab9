#include "ui/charts/stroke.h"

#include "ui/charts/line_rasteriser.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace oscilla::ui {
namespace {

QImage* imageBehind(const QPainter& painter) {
    auto* image = dynamic_cast<QImage*>(painter.device());
    const bool isPlain = image && image->format() == QImage::Format_RGB32 &&
                         image->width() >= LineRasteriser::narrowest &&
                         painter.deviceTransform().type() <= QTransform::TxScale;
    return isPlain ? image : nullptr;
}

/// Round ends add half a width to each end of a dash, so the dashes give that up to the gaps.
QList<qreal> patternForRoundEnds(QList<qreal> dashes) {
    for (qsizetype i = 0; i < dashes.size(); ++i)
        dashes[i] = i % 2 ? dashes[i] + 1 : std::max(0.05, dashes[i] - 1);
    return dashes;
}

void drawAsVectors(QPainter& painter, const Polylines& lines, const Stroke& stroke) {
    QPen pen(stroke.color, stroke.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
    if (!stroke.dashes.isEmpty())
        pen.setDashPattern(patternForRoundEnds(stroke.dashes));
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    // An XML reader refuses an attribute of 10 MB, so a long curve goes in pieces.
    constexpr int mostPoints = 20'000;
    if (lines.size() == 1 && lines[0].size() > 1 && lines[0].size() <= mostPoints)
        return painter.drawPolyline(lines[0].data(), static_cast<int>(lines[0].size()));
    QPainterPath path;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        path.moveTo(lines[i].front());
        for (const QPointF& point : lines[i].subspan(1)) {
            if (path.elementCount() >= mostPoints) {
                painter.drawPath(path);
                path = QPainterPath(path.currentPosition());
            }
            path.lineTo(point);
        }
        if (lines[i].size() == 1)
            path.lineTo(lines[i].front() + QPointF(0.01, 0));
    }
    painter.drawPath(path);
}

/// The device and a margin, in the painter's units. Within it the rasteriser's floats and integers are safe.
QRectF reachableArea(const QPainter& painter) {
    constexpr double margin = 2000;
    const QPaintDevice& device = *painter.device();
    const QRectF pixels(0, 0, std::max(device.width(), 0), std::max(device.height(), 0));
    return painter.deviceTransform().inverted().mapRect(pixels.adjusted(-margin, -margin, margin, margin));
}

Polylines cutTo(const Polylines& lines, const QRectF& area) {
    PolylineBuilder builder(area, 0);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (lines[i].size() == 1)
            builder.add(lines[i].front());
        for (const QPointF& point : lines[i])
            builder.add(point);
        builder.breakLine();
    }
    return builder.take();
}

void drawReachable(QPainter& painter, const Polylines& lines, const Stroke& stroke) {
    if (lines.size() == 0)
        return;
    QImage* image = imageBehind(painter);
    if (!image)
        return drawAsVectors(painter, lines, stroke);
    LineRasteriser rasteriser(*image, painter.deviceTransform(), stroke.color, stroke.width);
    const QList<qreal> pattern = patternForRoundEnds(stroke.dashes);
    for (std::size_t i = 0; i < lines.size(); ++i)
        rasteriser.draw(lines[i], pattern);
}

} // namespace

void drawLines(QPainter& painter, const Polylines& lines, const Stroke& stroke) {
    if (lines.size() == 0 || !painter.isActive())
        return;
    const QRectF area = reachableArea(painter);
    if (!(stroke.width >= 0 && stroke.width <= area.width()))
        return;
    if (lines.liesWithin(area))
        drawReachable(painter, lines, stroke);
    else
        drawReachable(painter, cutTo(lines, area), stroke);
}

void drawDot(QPainter& painter, QPointF centre, double diameter, const QColor& color) {
    Polylines dot;
    dot.moveTo(centre);
    drawLines(painter, dot, {color, diameter});
}

double devicePixelOf(const QPainter& painter) {
    return imageBehind(painter) ? 1 / painter.deviceTransform().m11() : 0;
}

} // namespace oscilla::ui

#include "ui/scene/stroke_painter.h"

#include "ui/charts/stroke.h"
#include "ui/charts/ticks.h"
#include "ui/scene/placed_scene.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla::ui {

namespace {

constexpr std::size_t mostCachedLabels = 600;

constexpr double noteSize = 0.85;
constexpr double tracingTolerance = 0.15; // Pixels.

} // namespace

template <class Make>
const TextLine& LabelCache::cached(Key key, const QFont& font, double em, Make make) {
    if (font != font_ || lines_.size() > mostCachedLabels)
        lines_.clear();
    font_ = font;
    const auto [place, isNew] = lines_.try_emplace({std::move(key), std::lround(em)});
    if (isNew)
        place->second = TextLine(make(), scaledFont(font, em / emOf(font)), 30 * em);
    return place->second;
}

const TextLine& LabelCache::line(const std::string& text, const QFont& font, double em) {
    return cached(text, font, em, [&] {
        return text.find(' ') == std::string::npos ? RichText::symbol(text) : RichText(text);
    });
}

const TextLine& LabelCache::number(double value, const QFont& font, double em) {
    return cached(value, font, em, [&] { return typesetNumber(value, 6); });
}

StrokePainter::StrokePainter(QPainter& target, const Theme& look, LabelCache& labels, const Viewport& view)
    : painter(target), theme(look), labels_(labels), area_(view.area), block_(view.block), isRow_(view.isRow),
      lineScale_(look.lineScale * std::clamp(std::sqrt(view.blockWidth / 55), 0.6, 1.2)),
      em_(std::clamp(0.26 * block_, 0.92 * emOf(look.font), 1.35 * emOf(look.font))) {}

QPen StrokePainter::pen(const QColor& color, double width, const QList<qreal>& dashes) const {
    QPen pen(color, width <= 1 ? width * theme.lineScale : lineWidth(width), Qt::SolidLine, Qt::FlatCap,
             Qt::MiterJoin);
    if (!dashes.isEmpty())
        pen.setDashPattern(dashes);
    return pen;
}

void StrokePainter::line(const QLineF& line, const QPen& pen) {
    lines({line}, pen);
}

void StrokePainter::lines(const QList<QLineF>& lines, const QPen& pen) {
    PolylineBuilder builder(area_, 0);
    for (const QLineF& line : lines) {
        if (line.isNull())
            continue;
        builder.add(line.p1());
        builder.add(line.p2());
        builder.breakLine();
    }
    drawLines(painter, builder.take(), {pen.color(), pen.widthF(), pen.dashPattern()});
}

void StrokePainter::trace(const QPolygonF& points, const QPen& pen) {
    if (points.size() < 2)
        return;
    PolylineBuilder builder(area_, tracingTolerance);
    for (const QPointF& point : points)
        builder.add(point);
    drawLines(painter, builder.take(), {pen.color(), pen.widthF(), pen.dashPattern()});
}

void StrokePainter::dot(QPointF centre, double radius, const QColor& fill, const QPen& pen) {
    if (!isWithin(area_.adjusted(-radius, -radius, radius, radius), centre))
        return;
    painter.setPen(pen);
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    roundedBox({centre - QPointF(radius, radius), centre + QPointF(radius, radius)}, radius);
}

void StrokePainter::roundedBox(const QRectF& box, double corner) {
    const QPen pen = painter.pen();
    const bool isRound = 2 * corner >= std::max(box.width(), box.height()) - 1e-9;
    const double pixel = devicePixelOf(painter);
    if (pixel == 0 || !(box.width() + box.height() < 1e4))
        return isRound ? painter.drawEllipse(box) : painter.drawRoundedRect(box, corner, corner);

    // QPainter is slow to outline a curve on an image. These chords keep within a tenth of a pixel of it.
    corner = std::min({corner, box.width() / 2, box.height() / 2});
    const int chords = 1 + static_cast<int>(1.8 * std::sqrt(std::max(corner / pixel, 0.0)));
    const QRectF inner = box.adjusted(corner, corner, -corner, -corner);
    QPolygonF outline;
    for (int quarter = 0; const QPointF& centre :
                          {inner.bottomRight(), inner.bottomLeft(), inner.topLeft(), inner.topRight()}) {
        for (int k = 0; k <= chords; ++k) {
            const double angle = std::numbers::pi / 2 * (quarter + 1.0 * k / chords);
            outline << centre + corner * QPointF(std::cos(angle), std::sin(angle));
        }
        ++quarter;
    }
    if (painter.brush().style() != Qt::NoBrush) {
        painter.setPen(Qt::NoPen);
        painter.drawConvexPolygon(outline);
        painter.setPen(pen);
    }
    Polylines line;
    line.moveTo(outline.back());
    for (const QPointF& point : outline)
        line.lineTo(point);
    if (pen.style() != Qt::NoPen)
        drawLines(painter, line, {pen.color(), pen.widthF(), pen.dashPattern()});
}

double StrokePainter::headLength(double width) const {
    return 4.2 + 2.9 * lineWidth(width);
}

void StrokePainter::head(QPointF tip, QPointF direction, double length, const QColor& color) {
    if (!isWithin(area_.adjusted(-1, -1, 1, 1), tip))
        return;
    const QPointF back = tip - direction * length;
    const QPointF across = QPointF(direction.y(), -direction.x()) * 0.38 * length;
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF{tip, back + across, back + direction * 0.18 * length, back - across});
}

void StrokePainter::arrow(const QLineF& arrow, const QColor& color, double width) {
    if (!(arrow.length() > 1.5))
        return;
    const QPointF direction = unitAlong(arrow.p2() - arrow.p1());
    const double length = std::min(headLength(width), arrow.length());
    line({arrow.p1(), arrow.p2() - direction * 0.7 * length}, pen(color, width));
    head(arrow.p2(), direction, length, color);
}

void StrokePainter::arcArrow(QPointF centre, double radius, double start, double sweep, const QColor& color,
                             double width) {
    const double length = std::min(headLength(width), std::abs(sweep) * radius);
    if (!(length > 1.5))
        return;
    const auto onArc = [&](double angle) {
        return centre + radius * QPointF(std::cos(angle), -std::sin(angle));
    };
    const double headSweep = std::copysign(length / radius, sweep);
    constexpr int steps = 24;
    QPolygonF arc;
    for (int step = 0; step <= steps; ++step)
        arc << onArc(start + (sweep - 0.7 * headSweep) * step / steps);
    trace(arc, pen(color, width));
    const QPointF tip = onArc(start + sweep);
    head(tip, unitAlong(tip - onArc(start + sweep - headSweep)), length, color);
}

void StrokePainter::hatch(const QRectF& box, double phase) {
    const QRectF shown = box.intersected(area_);
    if (shown.isEmpty() || !std::isfinite(phase))
        return;
    const double pitch = std::max(4.5, 0.125 * block_);
    const double first =
        shown.left() - shown.height() + std::fmod(phase - shown.left() + shown.height(), pitch) - pitch;
    PolylineBuilder strokes(shown, 0);
    for (int i = 0; first + i * pitch < shown.right(); ++i) {
        strokes.add({first + i * pitch, shown.bottom()});
        strokes.add({first + i * pitch + shown.height(), shown.top()});
        strokes.breakLine();
    }
    drawLines(painter, strokes.take(), {faint(0.5), theme.lineScale});
}

void StrokePainter::label(const TextLine& text, QPointF anchor, QPointF side, const QColor& color) {
    QPointF centre =
        anchor + QPointF(side.x() * (text.width() / 2 + 0.3 * em_), side.y() * (text.height() / 2 + 1));
    if (!isWithin(area_.adjusted(-3 * em_, -3 * em_, 3 * em_, 3 * em_), centre))
        return;
    centre.rx() =
        std::max(area_.left() + text.width() / 2, std::min(centre.x(), area_.right() - text.width() / 2));
    centre.ry() =
        std::max(area_.top() + text.height() / 2, std::min(centre.y(), area_.bottom() - text.height() / 2));
    painter.setPen(color);
    text.draw(painter, centre);
}

void StrokePainter::name(const std::string& text, QPointF anchor, QPointF side, const QColor& color) {
    if (!text.empty() && hasRoomForNames())
        label(symbol(text, em_), anchor, side, color);
}

void StrokePainter::note(const std::string& text, QPointF anchor, QPointF side) {
    if (hasRoomForNames())
        label(symbol(text, noteSize * emOf(theme.font)), anchor, side, color(Ink::Role::Muted));
}

void StrokePainter::note(double value, QPointF anchor, QPointF side) {
    if (hasRoomForNames() && std::isfinite(value))
        label(labels_.number(value + 0.0, theme.font, noteSize * emOf(theme.font)), anchor, side,
              color(Ink::Role::Muted));
}

} // namespace oscilla::ui

#include "ui/scene/easel.h"

#include "ui/scene/stage.h"

#include <QPaintEngine>

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

constexpr std::size_t mostCachedLabels = 600;

std::optional<QLineF> partInside(const QLineF& line, const QRectF& box) {
    if (!std::isfinite(line.x1() + line.y1() + line.dx() + line.dy()))
        return std::nullopt;
    double enter = 0;
    double leave = 1;
    for (const auto& [start, run, low, high] : {std::array{line.x1(), line.dx(), box.left(), box.right()},
                                                std::array{line.y1(), line.dy(), box.top(), box.bottom()}}) {
        if (run == 0 && (start < low || start > high))
            return std::nullopt;
        if (run != 0) {
            enter = std::max(enter, ((run > 0 ? low : high) - start) / run);
            leave = std::min(leave, ((run > 0 ? high : low) - start) / run);
        }
    }
    const QLineF part(line.pointAt(enter), leave == 1 ? line.p2() : line.pointAt(leave));
    const QRectF slack = box.adjusted(-1, -1, 1, 1);
    if (enter > leave || !slack.contains(part.p1()) || !slack.contains(part.p2()))
        return std::nullopt;
    return part;
}

} // namespace

const TextLine& LabelCache::line(const std::string& text, const QFont& font, double em, bool plain) {
    if (font != font_ || lines_.size() > mostCachedLabels)
        lines_.clear();
    font_ = font;
    const auto [place, isNew] = lines_.try_emplace({text, std::lround(em), plain});
    if (isNew) {
        const bool isSymbol = !plain && text.find(' ') == std::string::npos;
        place->second = TextLine(isSymbol ? RichText::symbol(text) : RichText(text),
                                 scaledFont(font, em / emOf(font)), 30 * em);
    }
    return place->second;
}

Easel::Easel(QPainter& target, const Theme& look, LabelCache& labels, const QRectF& area, double block)
    : painter(target), theme(look), labels_(labels), area_(area), block_(block),
      lineScale_(look.lineScale * std::clamp(std::sqrt(block / 55), 0.6, 1.2)),
      em_(std::clamp(0.26 * block, 0.92 * emOf(look.font), 1.35 * emOf(look.font))) {}

QPen Easel::pen(const QColor& color, double width, const QList<qreal>& dashes) const {
    // Lines of one pixel take the rasteriser's fast path.
    QPen pen(color, width <= 1 ? width * theme.lineScale : lineWidth(width), Qt::SolidLine, Qt::FlatCap,
             Qt::MiterJoin);
    if (!dashes.isEmpty())
        pen.setDashPattern(dashes);
    return pen;
}

void Easel::line(QLineF line, const QPen& pen) {
    if (const auto part = partInside(line, area_)) {
        painter.setPen(pen);
        painter.drawLine(*part);
    }
}

void Easel::trace(const QPolygonF& points, const QColor& color, double width, const QList<qreal>& dashes) {
    const double pixels = lineWidth(width);
    const bool asHairlines = painter.paintEngine()->type() == QPaintEngine::Raster && dashes.isEmpty();
    QPen stroke = pen(color, width, dashes);
    stroke.setJoinStyle(Qt::RoundJoin);
    painter.setPen(asHairlines ? QPen(color, 0) : stroke);

    QPolygonF run;
    const auto finishRun = [&] {
        if (run.size() > 1 && asHairlines) {
            const double shift = std::max(0.0, pixels - 0.9 / painter.device()->devicePixelRatioF()) / 2;
            for (const QPointF by :
                 {QPointF(shift, 0), QPointF(-shift, 0), QPointF(0, shift), QPointF(0, -shift)})
                painter.drawPolyline(run.translated(by));
        } else if (run.size() > 1) {
            painter.drawPolyline(run);
        }
        run.clear();
    };
    for (qsizetype i = 1; i < points.size(); ++i) {
        const auto part = partInside({points[i - 1], points[i]}, area_);
        if (part && run.isEmpty())
            run << part->p1();
        if (part)
            run << part->p2();
        if (!part || part->p2() != points[i])
            finishRun();
    }
    finishRun();
}

void Easel::dot(QPointF centre, double radius, const QColor& fill, const QPen& pen) {
    painter.setPen(pen);
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    painter.drawEllipse(centre, radius, radius);
}

double Easel::headLength(double width) const {
    return 4.2 + 2.9 * lineWidth(width);
}

void Easel::head(QPointF tip, QPointF direction, double length, const QColor& color) {
    const QPointF back = tip - direction * length;
    const QPointF across = QPointF(direction.y(), -direction.x()) * 0.38 * length;
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawPolygon(QPolygonF{tip, back + across, back + direction * 0.18 * length, back - across});
}

void Easel::arrow(const QLineF& whole, const QColor& color, double width) {
    const auto shown = partInside(whole, area_);
    if (!shown || shown->length() < 1.5)
        return;
    const QPointF direction = unitAlong(shown->p2() - shown->p1());
    const double length = std::min(headLength(width), shown->length());
    line({shown->p1(), shown->p2() - direction * 0.7 * length}, pen(color, width));
    head(shown->p2(), direction, length, color);
}

void Easel::arcArrow(QPointF centre, double radius, double start, double sweep, const QColor& color,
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
    painter.setPen(pen(color, width));
    painter.drawPolyline(arc);
    const QPointF tip = onArc(start + sweep);
    head(tip, unitAlong(tip - onArc(start + sweep - headSweep)), length, color);
}

void Easel::hatch(const QRectF& box, double phase) {
    const QRectF shown = box.intersected(area_);
    if (shown.isEmpty() || !std::isfinite(phase))
        return;
    const double pitch = std::max(4.5, 0.125 * block_);
    const double first =
        shown.left() - shown.height() + std::fmod(phase - shown.left() + shown.height(), pitch) - pitch;
    QList<QLineF> strokes;
    for (int i = 0; first + i * pitch < shown.right(); ++i) {
        const double x = first + i * pitch;
        if (const auto part = partInside({x, shown.bottom(), x + shown.height(), shown.top()}, shown))
            strokes << *part;
    }
    painter.setPen(pen(faint(0.55), 1));
    painter.drawLines(strokes);
}

void Easel::label(const TextLine& text, QPointF anchor, QPointF side, const QColor& color) {
    QPointF centre =
        anchor + QPointF(side.x() * (text.width() / 2 + 0.3 * em_), side.y() * (text.height() / 2 + 1));
    if (!area_.adjusted(-3 * em_, -3 * em_, 3 * em_, 3 * em_).contains(centre) ||
        std::isnan(centre.x() + centre.y()))
        return;
    centre.rx() =
        std::max(area_.left() + text.width() / 2, std::min(centre.x(), area_.right() - text.width() / 2));
    centre.ry() =
        std::max(area_.top() + text.height() / 2, std::min(centre.y(), area_.bottom() - text.height() / 2));
    painter.setPen(color);
    text.draw(painter, centre);
}

void Easel::name(const std::string& text, QPointF anchor, QPointF side, const QColor& color) {
    if (!text.empty() && hasRoomForNames())
        label(symbol(text, em_), anchor, side, color);
}

} // namespace oscilla::ui

#include "ui/scene/name_places.h"
#include "ui/scene/proportions.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

/// Coordinates along a connector and across it, in pixels.
struct ConnectorAxes {
    explicit ConnectorAxes(const QLineF& span)
        : origin(span.p1()), along(unitAlong(span.p2() - span.p1())), up(upwardNormal(along)),
          length(span.length()) {}

    QPointF at(double distance, double height = 0) const { return origin + along * distance + up * height; }

    QPointF origin;
    QPointF along;
    QPointF up;
    double length;
};

void paintRisers(const Subject& connector, const QLineF& span) {
    if (connector.shape().offset <= overpassOffset)
        return;
    const QPen pen = connector.strokes.pen(connector.strokes.faint(0.8), 1.6);
    connector.strokes.line({connector.pixel(0), span.p1()}, pen);
    connector.strokes.line({connector.pixel(1), span.p2()}, pen);
}

/// Grey at rest, red in tension and blue in compression.
QColor loadColor(const Subject& spring) {
    const double load = std::isnan(spring.amount()) ? 0 : std::tanh(1.5 * spring.amount());
    return mixed(spring.strokes.faint(0.72),
                 spring.strokes.color(load > 0 ? Ink::Role::Danger : Ink::Role::Accent), std::abs(load));
}

QPolygonF coilsOf(const Subject& spring, const ConnectorAxes& axes) {
    const double side = spring.block();
    const double lead = std::min(0.16 * axes.length, 0.45 * side);
    const double coiled = axes.length - 2 * lead;
    const int corners = side > 26 ? 14 : 8;

    // The wire keeps its length, so the coils flatten as they are drawn out.
    const double pitch = coiled / corners / (0.8 * side);
    const double height =
        (spring.shape().offset == 0 ? 0.19 : 0.14) * side * std::sqrt(std::max(0.4, 1 - pitch * pitch));
    QPolygonF wire{axes.at(0), axes.at(lead)};
    for (int corner = 0; corner < corners; ++corner)
        wire << axes.at(lead + coiled * (corner + 0.5) / corners, corner % 2 == 0 ? height : -height);
    wire << axes.at(axes.length - lead) << axes.at(axes.length);
    return wire;
}

} // namespace

void paintSpring(const Subject& spring) {
    StrokePainter& strokes = spring.strokes;
    const QLineF span = spring.placed.span(spring.index);
    const ConnectorAxes axes(span);
    const double side = spring.block();
    paintRisers(spring, span);
    strokes.trace(coilsOf(spring, axes), strokes.pen(loadColor(spring), 1.8));
    strokes.name(spring.shape().label,
                 axes.at(axes.length / 2, (spring.shape().offset == 0 ? 0.27 : 0.2) * side), axes.up,
                 strokes.color(Ink::Role::Text));
}

void paintCoil(const Subject& coil) {
    StrokePainter& strokes = coil.strokes;
    const QPointF centre = coil.pixel();
    const QPointF end = unitAlong(coil.placed.exactPixel(coil.index, 1) - coil.placed.exactPixel(coil.index));
    const double radius = 0.5 * coil.block();
    const double twist = std::isfinite(coil.amount()) ? std::clamp(coil.amount(), -9.0, 9.0) : 0;
    constexpr int corners = 72;
    QPolygonF wire;
    for (int corner = 0; corner <= corners; ++corner) {
        const double inward = 1.0 * corner / corners;
        const double angle = std::atan2(end.y(), end.x()) + inward * (15 + twist);
        wire << centre + radius * (1 - 0.8 * inward) * QPointF(std::cos(angle), std::sin(angle));
    }
    strokes.trace(wire, strokes.pen(loadColor(coil), 1.5));
    strokes.name(coil.shape().label, centre + QPointF(radius, 0), {1, 0}, strokes.color(Ink::Role::Text));
}

/// A slack rope hangs in a parabola of about its length.
void paintRope(const Subject& rope) {
    StrokePainter& strokes = rope.strokes;
    const QLineF chord(rope.pixel(0), rope.pixel(1));
    const double length = rope.amount() * rope.placed.view.xScale;
    const double slack = length * length - chord.length() * chord.length();
    const QPointF aside = -upwardNormal(unitAlong(chord.p2() - chord.p1()));
    const QPointF sag = slack > 0 && std::isfinite(slack)
                            ? unitAlong(aside + QPointF(0, 0.6)) * 0.42 * std::sqrt(slack)
                            : QPointF();
    QPolygonF line;
    for (double share = 0; share <= 1; share += 1.0 / 16)
        line << chord.pointAt(share) + 4 * share * (1 - share) * sag;
    strokes.trace(line, strokes.pen(strokes.faint(0.75), 1.5));
    strokes.name(rope.shape().label, line[8] + 2 * aside, aside, strokes.color(Ink::Role::Text));
}

void paintDashpot(const Subject& dashpot) {
    StrokePainter& strokes = dashpot.strokes;
    const QLineF span = dashpot.placed.span(dashpot.index);
    const ConnectorAxes axes(span);
    const double side = dashpot.block();
    const double cylinder = std::min(0.85 * side, 0.6 * axes.length);
    const double bottom = (axes.length - cylinder) / 2;
    const double bore = 0.125 * side;
    // No cylinder is long enough for every motion, so the piston's travel is compressed toward its ends.
    const double piston = bottom + cylinder * (0.5 + 0.42 * std::tanh(axes.length / side / 1.6 - 1.8));

    paintRisers(dashpot, span);
    const double presence = dashpot.amount() == 0 ? 0.25 : 1;
    const QPen metal = strokes.pen(strokes.faint(0.72 * presence), 1.6);
    strokes.painter.setPen(Qt::NoPen);
    strokes.painter.setBrush(strokes.faint(0.14 * presence));
    strokes.painter.drawPolygon(QPolygonF{axes.at(piston, bore), axes.at(bottom, bore),
                                          axes.at(bottom, -bore), axes.at(piston, -bore)});
    strokes.trace({axes.at(bottom + cylinder, bore), axes.at(bottom, bore), axes.at(bottom, -bore),
                   axes.at(bottom + cylinder, -bore)},
                  metal);
    strokes.line({axes.at(0), axes.at(bottom)}, metal);
    strokes.line({axes.at(piston), axes.at(axes.length)}, metal);
    strokes.line({axes.at(piston, 0.72 * bore), axes.at(piston, -0.72 * bore)},
                 strokes.pen(strokes.faint(0.8 * presence), 2.8));

    const std::string& label = dashpot.shape().label;
    const QColor ink = strokes.color(Ink::Role::Text);
    if (dashpot.shape().offset >= 0 || dashpot.placed.view.isRow) {
        strokes.name(label, axes.at(axes.length / 2, bore), axes.up, ink);
        return;
    }
    // Under a spring there is room only below the stem.
    for (const double em : {strokes.em(), 0.75 * strokes.em()})
        if (const TextLine& text = strokes.symbol(label, em);
            text.width() + 0.5 * em < bottom && em < 0.36 * side) {
            strokes.label(text, axes.at(bottom, -0.5 * em - 1), -axes.along, ink);
            return;
        }
}

/// A buffer on the wall, or else on the left body, whose pad is as far from the other's face as the gap is
/// wide.
void paintStop(const Subject& stop) {
    StrokePainter& strokes = stop.strokes;
    QLineF span = stop.placed.span(stop.index);
    paintRisers(stop, span);
    if (stop.shape().to && stop.placed.scene.shapes[*stop.shape().to].kind == ShapeKind::Wall)
        span = {span.p2(), span.p1()};
    const ConnectorAxes axes(span);
    const double side = stop.block();
    const double pad = 0.07 * side;
    const double clearance =
        std::isfinite(stop.amount()) ? std::max(stop.amount(), 0.0) * stop.placed.view.xScale : 0;
    const double tip = std::clamp(axes.length - clearance, std::min(3 * pad, axes.length), axes.length);
    const bool touches = clearance < 0.5;
    const QColor color = touches ? strokes.color(Ink::Role::Accent) : strokes.faint(0.75);
    if (stop.shape().kind == ShapeKind::Plunger)
        strokes.trace(coilsOf(stop, ConnectorAxes({axes.at(0), axes.at(tip - pad)})),
                      strokes.pen(color, 1.8));
    else
        strokes.line({axes.at(0), axes.at(tip - pad)}, strokes.pen(strokes.faint(0.75), 3.2));
    const double reach = (stop.shape().offset == 0 ? 0.26 : 0.16) * side;
    strokes.painter.setPen(Qt::NoPen);
    strokes.painter.setBrush(color);
    strokes.painter.drawPolygon(QPolygonF{axes.at(tip - pad, reach), axes.at(tip, reach),
                                          axes.at(tip, -reach), axes.at(tip - pad, -reach)});
    if (stop.shape().offset >= 0)
        strokes.name(stop.shape().label,
                     axes.at(tip / 2, (stop.shape().kind == ShapeKind::Plunger ? 0.22 : 0.06) * side),
                     axes.up, strokes.color(Ink::Role::Text));
}

/// A plate between two jaws, or a rough shoe under a block.
void paintRubbing(const Subject& rubbing) {
    StrokePainter& strokes = rubbing.strokes;
    const double side = rubbing.block();
    const QPen metal = strokes.pen(strokes.faint(0.72), 1.6);
    if (const auto block = rubbing.shape().from; block && block == rubbing.shape().to) {
        const QRectF body = rubbing.placed.outline(*block);
        const double floor = std::max(rubbing.pixel().y() + groundDepth * side, body.bottom() + 0.08 * side);
        strokes.painter.fillRect(QRectF(QPointF(body.left() + 0.08 * side, body.bottom()),
                                        QPointF(body.right() - 0.08 * side, floor)),
                                 strokes.faint(0.72));
        return;
    }
    const QLineF span = rubbing.placed.span(rubbing.index);
    const ConnectorAxes axes(span);
    const double jaw = std::min(0.5 * side, 0.4 * axes.length);
    const double root = (axes.length - jaw) / 2;
    const double half = 0.075 * side;
    paintRisers(rubbing, span);
    strokes.line({axes.at(0), axes.at(root)}, metal);
    strokes.line({axes.at(root, half), axes.at(root, -half)}, metal);
    for (const double height : {half, -half})
        strokes.line({axes.at(root, height), axes.at(root + jaw, height)},
                     strokes.pen(strokes.faint(0.8), 3.2));
    strokes.line({axes.at(root + 0.3 * jaw), axes.at(axes.length)}, metal);
    if (rubbing.shape().offset >= 0)
        strokes.name(rubbing.shape().label, axes.at(axes.length / 2, 2 * half), axes.up,
                     strokes.color(Ink::Role::Text));
}

void paintRod(const Subject& rod) {
    StrokePainter& strokes = rod.strokes;
    const QLineF line(rod.placed.exactPixel(rod.index, 0), rod.placed.exactPixel(rod.index, 1));
    if (rod.ghost) {
        strokes.line(line, rod.ghostPen());
        return;
    }
    QPen pen = strokes.pen(rod.shape().body ? rod.color() : strokes.faint(0.75), rod.shape().body ? 5.5 : 3);
    pen.setWidthF(pen.widthF() + (rod.highlighted ? 1.2 : 0));
    strokes.line(line, pen);
    if (!rod.shape().label.empty())
        strokes.name(rod.shape().label, placeOfRodName(rod), {}, strokes.color(Ink::Role::Text));
}

void paintLink(const Subject& link) {
    StrokePainter& strokes = link.strokes;
    const auto endAt = [&](std::size_t point, std::optional<std::size_t> holder) {
        const QPointF at = link.pixel(point);
        const QPointF upOrDown(0, link.pixel(1 - point).y() < at.y() ? -1 : 1);
        return link.placed.faceOf(holder, at, upOrDown);
    };
    const ConnectorAxes axes({endAt(0, link.shape().from), endAt(1, link.shape().to)});
    const double sleeve = std::min(0.5 * link.block(), 0.6 * axes.length);
    strokes.line({axes.at(0), axes.at(axes.length)}, strokes.pen(strokes.faint(0.8), 2));
    strokes.line({axes.at(axes.length - sleeve), axes.at(axes.length)}, strokes.pen(strokes.faint(0.62), 5));
    for (const double distance : {0.0, axes.length})
        strokes.dot(axes.at(distance), std::max(1.8, 0.062 * link.block()), strokes.color(Ink::Role::Paper),
                    strokes.pen(strokes.faint(0.9), 1.5));
    strokes.name(link.shape().label, axes.at(axes.length / 2, 3), axes.up, strokes.color(Ink::Role::Text));
}

} // namespace oscilla::ui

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
    const QPen pen = connector.easel.pen(connector.easel.faint(0.8), 1.6);
    connector.easel.line({connector.pixel(0), span.p1()}, pen);
    connector.easel.line({connector.pixel(1), span.p2()}, pen);
}

/// Grey at rest, red in tension and blue in compression.
QColor loadColor(const Subject& spring) {
    const double load = std::isnan(spring.amount()) ? 0 : std::tanh(1.5 * spring.amount());
    return mixed(spring.easel.faint(0.72),
                 spring.easel.color(load > 0 ? Ink::Role::Danger : Ink::Role::Accent), std::abs(load));
}

} // namespace

void paintSpring(const Subject& spring) {
    Easel& easel = spring.easel;
    const QLineF span = spring.stage.span(spring.index);
    const ConnectorAxes axes(span);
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

    paintRisers(spring, span);
    easel.trace(wire, easel.pen(loadColor(spring), 1.8));
    easel.name(spring.shape().label,
               axes.at(axes.length / 2, (spring.shape().offset == 0 ? 0.27 : 0.2) * side), axes.up,
               easel.color(Ink::Role::Text));
}

void paintDashpot(const Subject& dashpot) {
    Easel& easel = dashpot.easel;
    const QLineF span = dashpot.stage.span(dashpot.index);
    const ConnectorAxes axes(span);
    const double side = dashpot.block();
    const double cylinder = std::min(0.85 * side, 0.6 * axes.length);
    const double bottom = (axes.length - cylinder) / 2;
    const double bore = 0.125 * side;
    // No cylinder is long enough for every motion, so the piston's travel is compressed toward its ends.
    const double piston = bottom + cylinder * (0.5 + 0.42 * std::tanh(axes.length / side / 1.6 - 1.8));

    paintRisers(dashpot, span);
    const double presence = dashpot.amount() == 0 ? 0.25 : 1;
    const QPen metal = easel.pen(easel.faint(0.72 * presence), 1.6);
    easel.painter.setPen(Qt::NoPen);
    easel.painter.setBrush(easel.faint(0.14 * presence));
    easel.painter.drawPolygon(QPolygonF{axes.at(piston, bore), axes.at(bottom, bore), axes.at(bottom, -bore),
                                        axes.at(piston, -bore)});
    easel.trace({axes.at(bottom + cylinder, bore), axes.at(bottom, bore), axes.at(bottom, -bore),
                 axes.at(bottom + cylinder, -bore)},
                metal);
    easel.line({axes.at(0), axes.at(bottom)}, metal);
    easel.line({axes.at(piston), axes.at(axes.length)}, metal);
    easel.line({axes.at(piston, 0.72 * bore), axes.at(piston, -0.72 * bore)},
               easel.pen(easel.faint(0.8 * presence), 2.8));

    const std::string& label = dashpot.shape().label;
    const QColor ink = easel.color(Ink::Role::Text);
    if (dashpot.shape().offset >= 0) {
        easel.name(label, axes.at(axes.length / 2, bore), axes.up, ink);
        return;
    }
    // Under a spring there is room only below the stem.
    for (const double em : {easel.em(), 0.75 * easel.em()})
        if (const TextLine& text = easel.symbol(label, em);
            text.width() + 0.5 * em < bottom && em < 0.36 * side) {
            easel.label(text, axes.at(bottom, -0.5 * em - 1), -axes.along, ink);
            return;
        }
}

void paintRod(const Subject& rod) {
    Easel& easel = rod.easel;
    const QLineF line(rod.stage.exactPixel(rod.index, 0), rod.stage.exactPixel(rod.index, 1));
    if (rod.ghost) {
        easel.line(line, rod.ghostPen());
        return;
    }
    QPen pen = easel.pen(rod.shape().body ? rod.color() : easel.faint(0.75), rod.shape().body ? 5.5 : 3);
    pen.setWidthF(pen.widthF() + (rod.highlighted ? 1.2 : 0));
    easel.line(line, pen);
    // The label keeps to one side of the rod, so that it does not jump as the rod swings.
    const QPointF along = unitAlong(line.p2() - line.p1());
    const QPointF aside(along.y(), -along.x());
    easel.name(rod.shape().label, line.pointAt(0.58) + 2 * aside, aside, easel.color(Ink::Role::Text));
}

void paintLink(const Subject& link) {
    Easel& easel = link.easel;
    const auto endAt = [&](std::size_t point, std::optional<std::size_t> holder) {
        const QPointF at = link.pixel(point);
        const QPointF upOrDown(0, link.pixel(1 - point).y() < at.y() ? -1 : 1);
        return link.stage.faceOf(holder, at, upOrDown);
    };
    const ConnectorAxes axes({endAt(0, link.shape().from), endAt(1, link.shape().to)});
    const double sleeve = std::min(0.5 * link.block(), 0.6 * axes.length);
    easel.line({axes.at(0), axes.at(axes.length)}, easel.pen(easel.faint(0.8), 2));
    easel.line({axes.at(axes.length - sleeve), axes.at(axes.length)}, easel.pen(easel.faint(0.62), 5));
    for (const double distance : {0.0, axes.length})
        easel.dot(axes.at(distance), std::max(1.8, 0.062 * link.block()), easel.color(Ink::Role::Paper),
                  easel.pen(easel.faint(0.9), 1.5));
    easel.name(link.shape().label, axes.at(axes.length / 2, 3), axes.up, easel.color(Ink::Role::Text));
}

} // namespace oscilla::ui

#include "ui/theme/flat_parts.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace oscilla::ui::flat {
namespace {

bool isHovered(const QStyleOption& option) {
    return option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
}

QColor accentOf(const QStyleOption& option) {
    return option.palette.highlight().color();
}

QColor shaded(const QStyleOption& option, const QColor& resting) {
    if (option.state & QStyle::State_On)
        return mixed(resting, accentOf(option), isHovered(option) ? 0.24 : 0.16);
    const double shade = option.state & QStyle::State_Sunken ? 0.14 : isHovered(option) ? 0.07 : 0;
    return mixed(resting, option.palette.text().color(), shade);
}

QPen roundPen(const QColor& color, double width) {
    return {color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

} // namespace

bool hasKeyboardFocus(const QStyleOption& option) {
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

void drawBox(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& outline) {
    const double radius = std::min({5.0, rect.height() / 4, rect.width() / 4});
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
}

void drawButton(QPainter& painter, const QStyleOption& option) {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    const bool isDefault = button && button->features & QStyleOptionButton::DefaultButton;
    const QColor resting = mixed(option.palette.button().color(), accentOf(option), isDefault ? 0.12 : 0);
    const bool stands = isDefault || hasKeyboardFocus(option) || option.state & QStyle::State_On;
    drawBox(painter, option.rect, shaded(option, resting),
            stands ? accentOf(option) : option.palette.mid().color());
}

void drawToolButton(QPainter& painter, const QStyleOption& option) {
    if (!(option.state & QStyle::State_AutoRaise))
        return drawButton(painter, option);
    drawBox(painter, option.rect, shaded(option, option.palette.window().color()), Qt::transparent);
}

void drawField(QPainter& painter, const QStyleOption& option, const QColor& fill) {
    const QBrush& resting = isHovered(option) ? option.palette.dark() : option.palette.mid();
    drawBox(painter, option.rect, fill,
            option.state & QStyle::State_HasFocus ? accentOf(option) : resting.color());
}

void drawTick(QPainter& painter, const QStyleOption& option, bool round) {
    const double side = std::min(option.rect.width(), option.rect.height());
    QRectF box(0, 0, side, side);
    box.moveCenter(QRectF(option.rect).center());
    const bool isSet = option.state & (QStyle::State_On | QStyle::State_NoChange);
    const QColor fill = isSet ? accentOf(option) : option.palette.base().color();
    const QColor outline = isSet || isHovered(option) ? accentOf(option) : option.palette.dark().color();
    const QColor mark = option.palette.highlightedText().color();
    const auto at = [&](double x, double y) { return box.topLeft() + QPointF(x, y) * side; };
    if (round) {
        painter.setPen(outline);
        painter.setBrush(fill);
        painter.drawEllipse(box.adjusted(0.5, 0.5, -0.5, -0.5));
    } else {
        drawBox(painter, box, fill, outline);
    }
    if (!isSet)
        return;
    painter.setPen(roundPen(mark, side * (round ? 0.42 : 0.13)));
    if (round)
        painter.drawPoint(box.center());
    else if (option.state & QStyle::State_NoChange)
        painter.drawLine(at(0.28, 0.5), at(0.72, 0.5));
    else
        painter.drawPolyline(QPolygonF({at(0.26, 0.52), at(0.43, 0.69), at(0.74, 0.33)}));
}

void drawChevron(QPainter& painter, const QStyleOption& option, const QRectF& rect, Qt::ArrowType direction) {
    const double half =
        std::min(0.22 * option.fontMetrics.height(), 0.42 * std::min(rect.width(), 2 * rect.height()));
    const QPointF along = direction == Qt::DownArrow   ? QPointF(0, half)
                          : direction == Qt::UpArrow   ? QPointF(0, -half)
                          : direction == Qt::LeftArrow ? QPointF(-half, 0)
                                                       : QPointF(half, 0);
    const QPointF across(along.y(), along.x());
    const QPointF base = rect.center() - along / 2;
    painter.setPen(
        roundPen(mixed(option.palette.window().color(), option.palette.windowText().color(), 0.7), 1.4));
    painter.drawPolyline(QPolygonF({base - across, base + along, base + across}));
}

void drawTab(QPainter& painter, const QStyleOption& option) {
    const bool isSelected = option.state & QStyle::State_Selected;
    if (!isSelected && !isHovered(option))
        return;
    const QRectF rect = option.rect;
    painter.setPen(Qt::NoPen);
    painter.setBrush(isSelected ? option.palette.highlight() : option.palette.mid());
    painter.drawRoundedRect(QRectF(rect.left() + 6, rect.bottom() - 3, rect.width() - 12, 3), 1.5, 1.5);
}

void drawSlider(QPainter& painter, const QStyleOptionSlider& option, const QRectF& handle) {
    const QRectF rect = option.rect;
    const bool lies = option.orientation == Qt::Horizontal;
    const QPointF centre = lies ? QPointF(handle.center().x(), rect.center().y())
                                : QPointF(rect.center().x(), handle.center().y());
    const double radius = std::min(handle.width(), handle.height()) / 2 - 1.5;
    QLineF groove = lies ? QLineF(rect.left() + 3, centre.y(), rect.right() - 3, centre.y())
                         : QLineF(centre.x(), rect.top() + 3, centre.x(), rect.bottom() - 3);
    painter.setPen(roundPen(option.palette.mid().color(), radius / 2));
    painter.drawLine(groove);
    painter.setPen(roundPen(accentOf(option), radius / 2));
    painter.drawLine(option.upsideDown ? groove.p2() : groove.p1(), centre);
    const bool isActive = option.state & (QStyle::State_Sunken | QStyle::State_HasFocus);
    painter.setPen(QPen(accentOf(option), isHovered(option) ? 2.4 : 1.7));
    painter.setBrush(isActive ? option.palette.highlight() : option.palette.button());
    painter.drawEllipse(centre, radius, radius);
}

void drawScrollBar(QPainter& painter, const QStyleOptionSlider& option, const QRectF& handle) {
    painter.fillRect(option.rect, option.palette.window());
    if (option.minimum == option.maximum)
        return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(
        mixed(option.palette.mid().color(), option.palette.dark().color(), isHovered(option) ? 1 : 0.3));
    painter.drawRoundedRect(handle.adjusted(2.5, 2.5, -2.5, -2.5), 3, 3);
}

} // namespace oscilla::ui::flat

#pragma once

#include <QStyleOption>

// The shapes of which FlatStyle makes its widgets.
namespace oscilla::ui::flat {

bool hasKeyboardFocus(const QStyleOption& option);

void drawBox(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& outline);
void drawButton(QPainter& painter, const QStyleOption& option);
void drawToolButton(QPainter& painter, const QStyleOption& option);
void drawField(QPainter& painter, const QStyleOption& option, const QColor& fill);
void drawTick(QPainter& painter, const QStyleOption& option, bool round);
void drawChevron(QPainter& painter, const QStyleOption& option, const QRectF& rect, Qt::ArrowType direction);
void drawTab(QPainter& painter, const QStyleOption& option);
void drawSlider(QPainter& painter, const QStyleOptionSlider& option, const QRectF& handle);
void drawScrollBar(QPainter& painter, const QStyleOptionSlider& option, const QRectF& handle);

} // namespace oscilla::ui::flat

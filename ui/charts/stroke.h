#pragma once

#include "ui/charts/polylines.h"

#include <QColor>
#include <QList>

class QPainter;

namespace oscilla::ui {

/// An opaque pen with round ends.
struct Stroke {
    QColor color;
    double width = 1;
    QList<qreal> dashes; ///< Lengths of dash and gap in turn, in widths.
};

/// Draws lines through any points, however far off or not finite. A line of one point is a dot. Images are
/// drawn into directly, since QPainter's wide antialiased pen is too slow for live curves; other devices get
/// vectors.
void drawLines(QPainter& painter, const Polylines& lines, const Stroke& stroke);
void drawDot(QPainter& painter, QPointF centre, double diameter, const QColor& color);

/// The size of the device's pixel in the painter's units, or 0 for a device of vectors.
double devicePixelOf(const QPainter& painter);

} // namespace oscilla::ui

#pragma once

#include <QFont>
#include <QPointF>

class QPainter;

// Turning letters into glyphs costs more than drawing them, and a live chart shows mostly the same words in
// every frame. So the UI thread keeps the glyphs of recent texts.
namespace oscilla::ui {

double advanceOf(const QString& text, const QFont& font);

/// Draws from a point on the baseline. Returns false, and draws nothing, on a device of vectors or on another
/// thread.
bool drawShaped(QPainter& painter, QPointF start, const QString& text, const QFont& font);

} // namespace oscilla::ui

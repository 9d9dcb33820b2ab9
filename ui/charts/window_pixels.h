#pragma once

#include <QImage>

#include <optional>

class QPainter;
class QWidget;

namespace oscilla::ui {

/// The part of the window's own buffer that the widget's painter draws on, so that a frame can be drawn in
/// place with no copy. Nothing unless that is a plain image and all of the widget is being repainted.
std::optional<QImage> windowPixelsOf(const QPainter& painter, const QWidget& widget);

} // namespace oscilla::ui

#pragma once

#include "ui/charts/chart_layout.h"

class QPainter;

namespace oscilla::ui {

/// What two cursors measure.
struct CursorReading {
    std::array<QPointF, 2> pixels;
    QRectF plot;                  ///< Of their curve.
    std::optional<double> centre; ///< The height, in pixels, from which the amplitudes are measured.
    std::vector<std::pair<RichText, Ink>> lines;

    QString plain() const;
};

CursorReading readCursors(const Cursors& cursors, const Chart& chart, const ChartLayout& layout);

/// `active` is the cursor that the keys move, and `hint` a last line on how to.
void paintCursors(QPainter& painter, const Cursors& cursors, const Chart& chart, const ChartLayout& layout,
                  std::optional<std::size_t> active = {}, const RichText& hint = {});

} // namespace oscilla::ui

#pragma once

#include "ui/charts/chart_layout.h"

namespace oscilla::ui {

/// Each label takes the first place beside its mark that is inside the plot and free of other labels.
/// That of a point takes the one that hides least of the series.
void paintMarks(QPainter& painter, const std::vector<Mark>& marks, const std::vector<Series>& series,
                const ChartLayout& layout);
void paintArrows(QPainter& painter, const std::vector<Arrow>& arrows, const ChartLayout& layout);

/// Draws lines of small print in a box in the plot, at the corner that hides least of `keepClear`.
void paintNoteBox(QPainter& painter, const std::vector<std::pair<RichText, Ink>>& paragraphs,
                  const ChartLayout& layout, const QRectF& keepClear = {});

} // namespace oscilla::ui

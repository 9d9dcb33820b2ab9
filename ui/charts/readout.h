#pragma once

#include "ui/charts/chart_layout.h"

namespace oscilla::ui {

/// The numbers under the pointer.
struct Readout {
    struct Line {
        RichText text;
        std::optional<Swatch> swatch;
        std::optional<QPointF> pixel; ///< Of the sample that the line gives.
    };

    std::vector<Line> lines;
    std::optional<double> cursorX;

    QString plain() const;
};

/// "x = 1.5 m".
RichText statement(const RichText& name, double value, const std::string& unit, int digits = 6);

/// Among graphs, every graph's sample at the pointer's x; otherwise the nearest point, cell or place.
Readout readoutAt(QPointF pointer, const Chart& chart, const ChartLayout& layout);

void paintReadout(QPainter& painter, const Readout& readout, QPointF pointer, const ChartLayout& layout);

} // namespace oscilla::ui

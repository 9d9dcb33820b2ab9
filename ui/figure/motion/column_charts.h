#pragma once

#include "ui/figure/motion/traces.h"

// Charts of a model's own columns against time. `columns` are specs, as in chart_column.h, that are drawn as
// well. With several integrators each has a strip, which shows those columns, or else the chart's first.
// All throw InputError for a spec that names nothing.
namespace oscilla::ui {

using ColumnSpecs = std::vector<std::string>;

Chart positionsChart(const Frame& frame, const ColumnSpecs& columns);
Chart excursionsChart(const Frame& frame, const ColumnSpecs& columns);
Chart velocitiesChart(const Frame& frame, const ColumnSpecs& columns);
Chart statesChart(const Frame& frame, const ColumnSpecs& columns);
Chart outputsChart(const Frame& frame, const ColumnSpecs& columns);
/// Has no strips, since the integrators share their inputs.
Chart inputsChart(const Frame& frame, const ColumnSpecs& columns);
/// Of these columns alone. One column has no strips, so that its curves can be seen to part.
Chart seriesChart(const Frame& frame, const ColumnSpecs& columns);

/// Adds the leading lane's columns to another chart against time.
void addColumns(Chart& chart, const Frame& frame, const ColumnSpecs& columns);

} // namespace oscilla::ui

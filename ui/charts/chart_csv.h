#pragma once

#include "ui/charts/chart.h"

#include <span>

namespace oscilla::ui {

/// The numbers behind charts at full precision, under one header row. Each series has a column, after a
/// column of its x values unless the series before it has the same ones. Short columns end in empty cells.
std::string chartsAsCsv(std::span<const Chart> charts);

} // namespace oscilla::ui

#pragma once

#include "core/analysis/comparison/scoreboard.h"
#include "ui/widgets/result_table.h"

namespace oscilla::ui {

/// A row a lane.
void showScores(ResultTable& table, const Scoreboard& scoreboard);

/// A row for each mode and lane.
void showModeScores(ResultTable& table, const Scoreboard& scoreboard);

} // namespace oscilla::ui

#pragma once

#include "core/analysis/sweep/sweep_result.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// The setup that a click on the sweep's first chart stands for. It is `present` with the values of the
/// nearest point, starting as that point's run did. In the plane of a section it starts from the clicked
/// state.
Setup pickedSetup(Setup present, const SweepResult& result, QPointF clicked);

/// Where the setup's own values lie on the sweep's first chart, if they have a place there.
std::optional<Mark> presentMark(const Setup& present, const SweepResult& result);

} // namespace oscilla::ui

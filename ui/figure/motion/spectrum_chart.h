#pragma once

#include "core/base/progress.h"
#include "core/simulation/command.h"
#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// Of these columns of the leading lane, or else of its degrees of freedom, up to the present. `experiment`
/// is as for spectrumOfRun(). Throws InputError for an unknown column.
Chart spectrumChart(const Frame& frame, std::vector<std::string> columns, const Experiment* experiment,
                    const Progress& progress = {});

} // namespace oscilla::ui

#pragma once

#include "core/analysis/control/loop_responses.h"
#include "core/analysis/control/margins.h"
#include "ui/charts/chart.h"
#include "ui/options/frequency_unit.h"

namespace oscilla::ui {

/// Where feedback moves the poles; for a sampled loop, beside the unit circle. If the loop has all the
/// `observerRates` among its poles, those get a mark of their own.
Chart closedLoopChart(const LinearLoop& loop, std::span<const Complex> observerRates = {});
Chart rootLocusChart(const LinearLoop& loop, const Progress& progress);

/// |L|, with the sensitivity 1/(1 + L) and its complement.
Chart loopGainChart(const LoopResponse& response, FrequencyUnit unit, bool inDecibels);
Chart loopPhaseChart(const LoopResponse& response, FrequencyUnit unit);
Chart nyquistChart(const LoopResponse& response);

Chart referenceStepChart(const LoopStep& step, const Model& model);
Chart disturbanceChart(const LoopStep& step, const Model& model);

/// Says in the small print when the linearisation does not decide.
Chart withLoopRemarks(Chart chart, const LinearLoop& loop);

} // namespace oscilla::ui

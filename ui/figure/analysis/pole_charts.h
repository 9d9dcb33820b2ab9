#pragma once

#include "ui/figure/analysis/response_charts.h"
#include "ui/options/frequency_unit.h"

namespace oscilla::ui {

/// All the poles, with the zeros of the channel if the model has inputs. Upward is the frequency in `unit`.
Chart poleZeroChart(const LinearAnalysis& analysis, ChannelChoice channel, FrequencyUnit unit);

/// The multipliers, and the unit circle that the stable ones lie within.
Chart floquetChart(const Floquet& floquet);

/// Where feedback moves the poles. `running` are those of a loop that is closed with some other gain.
Chart closedLoopChart(std::span<const Complex> open, std::span<const Complex> closed,
                      std::span<const Complex> running = {});

} // namespace oscilla::ui

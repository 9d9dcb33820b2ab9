#pragma once

#include "core/linalg/eigenvalues.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// All the poles, with the zeros of one channel. `zerosName` says which; it may be empty if there are none.
Chart poleZeroChart(std::span<const Complex> poles, std::span<const Complex> zeros,
                    const RichText& zerosName);

/// Where feedback moves the poles. `running` are those of a loop that is closed with some other gain.
Chart closedLoopChart(std::span<const Complex> open, std::span<const Complex> closed,
                      std::span<const Complex> running = {});

} // namespace oscilla::ui

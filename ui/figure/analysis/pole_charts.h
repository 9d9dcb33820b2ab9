#pragma once

#include "ui/figure/analysis/response_charts.h"
#include "ui/options/frequency_unit.h"

namespace oscilla::ui {

/// All the poles, with the zeros of the channel if the model has inputs. Upward is the frequency in `unit`.
Chart poleZeroChart(const LinearAnalysis& analysis, ChannelChoice channel, FrequencyUnit unit);

/// The multipliers, and the unit circle that the stable ones lie within.
Chart floquetChart(const Floquet& floquet);

// The parts of a map of the complex plane.
void addRoots(Chart& chart, const RichText& name, std::span<const Complex> roots, Series::Style style,
              Ink ink);
/// Gives the chart its axes: symmetric about the real one, and with the imaginary one always in view.
Chart asComplexPlane(Chart chart, FrequencyUnit unit);
/// An empty map with the unit circle.
Chart unitCircleChart(const QString& id, const RichText& title);

} // namespace oscilla::ui

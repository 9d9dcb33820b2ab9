#pragma once

#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/response/time_response.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// A transfer function, with what it goes from and to.
struct NamedResponse {
    NamedResponse(const LinearAnalysis& analysis, ChannelChoice choice);

    /// "u₁ to x₂".
    RichText name() const;
    /// What a chart says in place of a response that is zero.
    RichText unreachedNotice() const;

    Quantity input;
    Quantity target;
    TransferFunction transfer;
};

/// Draws `values` of the response up to twice its settling time, and gives the chart its axes.
Chart transientChart(Chart chart, const Quantity& target, const TimeResponse& samples,
                     std::vector<double> values);
/// Marks the final value, the overshoot and the settling time.
void markStepMeasures(Chart& chart, const StepMeasures& measures);

Chart stepChart(const NamedResponse& response, const TimeResponse& samples);
Chart impulseChart(const NamedResponse& response, const TimeResponse& samples);

} // namespace oscilla::ui

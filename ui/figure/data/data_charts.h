#pragma once

#include "core/analysis/fit/fit.h"
#include "core/analysis/fit/overlay.h"
#include "ui/figure/chart_catalogue.h"

namespace oscilla::ui {

/// All that is drawn of a recording and a model.
struct DataPicture {
    Overlay overlay;
    std::optional<FitResult> fit; ///< Where the curves are a fit's, and not the sliders'.
    std::vector<Samples> leftOut; ///< What the crop takes away. One a match, or none.
};

/// The matches of one unit, over their residuals.
struct DataChartPair {
    Chart data;
    Chart residuals;
};

std::vector<DataChartPair> dataCharts(const DataPicture& picture);

/// k, x(0), u for a constant input, or u frequency.
RichText valueLabel(const std::string& name, const Setup& setup);

/// The parameters that a fit took as given. Masses come first, since they set the scale of the rest.
std::vector<FittedValue> fixedValues(const FitResult& result);

/// k, x(0), offset.
RichText fittedLabel(const FittedValue& fitted, const FitProblem& problem);

/// k = 12.0031 ± 0.0042 N/m.
RichText fittedEquation(const FittedValue& fitted, const FitProblem& problem);

std::vector<ChartKind> dataChartKinds();

} // namespace oscilla::ui

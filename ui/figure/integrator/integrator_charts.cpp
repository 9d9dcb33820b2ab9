#include "ui/figure/integrator/integrator_charts.h"

#include "core/base/text.h"
#include "ui/figure/integrator/accuracy_charts.h"
#include "ui/figure/integrator/response_charts.h"
#include "ui/figure/integrator/stability_chart.h"

namespace oscilla::ui {
namespace {

using VariantMaker = std::function<Chart(const ChartRequest&, bool isVariant)>;

/// `variant` is the one word that may follow the id, if any may.
ChartKind kindWithVariant(const std::string& id, const std::string& variant, const std::string& summary,
                          VariantMaker make) {
    return {id, summary, ChartKind::Needs::Setup, [=](const ChartRequest& request) {
                const std::string given = joined(request.arguments, ":");
                if (!given.empty() && given != variant)
                    throw InputError({"--chart"}, "the chart " + id + " has no variant " + inQuotes(given),
                                     "Write " + id + (variant.empty() ? "" : " or " + id + ':' + variant) +
                                         '.');
                std::vector<Chart> charts{make(request, !given.empty())};
                charts.front().id = toQString(id + ':' + given);
                return charts;
            }};
}

} // namespace

std::vector<ChartKind> integratorChartKinds() {
    return {
        kindWithVariant(
            "numerical-damping", "log",
            "Damping that each integrator adds, against ω·dt; also numerical-damping:log",
            [](const ChartRequest& request, bool log) { return numericalDampingChart(request.setup, log); }),
        kindWithVariant(
            "frequency-error", "log",
            "Each integrator's error in frequency, against ω·dt; also frequency-error:log",
            [](const ChartRequest& request, bool log) { return frequencyErrorChart(request.setup, log); }),
        kindWithVariant("stability", "", "Stability regions, with the model's poles",
                        [](const ChartRequest& request, bool) { return stabilityChart(request.setup); }),
        kindWithVariant("spectral-radius", "", "Growth in one step against ω·dt, with the stable intervals",
                        [](const ChartRequest& request, bool) { return spectralRadiusChart(request.setup); }),
        kindWithVariant("convergence", "", "Error against step, with the measured order",
                        [](const ChartRequest& request, bool) {
                            return convergenceChart(request.setup, request.progress);
                        }),
        kindWithVariant("work-precision", "time",
                        "Error against evaluations; work-precision:time against seconds",
                        [](const ChartRequest& request, bool time) {
                            return workPrecisionChart(request.setup, time, request.progress);
                        }),
    };
}

} // namespace oscilla::ui

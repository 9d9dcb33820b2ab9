#include "ui/figure/sweep/sweep_charts.h"

#include "core/analysis/sweep/stability/stability_measure.h"
#include "core/analysis/sweep/suggestions.h"
#include "core/analysis/sweep/sweep.h"
#include "core/base/text.h"
#include "ui/figure/sweep/sweep_pictures.h"
#include "ui/options/sweep_options.h"

namespace oscilla::ui {
namespace {

/// The picture's suggested plan, with what the options give in its place.
std::vector<Chart> suggestedSweepCharts(const ChartRequest& request, SweepPicture picture) {
    if (!request.arguments.empty())
        throw InputError({"--chart"}, "a sweep's chart takes nothing after a colon",
                         "Use --measure or --keep.");
    const Arguments& given = request.options;
    Setup setup = request.setup;
    // With a range of its own, the general chart is just what the subcommand gives.
    const bool asTold =
        picture == SweepPicture::Curve && given.has("vary") && (given.has("measure") || given.has("section"));
    const SweepPlan suggested = asTold ? SweepPlan() : suggestPlanIn(FrequencyUnit::chosen(), setup, picture);
    SweepPlan plan = sweepPlanFrom(given, suggested);
    if (plan.section && picture == SweepPicture::Bifurcation && !given.has("keep") &&
        plan.section->kind == SweepSection::Kind::Peak)
        plan.section->kept = {plan.section->column};
    if (plan.axes.empty() && picture == SweepPicture::Resonance)
        throw InputError({setup.model->source.name}, "the model has no input or frequency to drive it with",
                         "Name what to sweep with --vary.");
    if (plan.axes.empty() && !plan.section)
        throw InputError({"‹vary›"}, "nothing is varied", "Give a range (‹vary› NAME=FROM:TO:COUNT).");
    if (!asTold && !given.has("settle") && plan.needsRuns()) {
        const SweepTimes times = suggestTimes(setup, plan);
        plan.settle = times.settle;
        setup.until = std::max(setup.until, times.until);
    }
    const SweepResult result = runSweep(setup, plan, {.progress = request.progress});
    if (request.remarks) {
        request.remarks->notes = result.warnings();
        for (const StabilityCaveat& caveat : stabilityCaveats(result))
            request.remarks->notes.push_back(caveat.sentence);
    }
    return sweepPictures(result);
}

} // namespace

std::vector<ChartKind> sweepChartKinds() {
    const auto kind = [&](const char* id, const char* summary, SweepPicture picture) {
        return ChartKind{
            id, summary, ChartKind::Needs::Setup,
            [picture](const ChartRequest& request) { return suggestedSweepCharts(request, picture); },
            sweepOptions()};
    };
    return {kind("sweep", "Measures against one swept value, or maps over two", SweepPicture::Curve),
            kind("resonance", "Steady amplitude against the frequency of a drive", SweepPicture::Resonance),
            kind("bifurcation", "A section's samples against a swept value", SweepPicture::Bifurcation),
            kind("poincare", "A Poincaré or stroboscopic section", SweepPicture::Poincare),
            kind("lyapunov", "The largest Lyapunov exponent against a swept value", SweepPicture::Lyapunov),
            kind("stability-map", "Linear stability over two parameters", SweepPicture::StabilityMap)};
}

} // namespace oscilla::ui

#include "ui/figure/sweep/sweep_charts.h"

#include "core/analysis/branches/branches.h"
#include "core/analysis/sweep/stability/stability_measure.h"
#include "core/analysis/sweep/suggestions.h"
#include "core/analysis/sweep/sweep.h"
#include "core/base/text.h"
#include "ui/figure/sweep/branch_pictures.h"
#include "ui/figure/sweep/sweep_pictures.h"
#include "ui/options/sweep_options.h"

namespace oscilla::ui {
namespace {

void takeSuggestedTimes(Setup& setup, SweepPlan& plan, SweepPicture picture) {
    const SweepTimes times = suggestTimes(setup, plan, picture == SweepPicture::Branches);
    plan.settle = times.settle;
    setup.until = std::max(setup.until, times.until);
}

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
        throw InputError({setup.model->source.name}, "no input or parameter has a frequency to sweep",
                         "Name what to sweep with --vary.");
    if (plan.axes.empty() && !plan.section)
        throw InputError({"‹vary›"}, "nothing is varied", "Give a range (‹vary› NAME=FROM:TO:COUNT).");
    if (!asTold && !given.has("settle") && plan.needsRuns())
        takeSuggestedTimes(setup, plan, picture);
    const SweepResult result = runSweep(setup, plan, {.progress = request.progress});
    if (request.remarks) {
        request.remarks->notes = result.warnings();
        for (const StabilityCaveat& caveat : stabilityCaveats(result))
            request.remarks->notes.push_back(caveat.sentence);
    }
    return sweepPictures(result);
}

std::vector<Chart> chartsOfBranches(const ChartRequest& request) {
    const bool isAlone = request.arguments == std::vector<std::string>{"alone"};
    if (!request.arguments.empty() && !isAlone)
        throw InputError({"--chart"},
                         "after branches: only alone may follow, which leaves the simulated runs out");
    const Arguments& given = request.options;
    SweepPlan sweep = suggestPlanIn(FrequencyUnit::chosen(), request.setup, SweepPicture::Branches);
    const SweepAxis range =
        given.has("vary") ? variedRange(given, sweep.axes.front().count) : sweep.axes.front();
    if (const Model& model = *request.setup.model; !given.has("vary") && indexOf(model.states, range.name))
        throw InputError({model.source.name}, "the model has no parameter for a branch to depend on",
                         "Give it one, or drive an input with a signal that has settings, such as a sine.");
    Arguments others;
    for (const char* name : {"measure", "settle", "direction"})
        for (const std::string& text : given.all(name))
            others.add(name, text);
    sweep = sweepPlanFrom(others, sweep);
    sweep.axes = {range};
    if (sweep.measures.size() != 1)
        throw InputError({"‹measure›"}, "a chart of branches shows one measure");
    BranchPlan plan = picturedPlan(branchPlanFrom(given, range), sweep);
    plan.orbit = plan.orbit || (!given.has("vary") && suggestsOrbit(request.setup, range.name));

    const BranchDiagram diagram = followBranches(request.setup, plan, request.progress.part(0, 0.6));
    Chart chart = branchChart(diagram, range.logarithmic, FrequencyUnit::chosen());
    std::vector<std::string> notes = diagram.notices;
    std::ranges::copy(endingsOf(diagram), std::back_inserter(notes));
    std::ranges::copy(warningsOf(diagram), std::back_inserter(notes));
    if (!isAlone) {
        Setup setup = setupToSweep(diagram);
        sweep.axes.front().name = diagram.valueName;
        if (!given.has("settle"))
            takeSuggestedTimes(setup, sweep, SweepPicture::Branches);
        const SweepResult result = runSweep(setup, sweep, {.progress = request.progress.part(0.6, 1)});
        addSweptRuns(chart, result);
        std::ranges::copy(result.warnings(), std::back_inserter(notes));
    }
    if (request.remarks)
        request.remarks->notes = std::move(notes);
    return {chart};
}

} // namespace

std::vector<ChartKind> sweepChartKinds() {
    const auto kind = [&](const char* id, const char* summary, SweepPicture picture) {
        return ChartKind{
            id, summary, ChartKind::Needs::Setup,
            [picture](const ChartRequest& request) { return suggestedSweepCharts(request, picture); },
            sweepOptions()};
    };
    std::vector<Option> ofBranches = sweepOptions();
    std::erase_if(ofBranches,
                  [](const Option& option) { return option.name == "section" || option.name == "keep"; });
    std::ranges::copy(branchOptions(), std::back_inserter(ofBranches));
    return {kind("sweep", "Measures against one swept value, or maps over two", SweepPicture::Curve),
            kind("resonance", "Steady amplitude against the frequency of a drive", SweepPicture::Resonance),
            kind("bifurcation", "A section's samples against a swept value", SweepPicture::Bifurcation),
            kind("poincare", "A Poincaré or stroboscopic section", SweepPicture::Poincare),
            kind("lyapunov", "The largest Lyapunov exponent against a swept value", SweepPicture::Lyapunov),
            kind("stability-map", "Linear stability over two parameters", SweepPicture::StabilityMap),
            {"branches", "Stable and unstable equilibria and orbits against a value, over a sweep",
             ChartKind::Needs::Setup, chartsOfBranches, ofBranches}};
}

} // namespace oscilla::ui

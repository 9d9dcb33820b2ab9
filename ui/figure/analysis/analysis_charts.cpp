#include "ui/figure/analysis/analysis_charts.h"

#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/analysis/bode_charts.h"
#include "ui/figure/analysis/mode_charts.h"
#include "ui/figure/analysis/pole_charts.h"
#include "ui/figure/analysis/response_charts.h"
#include "ui/figure/phase/phase_chart.h"
#include "ui/options/controller_options.h"

namespace oscilla::ui {
namespace {

/// How a kind makes charts of the linearisation at the requested point, with what that leaves out.
template <class Draw>
auto ofLinearisation(Draw draw) {
    return [draw](const ChartRequest& request) {
        const LinearAnalysis analysis =
            analyseAt(request.setup, pointChoiceFrom(request.options, request.setup));
        std::vector<Chart> charts = draw(request, analysis);
        for (Chart& chart : charts)
            chart = withAnalysisRemarks(std::move(chart), analysis);
        if (const std::string notice = variationNotice(analysis.verdict); request.remarks && !notice.empty())
            request.remarks->notes.push_back(notice);
        return charts;
    };
}

/// From "bode:u1:x2", or else from --from and --to.
ChannelChoice requestedChannel(const ChartRequest& request) {
    const auto named = [&](std::size_t position, const std::string& option) {
        return position < request.arguments.size() ? request.arguments[position]
                                                   : request.options.text(option);
    };
    return chooseChannel(*request.setup.model, named(0, "from"), named(1, "to"));
}

std::vector<Chart> makePoleZeroMap(const ChartRequest& request, const LinearAnalysis& analysis) {
    const ChannelChoice channel =
        analysis.model().inputs.empty() ? ChannelChoice() : requestedChannel(request);
    return {poleZeroChart(analysis, channel, FrequencyUnit::chosen())};
}

std::vector<Chart> makeFloquetMap(const ChartRequest&, const LinearAnalysis& analysis) {
    if (analysis.verdict.polesDecide())
        throw InputError("the linearisation is constant in time, so it has poles and no Floquet multipliers");
    if (!analysis.verdict.floquet)
        throw MathError(variationNotice(analysis.verdict));
    return {floquetChart(*analysis.verdict.floquet)};
}

std::vector<Chart> makeBode(const ChartRequest& request, const LinearAnalysis& analysis) {
    return bodeCharts(analysis, {analysis, requestedChannel(request)}, FrequencyUnit::chosen());
}

template <Chart (*draw)(const NamedResponse&, const TimeResponse&)>
std::vector<Chart> makeTimeResponse(const ChartRequest& request, const LinearAnalysis& analysis) {
    const NamedResponse response(analysis, requestedChannel(request));
    return {draw(response, timeResponseOf(response.transfer, request.progress))};
}

std::vector<Chart> makeModeShapes(const ChartRequest&, const LinearAnalysis& analysis) {
    return {modeShapeChart(ModalView(analysis))};
}

std::vector<Chart> makeModalEnergy(const ChartRequest& request, const LinearAnalysis& analysis) {
    return {modalEnergyChart(ModalView(analysis), request.frame->lanes.front().recording)};
}

} // namespace

std::vector<ChartKind> analysisChartKinds() {
    using Needs = ChartKind::Needs;
    const Option at{"at", "NAME=VALUE",
                    "The point to linearise at, and a controller's set point (repeatable)"};
    const std::vector<Option> channel{at,
                                      {"from", "INPUT", "The input of a response (default: the first)"},
                                      {"to", "OUTPUT", "Its output or state (default: the first)"}};
    std::vector<ChartKind> kinds{
        {"poles", "Poles, and the zeros from one input to one output", Needs::Setup,
         ofLinearisation(makePoleZeroMap), channel},
        {"floquet",
         "Floquet multipliers, where the linearisation is periodic in time",
         Needs::Setup,
         ofLinearisation(makeFloquetMap),
         {at}},
        {"bode", "Gain and phase against frequency", Needs::Setup, ofLinearisation(makeBode), channel},
        {"step", "The linearisation's response to a unit step", Needs::Setup,
         ofLinearisation(makeTimeResponse<stepChart>), channel},
        {"impulse", "Its response to a unit impulse", Needs::Setup,
         ofLinearisation(makeTimeResponse<impulseChart>), channel},
        {"modes", "Shapes of the lowest modes", Needs::Setup, ofLinearisation(makeModeShapes), {at}},
        {"modal-energy",
         "Each mode's share of the energy in time",
         Needs::Run,
         ofLinearisation(makeModalEnergy),
         {at}},
    };
    kinds.push_back(
        phaseKind("phase-plane", "Orbit, direction field, nullclines and equilibria of two states"));
    return kinds;
}

} // namespace oscilla::ui

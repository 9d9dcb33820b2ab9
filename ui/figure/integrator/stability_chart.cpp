#include "ui/figure/integrator/stability_chart.h"

#include "core/base/number_text.h"
#include "ui/figure/integrator/lane_view.h"

namespace oscilla::ui {
namespace {

constexpr double furthestReach = 32;

/// Half the height of a view that holds the regions and the poles. It doubles, so that it seldom changes.
double planeReach(const Setup& setup, const std::vector<LaneView>& lanes, const ModelModes& modes) {
    double needed = 0;
    for (const LaneView& lane : lanes) {
        needed = std::max(needed, 1.05 * modes.fastestRate() * lane.step.value_or(0));
        const LaneSpec& spec = setup.lanes[lane.position];
        const Method& method = methodNamed(spec.method);
        if (const int order = orderOf(method, spec.options); !method.implicit && order >= 8)
            needed = std::max({needed, 7.0, 0.5 * order});
    }
    double reach = 4;
    while (reach < std::min(needed, furthestReach))
        reach *= 2;
    return reach;
}

/// The grid is wider than the view, which equal scales stretch to the shape of the chart.
Field stabilityRegion(const LaneView& lane, double reach) {
    Field region{.value = {.label = lane.label},
                 .x = samplesOver({-2.5 * reach, 2 * reach}, 300),
                 .y = samplesOver({-1.5 * reach, 1.5 * reach}, 200),
                 .scale = Field::Scale::Region,
                 .ink = Ink::lane(lane.position)};
    const std::optional<StabilityFunction>& function = lane.response.stabilityFunction();
    for (const double y : region.y)
        for (const double x : region.x)
            region.values.push_back(function ? std::sqrt(std::norm((*function)({x, y}))) - 1 : x);
    return region;
}

Series stableInterval(const LaneView& lane, double reach) {
    const double limit = lane.response.stableLimit();
    const double end = std::min(limit, 3 * reach);
    Series interval = lane.curve();
    interval.legend = lane.label + (limit == 0          ? ": no stable interval"
                                    : std::isinf(limit) ? ": the whole axis"
                                                        : ": within ±" + roundedText(limit, 3) + "i");
    interval.style = Series::Style::LineAndDots;
    interval.x = {0, 0};
    interval.y = {-end, end};
    return interval;
}

void addConjugates(Series& series, Complex z) {
    series.x.insert(series.x.end(), {z.real(), z.real()});
    series.y.insert(series.y.end(), {z.imag(), -z.imag()});
}

} // namespace

Chart stabilityChart(const Setup& setup) {
    const std::vector<LaneView> lanes = laneViews(setup);
    const ModelModes modes = modesOf(setup);
    const double reach = planeReach(setup, lanes, modes);
    const RichText z = RichText::symbol("lambda") + "·" + RichText::symbol("dt");
    Chart chart{.title = "Stability regions",
                .x = {.label = "Re " + z, .range = Range{-reach, 0.6 * reach}},
                .y = {.label = "Im " + z, .range = Range{-reach, reach}},
                .equalScales = true,
                .marks = {{.x = 0.0}, {.y = 0.0}},
                .remark = "stable where shaded"};

    std::map<double, Series> polesByStep;
    Series growing{.name = "Grows numerically", .ink = {Ink::Role::Danger}, .style = Series::Style::Rings};
    for (const LaneView& lane : lanes) {
        const LaneSpec& spec = setup.lanes[lane.position];
        if (lane.response.stabilityFunction() || methodNamed(spec.method).family == Family::Exact)
            chart.fields.push_back(stabilityRegion(lane, reach));
        else
            chart.series.push_back(stableInterval(lane, reach));
        if (!lane.step)
            continue;
        Series poles{.name = "Poles at dt " + roundedText(*lane.step, 3),
                     .ink = spec.dt ? Ink::lane(lane.position) : Ink(),
                     .style = Series::Style::Dots};
        for (const Complex pole : modes.poles)
            addConjugates(poles, pole * *lane.step);
        polesByStep.emplace(*lane.step, std::move(poles));
        const std::size_t ringsBefore = growing.x.size();
        for (const ModeDistortion& mode : lane.response.of(modes, *lane.step))
            if (mode.pole.real() <= 0 && mode.apparent.real() > 0)
                addConjugates(growing, mode.pole * *lane.step);
        if (growing.x.size() > ringsBefore)
            growing.legend = growing.legend + (ringsBefore == 0 ? "Grows in " : "; ") + lane.label;
        if (modes.fastestRate() * *lane.step > reach)
            chart.remark = "the fastest pole lies beyond the view, at " +
                           roundedText(modes.fastestRate() * *lane.step, 2);
    }
    for (auto& [step, poles] : polesByStep)
        chart.series.push_back(std::move(poles));
    if (!growing.x.empty())
        chart.series.push_back(std::move(growing));
    return chart;
}

} // namespace oscilla::ui

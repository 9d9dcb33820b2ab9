#include "ui/figure/sweep/stability_marks.h"

#include "core/analysis/sweep/stability/stability_measure.h"
#include "ui/figure/analysis/analysis_remarks.h"

#include <algorithm>
#include <limits>

namespace oscilla::ui {

void outlineUnstableRegion(Chart& chart, const SweepResult& result) {
    Field region = chart.fields.front();
    chart.title =
        result.plan.has(Measure::Kind::Stability) ? "Linear stability" : "Stability of the closed loop";
    if (std::ranges::none_of(region.values, [](double rate) { return rate > 0; })) {
        const auto isDoubtful = [](const PointResult& point) {
            const StabilityOutcome& outcome = point.stability;
            return point.status == PointResult::Status::Waiting || outcome.resonates || outcome.restless;
        };
        if (std::ranges::none_of(region.values, [](double rate) { return std::isnan(rate); }) &&
            std::ranges::none_of(result.passes.front(), isDoubtful))
            chart.remark = "nowhere unstable";
        return;
    }
    region.value = {"Unstable"};
    region.scale = Field::Scale::Region;
    region.ink = {Ink::Role::Danger};
    for (double& rate : region.values) // A marginal point is outside.
        rate = rate == 0 ? std::numeric_limits<double>::min() : -rate;
    chart.fields.push_back(std::move(region));
}

void remarkOnStability(Chart& chart, const SweepResult& result) {
    for (const StabilityCaveat& caveat : stabilityCaveats(result))
        addRemark(chart, caveat.brief);
    if (countOutcomes(result, StabilityOutcome::Kind::Floquet) > 0)
        addRemark(chart, "by Floquet multipliers");
    if (!result.equilibrium.start.empty())
        addRemark(chart, "followed from " + result.equilibrium.start);
}

} // namespace oscilla::ui

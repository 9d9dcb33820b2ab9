#include "ui/figure/sweep/sweep_family.h"

#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/pinned_runs.h"
#include "ui/figure/sweep/sweep_pictures.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

/// One entry in the legend stands for a run's passes up and down, and for its orbits.
void restyleAsMember(Chart& chart, const PinStyle& style) {
    bool named = false;
    for (Series& series : chart.series) {
        if (series.style == Series::Style::Crosses) // Where runs blew up.
            continue;
        series.name = named ? style.label + ", " + series.name : style.label;
        series.inLegend = !std::exchange(named, true);
        series.ink = style.ink;
        series.dash = style.dash;
    }
    for (Field& field : chart.fields) {
        if (field.scale == Field::Scale::Region) {
            field.value.label = "Unstable, " + style.label;
            if (style.dash > 0)
                field.ink = style.ink;
        }
    }
}

void addMember(Chart& chart, Chart member, const PinStyle& style) {
    restyleAsMember(member, style);
    for (Series& series : member.series) {
        if (series.style == Series::Style::Crosses) {
            series.name = series.name + ", " + style.label;
            series.ink = style.ink;
        }
        chart.series.push_back(std::move(series));
    }
    std::ranges::copy_if(member.fields, std::back_inserter(chart.fields),
                         [](const Field& field) { return field.scale == Field::Scale::Region; });
    chart.y.logarithmic = chart.y.logarithmic || (member.y.logarithmic && chart.fields.empty());
    if (!member.remark.isEmpty() && member.remark != chart.remark)
        addRemark(chart, style.label + ": " + member.remark);
    if (member.notice.isEmpty())
        chart.notice = {};
}

} // namespace

bool takesPinnedSweeps(const SweepPlan& plan) {
    return plan.axes.size() < 2 || !plan.needsRuns();
}

Chart sweepFamilyPicture(const SweepResult& present, std::span<const PinnedSweep> pinned) {
    Chart chart = std::move(sweepPictures(present).front());
    if (pinned.empty())
        return chart;
    PinnedRuns family;
    for (const auto& [slot, result] : pinned)
        family.push_back(std::make_shared<const PinnedRun>(PinnedRun{slot, result->setup}));
    const std::vector<PinStyle> styles = familyStyles(family, present.setup);
    restyleAsMember(chart, styles.back());
    for (std::size_t k = 0; k < pinned.size(); ++k)
        addMember(chart, std::move(sweepPictures(*pinned[k].result).front()), styles[k]);
    return chart;
}

} // namespace oscilla::ui

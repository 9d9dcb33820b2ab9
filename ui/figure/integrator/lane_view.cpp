#include "ui/figure/integrator/lane_view.h"

namespace oscilla::ui {

Series LaneView::curve() const {
    return {.name = label, .ink = Ink::lane(position), .dash = position};
}

Series LaneView::dots() const {
    return {.name = label + ", the model's modes",
            .ink = Ink::lane(position),
            .style = Series::Style::Dots,
            .inLegend = false};
}

std::vector<LaneView> laneViews(const Setup& setup) {
    std::vector<LaneView> views;
    for (const LaneSpec& lane : setup.lanes) {
        const Method& method = methodNamed(lane.method);
        views.push_back({views.size(), laneLabel(lane, setup.lanes), ModeResponse(method, lane.options),
                         method.adaptive ? std::nullopt : std::optional(lane.dt.value_or(setup.dt))});
    }
    return views;
}

std::vector<double> samplesOver(Range range, std::size_t count, bool logarithmic) {
    std::vector<double> samples;
    for (std::size_t i = 0; i < count; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(count - 1);
        samples.push_back(logarithmic ? range.min * std::pow(range.max / range.min, share)
                                      : std::lerp(range.min, range.max, share));
    }
    return samples;
}

} // namespace oscilla::ui

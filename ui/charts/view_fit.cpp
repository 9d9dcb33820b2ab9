#include "ui/charts/view_fit.h"

namespace oscilla::ui {
namespace {

/// The least and greatest of the values that an axis can show.
class Extent {
public:
    explicit Extent(const Axis& axis) : axis_(axis) {
        if (axis.atLeast) {
            add(axis.atLeast->min);
            add(axis.atLeast->max);
        }
    }

    void add(double value) {
        if (!std::isfinite(value) || (axis_.logarithmic && std::max(value, axis_.floor) <= 0))
            return;
        low_ = std::min(low_, value);
        high_ = std::max(high_, value);
    }

    /// Adds the outer borders of a field's cells.
    void addCells(const std::vector<double>& centres, Field::Scale scale) {
        if (centres.empty())
            return;
        const std::vector<double> borders = cellBorders(axis_, centres);
        const bool isRegion = scale == Field::Scale::Region;
        add(isRegion ? centres.front() : valueAt(axis_, borders.front()));
        add(isRegion ? centres.back() : valueAt(axis_, borders.back()));
    }

    Range coordinates() const {
        if (low_ > high_)
            return {0, 1};
        return drawableRange({coordinateOf(axis_, low_), coordinateOf(axis_, high_)}, axis_.logarithmic);
    }

private:
    const Axis& axis_;
    double low_ = HUGE_VAL;
    double high_ = -HUGE_VAL;
};

Range withMargins(const Range& data, const std::optional<Range>& before, double margin) {
    const double span = spanOf(data);
    if (!before || span < 0.5 * spanOf(*before))
        return {data.min - margin * span, data.max + margin * span};
    const double closest = 0.2 * margin * span;
    const double headroom = (margin + 0.12) * span;
    return {data.min - closest < before->min ? data.min - headroom : before->min,
            data.max + closest > before->max ? data.max + headroom : before->max};
}

bool isFitted(const Series& series) {
    return series.fitted && series.isShown();
}

/// Adds the values that one of the y axes shows within these coordinates of x.
void addSeriesWithin(Extent& extent, const Chart& chart, const Range& across, bool onSecondAxis) {
    const double left = valueAt(chart.x, across.min - 1e-9 * spanOf(across));
    const double right = valueAt(chart.x, across.max + 1e-9 * spanOf(across));
    for (const Series& series : chart.series) {
        const bool counts = isFitted(series) && series.onSecondAxis == onSecondAxis;
        const std::size_t count = counts ? std::min(series.x.size(), series.y.size()) : 0;
        for (std::size_t i = 0; i < count; ++i)
            if (series.x[i] >= left && series.x[i] <= right)
                extent.add(series.y[i]);
    }
    for (const Mark& mark : chart.marks)
        if (!onSecondAxis && mark.x && mark.y && *mark.x >= left && *mark.x <= right)
            extent.add(*mark.y);
}

Range fittedSecondY(const Chart& chart, const Range& across, const std::optional<Range>& before) {
    if (chart.secondY->range)
        return coordinatesOf(*chart.secondY, *chart.secondY->range);
    Extent extent(*chart.secondY);
    addSeriesWithin(extent, chart, across, true);
    return withMargins(extent.coordinates(), before, 0.05);
}

Range fittedX(const Chart& chart, const std::optional<Range>& before) {
    if (!chart.bars.empty())
        return {0, static_cast<double>(chart.bars.size())};
    if (chart.x.range)
        return coordinatesOf(chart.x, *chart.x.range);
    Extent extent(chart.x);
    bool hasGraph = false;
    bool hasOthers = chart.equalScales;
    for (const Series& series : chart.series) {
        if (!isFitted(series))
            continue;
        for (const double x : series.x)
            extent.add(x);
        (isGraph(series) && !series.headDot ? hasGraph : hasOthers) = true;
    }
    for (const Mark& mark : chart.marks)
        if (mark.x && mark.y)
            extent.add(*mark.x);
    for (const Field& field : chart.fields)
        extent.addCells(field.x, field.scale);
    const bool fillsWidth = !chart.fields.empty() || (hasGraph && !hasOthers);
    return fillsWidth ? extent.coordinates() : withMargins(extent.coordinates(), before, 0.05);
}

Range fittedY(const Chart& chart, const Range& across, const std::optional<Range>& before) {
    if (chart.y.range)
        return coordinatesOf(chart.y, *chart.y.range);
    Extent extent(chart.y);
    addSeriesWithin(extent, chart, across, false);
    for (const Bar& bar : chart.bars) {
        extent.add(0);
        if (!bar.fitted || bar.visibility != Visibility::Shown)
            continue;
        extent.add(bar.value);
        extent.add(bar.expected.value_or(0));
        for (const Bar::Part& part : bar.parts)
            extent.add(part.value);
    }
    for (const Field& field : chart.fields)
        extent.addCells(field.y, field.scale);
    const Range data = extent.coordinates();
    if (!chart.fields.empty())
        return data;
    Range range = withMargins(data, before, chart.bars.empty() || chart.barsLieLevel ? 0.05 : 0.14);
    if (chart.y.logarithmic)
        return range;
    // Rounding may take a bar just below zero. Curves that stay above zero need no headroom under it.
    if (!chart.bars.empty() && data.min >= -1e-9 * spanOf(data))
        range.min = 0;
    else if (data.min >= 0)
        range.min = std::max(range.min, -0.05 * spanOf(data));
    return range;
}

} // namespace

View fittedView(const Chart& chart, const Zoom& zoom, const std::optional<View>& before) {
    const auto earlier = [&](Range View::*axis) {
        return before ? std::optional(*before.*axis) : std::nullopt;
    };
    View view;
    view.x = drawableRange(zoom.x ? *zoom.x : fittedX(chart, earlier(&View::x)), chart.x.logarithmic);
    view.y = drawableRange(zoom.y ? *zoom.y : fittedY(chart, view.x, earlier(&View::y)), chart.y.logarithmic);
    if (chart.secondY)
        view.secondY = drawableRange(zoom.secondY ? *zoom.secondY
                                                  : fittedSecondY(chart, view.x, earlier(&View::secondY)),
                                     chart.secondY->logarithmic);
    return view;
}

bool isGraph(const Series& series) {
    const bool isLine = series.style == Series::Style::Line;
    return isLine && series.x.size() > 1 && series.x.front() < series.x.back() &&
           std::is_sorted(series.x.begin(), series.x.end());
}

std::vector<double> cellBorders(const Axis& axis, const std::vector<double>& centres) {
    if (centres.empty())
        return {};
    const auto at = [&](std::size_t i) { return coordinateOf(axis, centres[i]); };
    if (centres.size() == 1)
        return {at(0) - 0.5, at(0) + 0.5};
    std::vector<double> borders{at(0) - (at(1) - at(0)) / 2};
    for (std::size_t i = 1; i < centres.size(); ++i)
        borders.push_back(at(i - 1) / 2 + at(i) / 2);
    borders.push_back(2 * at(centres.size() - 1) - borders.back());
    return borders;
}

} // namespace oscilla::ui

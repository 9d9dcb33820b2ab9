#include "ui/figure/phase/space_chart.h"

#include "ui/charts/ticks.h"

#include <numbers>

namespace oscilla::ui {
namespace {

/// In the box, whose sides run from -1 to 1.
using BoxPoint = std::array<double, 3>;

class Projection {
public:
    Projection(double turn, double tilt) {
        const double a = turn * std::numbers::pi / 180, e = tilt * std::numbers::pi / 180;
        right_ = {std::cos(a), std::sin(a), 0};
        up_ = {-std::sin(a) * std::sin(e), std::cos(a) * std::sin(e), std::cos(e)};
        away_ = {-std::sin(a) * std::cos(e), std::cos(a) * std::cos(e), -std::sin(e)};
    }

    QPointF operator()(const BoxPoint& point) const { return {along(right_, point), along(up_, point)}; }
    /// Which of the two faces across this axis is behind the curves.
    double farSide(std::size_t axis) const { return away_[axis] > 0 ? 1 : -1; }
    /// Half the height that the box has at most, as it turns.
    double halfHeight() const { return std::abs(up_[2]) + std::numbers::sqrt2 * std::abs(away_[2]); }

private:
    static double along(const BoxPoint& direction, const BoxPoint& point) {
        return direction[0] * point[0] + direction[1] * point[1] + direction[2] * point[2];
    }

    BoxPoint right_, up_, away_;
};

/// Between round values, so that the box seldom changes as the orbit grows.
Range boxSideOver(const Chart& chart, std::vector<double> Series::*values) {
    Range range{INFINITY, -INFINITY};
    for (const Series& series : chart.series)
        for (const double value : series.*values)
            if (series.fitted && std::abs(value) < 1e100)
                range = {std::min(range.min, value), std::max(range.max, value)};
    range = drawableRange(range.min > range.max ? Range{-1, 1} : range, false);
    const double step = roundStep(spanOf(range) / 9);
    return {step * std::floor(range.min / step), step * std::ceil(range.max / step)};
}

double inBox(const Range& side, double value) {
    return 2 * (value - side.min) / spanOf(side) - 1;
}

struct BoxDrawing {
    const Projection& project;
    Series grid{
        .ink = {Ink::Role::Muted}, .faint = true, .inLegend = false, .weight = 0.45, .inTable = false};
    Series edges{.ink = {Ink::Role::Muted}, .faint = true, .inLegend = false, .inTable = false};
    std::vector<Mark> names{}, numbers{};

    /// The line across the two far faces at this place along an axis.
    void addRule(Series& series, std::size_t axis, double place) const {
        const std::size_t first = (axis + 1) % 3, second = (axis + 2) % 3;
        for (const auto& [a, b] : {std::pair(-1, 1), {1, 1}, {1, -1}}) {
            BoxPoint point{};
            point[axis] = place;
            point[first] = a * project.farSide(first);
            point[second] = b * project.farSide(second);
            series.x.push_back(project(point).x());
            series.y.push_back(project(point).y());
        }
        series.x.push_back(NAN);
        series.y.push_back(NAN);
    }

    /// The middle of an edge along this axis that is on the outline: in front for x and y, on the left for z.
    BoxPoint labelledEdge(std::size_t axis) const {
        const double x = project.farSide(0), y = project.farSide(1), z = project.farSide(2);
        if (axis < 2)
            return axis == 0 ? BoxPoint{0, -y, z} : BoxPoint{-x, 0, z};
        return project({x, -y, 0}).x() < 0 ? BoxPoint{x, -y, 0} : BoxPoint{-x, y, 0};
    }

    void addAxis(std::size_t axis, const Axis& description, const Range& side) {
        const Ticks ticks = ticksFor(description, side, 4);
        BoxPoint edge = labelledEdge(axis), unit{};
        unit[axis] = 1;
        const QPointF along = project(unit);
        const double length = std::hypot(along.x(), along.y());
        for (const double end : {-1, 1})
            addRule(edges, axis, end);
        for (const Tick& tick : ticks.major)
            addRule(grid, axis, inBox(side, tick.coordinate));
        if (length < 0.2)
            return; // It points at the eye.
        QPointF outward = QPointF(along.y(), -along.x()) / length;
        outward *= QPointF::dotProduct(outward, project(edge)) < 0 ? -1 : 1;
        const auto label = [&](const RichText& text, double distance, Ink::Role role) {
            const QPointF at = project(edge) + distance * outward;
            return Mark{at.x(), at.y(), text, {role}, true};
        };
        names.push_back(label(ticks.title, 0.44, Ink::Role::Text));
        for (const Tick& tick : ticks.major) {
            edge[axis] = inBox(side, tick.coordinate);
            numbers.push_back(label(tick.label, 0.17, Ink::Role::Muted));
        }
    }
};

} // namespace

Chart spaceChart(Chart floor, Chart wall, const std::array<Axis, 3>& axes, double turn, double tilt) {
    const Projection project(turn, tilt);
    const std::array sides{boxSideOver(floor, &Series::x), boxSideOver(floor, &Series::y),
                           boxSideOver(wall, &Series::y)};
    Chart chart{.x = axes[0], .equalScales = true, .remark = floor.remark, .hidesAxes = true};
    chart.x.range = Range{-1.95, 1.95};
    chart.y.range = Range{-project.halfHeight() - 0.45, project.halfHeight() + 0.45};

    BoxDrawing box{project};
    for (const std::size_t axis : {0, 1, 2})
        box.addAxis(axis, axes[axis], sides[axis]);
    chart.marks = box.names;
    chart.marks.insert(chart.marks.end(), box.numbers.begin(), box.numbers.end());

    for (std::size_t k = 0; k < std::min(floor.series.size(), wall.series.size()); ++k) {
        Series seen = floor.series[k];
        const std::vector<double>& heights = wall.series[k].y;
        seen.x.resize(std::min(seen.x.size(), heights.size()));
        seen.y.resize(seen.x.size());
        for (std::size_t i = 0; i < seen.x.size(); ++i) {
            const QPointF point = project(
                {inBox(sides[0], seen.x[i]), inBox(sides[1], seen.y[i]), inBox(sides[2], heights[i])});
            seen.x[i] = point.x();
            seen.y[i] = point.y();
        }
        seen.weight *= seen.style == Series::Style::Line ? 0.7 : 1;
        seen.inTable = false;
        chart.series.push_back(std::move(seen));
        // The chart's numbers are the columns themselves.
        for (const std::size_t axis : {1, 2}) {
            Series& numbers = (axis == 1 ? floor : wall).series[k];
            if (numbers.style != Series::Style::Line)
                numbers.name = axes[axis].label + ", " + numbers.name;
            if (!axes[axis].unit.empty())
                numbers.name = numbers.name + " (" + RichText::unit(axes[axis].unit) + ")";
            numbers.visibility = Visibility::TableOnly;
            chart.series.push_back(std::move(numbers));
        }
    }
    chart.series.insert(chart.series.end(), {box.grid, box.edges});
    return chart;
}

} // namespace oscilla::ui

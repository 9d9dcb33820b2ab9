#include "ui/figure/sweep/sweep_pictures.h"

#include "core/analysis/fit/predictor.h"
#include "core/analysis/sweep/section_period.h"
#include "core/analysis/sweep/sweep_equations.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/expr/parser.h"
#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/sweep/stability_marks.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {
namespace {

using SweepStatus = PointResult::Status;

Axis sweepColumnAxis(const Model& model, const std::string& name) {
    const std::vector<Column> columns = sweepColumns(model);
    const auto index = indexOf(columns, plainName(name));
    return {isName(plainName(name)) ? RichText::symbol(name) : RichText(name),
            index ? columns[*index].unit : unitOfExpression(model, name)};
}

/// A positive measure goes on a log scale once runaway growth would flatten all the rest.
bool needsLogScale(std::vector<double> values) {
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(values);
    return !values.empty() && values.front() >= 0 && values.back() > 1e4 &&
           values.back() > 1e3 * values[values.size() * 9 / 10] && values[values.size() / 2] > 0;
}

/// Colours also go on a log scale where one hot corner would leave nine tenths of a map dark. Its floor keeps
/// motions that have died away from taking up the scale in turn.
void fitColourScale(Field& field) {
    field.value.logarithmic = needsLogScale(field.values);
    std::vector<double> values = field.values;
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (field.value.logarithmic || values.empty() || field.scale != Field::Scale::Sequential)
        return;
    std::ranges::sort(values);
    if (const double high = values[values.size() * 9 / 10];
        values.front() >= 0 && high > 0 && values.back() > 5 * high) {
        field.value.logarithmic = true;
        field.value.floor = high / 100;
    }
}

Series passSeries(const SweepPlan& plan, std::size_t pass) {
    const Direction direction = plan.passes()[pass];
    return {.name = direction == Direction::None ? "" : "Swept " + std::string(nameOf(direction)),
            .ink = Ink::body(plan.passes().size() > 1 ? pass + 1 : 0), // As under branches, which are blue.
            .inLegend = direction != Direction::None};
}

/// Crosses at the height of the lowest value, where runs failed.
void markBlowUps(Chart& chart, const SweepResult& result) {
    Series marks{.name = "Runs that " + result.failureWords(),
                 .ink = {Ink::Role::Danger},
                 .style = Series::Style::Crosses};
    for (const auto& pass : result.passes)
        for (std::size_t point = 0; point < pass.size(); ++point)
            if (pass[point].status == SweepStatus::Failed)
                marks.x.push_back(result.plan.valuesAt(point).front());
    double lowest = NAN;
    for (const Series& series : chart.series)
        for (const double value : series.y)
            if (std::isfinite(value) && (value > 0 || !chart.y.logarithmic))
                lowest = std::fmin(lowest, value);
    marks.y.assign(marks.x.size(), std::isnan(lowest) ? 0 : lowest);
    if (!marks.x.empty())
        chart.series.push_back(std::move(marks));
}

Chart measureCurve(const SweepResult& result, std::size_t index) {
    const SweepPlan& plan = result.plan;
    const Measure& measure = plan.measures[index];
    const Model& model = *result.setup.model;
    Chart chart{.x = sweptAxis(model, plan.axes[0]), .y = measureAxis(model, measure)};
    chart.title = chart.y.label + " against " + sweptSymbol(plan.axes[0].name);
    for (std::size_t pass = 0; pass < result.passes.size(); ++pass) {
        Series series = passSeries(plan, pass);
        if (!series.inLegend)
            series.name = chart.y.label;
        series.dash = 2 * pass; // Dotted, as dashes mean an unstable branch.
        series.style = plan.axes[0].count <= 40 ? Series::Style::LineAndDots : Series::Style::Line;
        for (std::size_t point = 0; point < plan.pointCount(); ++point) {
            if (const PointResult& found = result.passes[pass][point]; found.status != SweepStatus::Waiting) {
                series.x.push_back(plan.axes[0].at(point));
                series.y.push_back(found.measures[index]);
            }
        }
        chart.y.logarithmic = chart.y.logarithmic || needsLogScale(series.y);
        chart.series.push_back(std::move(series));
    }
    if (measure.column.empty())
        chart.marks.push_back({.y = 0});
    markBlowUps(chart, result);
    if (measure.isOfStability())
        remarkOnStability(chart, result);
    return chart;
}

/// The value of a cell of a map, or that of the nearest coarser cell that is known.
double cellValue(const std::vector<PointResult>& points, std::size_t rows, std::size_t column,
                 std::size_t row, std::size_t measure) {
    for (std::size_t mask = ~std::size_t{0};; mask <<= 1) {
        const PointResult& point = points[(column & mask) * rows + (row & mask)];
        if (point.status != SweepStatus::Waiting) {
            const double value = point.measures[measure];
            return std::isfinite(value) || point.status == SweepStatus::Done ? value : INFINITY;
        }
        if (((column | row) & mask) == 0)
            return NAN;
    }
}

Chart measureMap(const SweepResult& result, std::size_t index, std::size_t pass) {
    const SweepPlan& plan = result.plan;
    const Measure& measure = plan.measures[index];
    const Model& model = *result.setup.model;
    const auto ascending = [](const SweepAxis& axis, std::size_t i) {
        return axis.from <= axis.to ? i : axis.count - 1 - i;
    };
    const SweepAxis& across = plan.axes[0];
    const SweepAxis& up = plan.axes[1];

    Field field{.value = measureAxis(model, measure),
                .scale = measure.column.empty() ? Field::Scale::Diverging : Field::Scale::Sequential};
    for (std::size_t i = 0; i < across.count; ++i)
        field.x.push_back(across.at(ascending(across, i)));
    for (std::size_t j = 0; j < up.count; ++j) {
        field.y.push_back(up.at(ascending(up, j)));
        for (std::size_t i = 0; i < across.count; ++i)
            field.values.push_back(
                cellValue(result.passes[pass], up.count, ascending(across, i), ascending(up, j), index));
    }
    fitColourScale(field);
    const bool hasBlowUps = std::ranges::any_of(field.values, [](double value) { return std::isinf(value); });

    Chart chart{.title = field.value.label, .x = sweptAxis(model, across), .y = sweptAxis(model, up)};
    if (plan.direction != Direction::None)
        chart.title = chart.title + ", swept " + std::string(nameOf(plan.passes()[pass]));
    chart.fields.push_back(std::move(field));
    if (measure.isOfStability()) {
        outlineUnstableRegion(chart, result);
        remarkOnStability(chart, result);
    }
    if (hasBlowUps)
        addRemark(chart, "grey: " + result.failureWords());
    return chart;
}

/// Fitted to samples that all but coincide, an axis would spread their rounding errors into a false cloud.
/// It then spans the whole motion, as it does when `always` is set.
void spanTheMotion(Axis& axis, const SweepResult& result, std::size_t column, bool always) {
    Swing motion;
    Swing sampled;
    for (const auto& pass : result.passes) {
        for (const PointResult& point : pass) {
            if (point.swings.empty() || point.swings[column].size() < 0)
                continue;
            motion.cover(point.swings[column].low);
            motion.cover(point.swings[column].high);
            for (std::size_t at = column + 1; at < point.samples.size(); at += point.swings.size() + 1)
                sampled.cover(point.samples[at]);
        }
    }
    if (motion.size() > 0 && (always || sampled.size() < 1e-4 * motion.size()))
        axis.atLeast = {motion.low, motion.high};
}

/// The few places of a periodic motion would be specks, so each gets a mark. Returns their number.
std::size_t markPeriodicPlaces(Chart& chart, const PointResult& point) {
    const std::size_t period = sectionPeriod(point);
    for (std::size_t i = 0; i < period; ++i) {
        const std::size_t at = point.samples.size() - (i + 1) * (point.swings.size() + 1);
        chart.marks.push_back({point.samples[at + 1], point.samples[at + 2], {}, chart.series.back().ink});
    }
    return period;
}

Chart sectionChart(const SweepResult& result) {
    const SweepPlan& plan = result.plan;
    const SweepSection& section = *plan.section;
    const Model& model = *result.setup.model;
    const std::vector<std::string> kept = keptColumns(section, model);
    const bool diagram = isBifurcationDiagram(result);
    const std::size_t upColumn = kept.size() > 1 ? 2 : 1;

    const RichText watched = RichText::symbol(section.column);
    const RichText when = section.kind == SweepSection::Kind::Strobe ? "once a period"
                          : section.kind == SweepSection::Kind::Event
                              ? RichText("just after " + section.column)
                          : section.kind == SweepSection::Kind::Peak
                              ? "at the peaks of " + watched
                              : "where " + watched + " rises through " + QString::number(section.level);
    Chart chart{.title = (diagram ? "Bifurcation diagram, " : "Poincaré section, ") + when,
                .x = diagram ? sweptAxis(model, plan.axes[0])
                             : sweepColumnAxis(model, upColumn == 2 ? kept[0] : "t"),
                .y = sweepColumnAxis(model, kept[upColumn - 1])};

    std::size_t sampleCount = 0;
    std::size_t period = 0; // Of a lone orbit.
    const bool fewOrbits = !diagram && plan.pointCount() <= 40;
    for (std::size_t pass = 0; pass < result.passes.size(); ++pass) {
        chart.series.push_back(passSeries(plan, pass));
        for (std::size_t point = 0; point < plan.pointCount(); ++point) {
            if (fewOrbits && point > 0) // Each in its own colour.
                chart.series.push_back({.ink = Ink::body(point), .inLegend = false});
            Series& series = chart.series.back();
            const std::vector<double>& samples = result.passes[pass][point].samples;
            const double swept = diagram ? plan.valuesAt(point).front() : 0;
            for (std::size_t at = 0; at < samples.size(); at += kept.size() + 1, ++sampleCount) {
                series.x.push_back(diagram ? swept : samples[at + upColumn - 1]);
                series.y.push_back(samples[at + upColumn]);
            }
            if (fewOrbits && upColumn == 2) {
                const std::size_t places = markPeriodicPlaces(chart, result.passes[pass][point]);
                period = plan.pointCount() == 1 ? places : 0;
            }
        }
    }
    for (Series& series : chart.series) {
        series.style = sampleCount > 400 ? Series::Style::Points : Series::Style::Dots;
        if (series.name.isEmpty())
            series.name = chart.y.label;
    }
    if (period > 0)
        chart.remark = "settles to period " + QString::number(period);
    if (upColumn == 2)
        spanTheMotion(chart.x, result, 0, period > 0);
    spanTheMotion(chart.y, result, upColumn - 1, period > 0);
    if (diagram)
        markBlowUps(chart, result);
    if (sampleCount == 0 && result.count(SweepStatus::Waiting) == 0)
        chart.notice = result.count(SweepStatus::Done) == 0 ? "The motion " + result.failureWords() + "."
                                                            : "The motion never meets this section.";
    return chart;
}

} // namespace

Axis sweptAxis(const Model& model, const SweepAxis& swept) {
    Axis axis{sweptSymbol(swept.name), "", swept.logarithmic};
    const auto describe = [&](const Quantity& quantity) {
        axis.unit = quantity.unit;
        if (!quantity.label.empty())
            axis.label = RichText(quantity.label + " ") + axis.label;
    };
    const std::string setting = swept.name.substr(swept.name.find('.') + 1);
    if (const auto parameter = indexOf(model.parameters, swept.name)) {
        describe(model.parameters[*parameter]);
    } else if (const auto state = indexOf(model.states, swept.name)) {
        axis = {"Initial " + axis.label, model.states[*state].unit, swept.logarithmic};
    } else if (const auto input = indexOf(model.inputs, swept.name.substr(0, swept.name.find('.')))) {
        const auto known = std::ranges::find(allSignalSettings(), setting, &SignalSetting::name);
        axis.unit = known == allSignalSettings().end() ? "rad/s"
                    : known->unit == "1"               ? ""
                    : known->unit.empty()              ? model.inputs[*input].unit
                                                       : std::string(known->unit);
    }
    if (swept.name == "loop.sample" || swept.name == "loop.delay" || swept.name == "loop.tf")
        axis.unit = "s";
    if (swept.from != swept.to && swept.count > 1)
        axis.range = {std::min(swept.from, swept.to), std::max(swept.from, swept.to)};
    return axis;
}

Axis measureAxis(const Model& model, const Measure& measure) {
    const RichText name(std::string(measureKinds()[static_cast<std::size_t>(measure.kind)].name));
    if (measure.column.empty())
        return {measure.isOfStability() ? name : "Lyapunov exponent", "1/s"};
    const Axis column = sweepColumnAxis(model, measure.column);
    return {name + " of " + column.label, column.unit};
}

RichText sweptSymbol(const std::string& name) {
    const std::size_t dot = name.find('.');
    if (dot == std::string::npos)
        return RichText::symbol(name);
    std::string setting = name.substr(dot + 1);
    std::ranges::replace(setting, '_', ' ');
    return (setting == "omega" ? RichText::symbol(setting) : RichText(setting)) + " of " +
           RichText::symbol(name.substr(0, dot));
}

std::string sweptNameIn(FrequencyUnit unit, const std::string& name) {
    if (!name.ends_with(".omega") && !name.ends_with(".frequency"))
        return name;
    return name.substr(0, name.rfind('.')) + (unit.hertz ? ".frequency" : ".omega");
}

SweepPlan suggestPlanIn(FrequencyUnit unit, const Setup& setup, SweepPicture picture) {
    SweepPlan plan = suggestPlan(setup, picture);
    for (SweepAxis& axis : plan.axes)
        if (const std::string name = sweptNameIn(unit, axis.name); name != axis.name)
            axis = suggestAxis(setup, name, axis.count);
    return plan;
}

bool isBifurcationDiagram(const SweepResult& result) {
    const SweepPlan& plan = result.plan;
    return plan.section && !plan.axes.empty() && keptColumns(*plan.section, *result.setup.model).size() == 1;
}

std::vector<Chart> sweepPictures(const SweepResult& result) {
    const SweepPlan& plan = result.plan;
    std::vector<Chart> charts;
    if (plan.section)
        charts.push_back(sectionChart(result));
    for (std::size_t index = 0; index < plan.measures.size(); ++index) {
        if (plan.axes.size() == 1)
            charts.push_back(measureCurve(result, index));
        for (std::size_t pass = 0; plan.axes.size() == 2 && pass < result.passes.size(); ++pass)
            charts.push_back(measureMap(result, index, pass));
    }
    for (Chart& chart : charts) {
        chart.id = "sweep";
        if (result.stepWarning)
            addRemark(chart, "depends on the step");
    }
    return charts;
}

} // namespace oscilla::ui

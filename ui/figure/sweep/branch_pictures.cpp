#include "ui/figure/sweep/branch_pictures.h"

#include "core/analysis/sweep/model_survey.h"
#include "core/base/number_text.h"
#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/analysis/pole_charts.h"
#include "ui/figure/sweep/sweep_pictures.h"

namespace oscilla::ui {
namespace {

Swing heightsOf(std::span<const Series> all) {
    Swing heights;
    for (const Series& series : all)
        for (const double height : series.y)
            if (std::isfinite(height))
                heights.cover(height);
    return heights;
}

/// Mirror images have one curve, and the dashes of the second would fill the gaps of the first.
bool retraces(const Series& a, const Series& b, double width, double height) {
    const auto isClose = [&](std::size_t i, std::size_t j) {
        return std::abs(a.x[i] - b.x[j]) <= 1e-6 * width && std::abs(a.y[i] - b.y[j]) <= 1e-5 * height;
    };
    const auto lengthOfCurve = [&](const Series& series) {
        double length = 0;
        for (std::size_t i = 1; i < series.x.size(); ++i)
            length +=
                std::hypot((series.x[i] - series.x[i - 1]) / width, (series.y[i] - series.y[i - 1]) / height);
        return length;
    };
    const auto middleHeight = [](const Series& series) {
        const Swing heights = heightsOf({&series, 1});
        return heights.low + heights.high;
    };
    const std::size_t lastA = a.x.size() - 1;
    const std::size_t lastB = b.x.size() - 1;
    return a.name == b.name &&
           ((isClose(0, 0) && isClose(lastA, lastB)) || (isClose(0, lastB) && isClose(lastA, 0))) &&
           std::abs(lengthOfCurve(a) - lengthOfCurve(b)) < 0.005 * lengthOfCurve(a) &&
           std::abs(middleHeight(a) - middleHeight(b)) < 0.002 * height;
}

/// One series for each stretch of one stability.
std::vector<Series> branchSeries(const BranchDiagram& diagram) {
    std::vector<Series> stretches;
    for (const Branch& branch : diagram.branches) {
        for (std::size_t k = 0; k + 1 < branch.points.size(); ++k) {
            const BranchPoint& point = branch.points[k];
            if (k == 0 || point.isStable != branch.points[k - 1].isStable)
                stretches.push_back({.name = std::string(point.isStable ? "Stable" : "Unstable") +
                                             (branch.isOrbit ? " orbit" : " equilibrium"),
                                     .x = {point.value},
                                     .y = {point.measure},
                                     .ink = {branch.isOrbit ? Ink::Role::Accent : Ink::Role::Text},
                                     .dash = point.isStable ? 0u : 1u,
                                     .weight = branch.origin && diagram.branches.size() > 6 ? 0.6 : 1.25});
            stretches.back().x.push_back(branch.points[k + 1].value);
            stretches.back().y.push_back(branch.points[k + 1].measure);
        }
    }
    // A readout finds its place on a curve that runs to the right.
    for (Series& stretch : stretches) {
        if (stretch.x.back() < stretch.x.front()) {
            std::ranges::reverse(stretch.x);
            std::ranges::reverse(stretch.y);
        }
    }
    const double width = std::abs(diagram.plan.to - diagram.plan.from);
    const double height = std::max(heightsOf(stretches).size(), 1e-300);
    for (std::size_t k = 0; k < stretches.size(); ++k)
        for (std::size_t earlier = 0; earlier < k; ++earlier)
            if (retraces(stretches[earlier], stretches[k], width, height))
                stretches[k].visibility = Visibility::TableOnly;
    return stretches;
}

QString placeInLabel(double value) {
    return " at " + toQString(roundedText(value)).replace('-', "−");
}

/// The more special points there are, the less is said of each. A click tells all.
RichText labelOfSpecial(const BranchDiagram& diagram, const SpecialPoint& special, FrequencyUnit unit) {
    const std::size_t count = diagram.special.size();
    if (count > 24 && diagram.branches[special.branch].origin)
        return {};
    const std::array names{"Fold", "Branch point", "Hopf", "Doubling", "Torus"};
    QString text = names[static_cast<std::size_t>(special.kind)];
    if (count <= 12)
        text += placeInLabel(special.point.value);
    if (special.kind == SpecialPoint::Kind::Hopf)
        text += ", " + toQString(std::string(idOf(special.criticality)) +
                                 (count <= 4 ? ", " + unit.text(special.omega, 3) : ""));
    return text;
}

void markSpecialPoints(Chart& chart, const BranchDiagram& diagram, FrequencyUnit unit) {
    const double height = heightsOf(chart.series).size();
    const auto add = [&](const BranchPoint& point, const RichText& label) {
        const auto isSame = [&](const Mark& mark) {
            return mark.label == label && std::abs(*mark.x - point.value) <= 1e-6 * std::abs(point.value) &&
                   std::abs(*mark.y - point.measure) <= 1e-4 * height;
        };
        if (std::ranges::none_of(chart.marks, isSame))
            chart.marks.push_back({point.value, point.measure, label, {Ink::Role::Danger}});
    };
    for (const SpecialPoint& special : diagram.special)
        add(special.point, labelOfSpecial(diagram, special, unit));
    for (const Branch& branch : diagram.branches) {
        for (const BranchEnd& end : branch.ends) {
            const BranchPoint& point =
                &end == &branch.ends.back() ? branch.points.back() : branch.points.front();
            if (end.kind == BranchEnd::Kind::Homoclinic || end.kind == BranchEnd::Kind::Lost)
                add(point, (end.kind == BranchEnd::Kind::Lost ? "Lost" : "Infinite period") +
                               placeInLabel(end.value));
        }
    }
}

} // namespace

BranchPlan picturedPlan(BranchPlan plan, const SweepPlan& sweep) {
    plan.name = sweep.axes.front().name;
    plan.from = sweep.axes.front().from;
    plan.to = sweep.axes.front().to;
    plan.measure = sweep.measures.front();
    plan.withBackbones = true;
    plan.triesBothEnds = true;
    return plan;
}

bool suggestsOrbit(const Setup& setup, const std::string& variedName) {
    return variedName.ends_with(".omega") || variedName.ends_with(".frequency") ||
           ModelSurvey(setup).isDriven();
}

Chart branchChart(const BranchDiagram& diagram, bool isLogarithmic, FrequencyUnit unit) {
    const Model& model = *diagram.setup.model;
    const BranchPlan& plan = diagram.plan;
    Chart chart{.id = "branches",
                .title = "Branches as " + sweptSymbol(plan.name) + " varies",
                .x = sweptAxis(model, {diagram.valueName, plan.from, plan.to, 2, isLogarithmic}),
                .y = measureAxis(model, *plan.measure),
                .series = branchSeries(diagram)};
    markSpecialPoints(chart, diagram, unit);
    if (chart.marks.empty())
        addRemark(chart, "no bifurcation on them");
    for (const std::vector<BranchPoint>& points : diagram.backbones) {
        Series backbone{.name = "Backbone", .ink = {Ink::Role::Muted}, .dash = 3};
        for (const BranchPoint& point : points) {
            backbone.x.push_back(point.value);
            backbone.y.push_back(point.measure);
        }
        chart.series.push_back(std::move(backbone));
    }
    return chart;
}

void addSweptRuns(Chart& chart, const SweepResult& result) {
    const Swing branches = heightsOf(chart.series);
    std::vector<Series> runs = sweepPictures(result).front().series;
    std::erase_if(runs, [](const Series& series) { return series.style == Series::Style::Crosses; });
    for (std::size_t pass = 0; pass < runs.size(); ++pass) {
        Series& series = runs[pass];
        // Runs that carry on from one another are joined, so that their jumps show.
        const bool carriesOn = result.plan.direction != Direction::None;
        series.name = carriesOn ? series.name : "Simulated";
        series.style = carriesOn ? Series::Style::Line : Series::Style::Dots;
        series.ink = Ink::body(pass + 1);
        series.dash = 0;
        series.weight = carriesOn ? 0.8 : 1;
        series.inLegend = true;
        series.isCopy = true; // Its values are at other places, and a readout would seem to disagree.
        series.fitted = heightsOf({&series, 1}).size() < (branches.size() > 0 ? 4 * branches.size() : 1e3);
    }
    chart.series.insert(chart.series.begin(), runs.begin(), runs.end());
    if (result.stepWarning)
        addRemark(chart, "the simulated runs depend on the step");
}

void addPinnedBranches(Chart& chart, const BranchDiagram& diagram, const PinStyle& style) {
    for (Series& series : branchSeries(diagram)) {
        series.legend = style.label;
        series.name = style.label + ", " + series.name;
        series.inLegend = series.dash == 0;
        series.ink = style.ink;
        series.weight = 1;
        chart.series.push_back(std::move(series));
    }
}

Chart spectrumOfPoint(const BranchPoint& point, const std::string& name, FrequencyUnit unit) {
    const RichText place = " at " + sweptSymbol(name) + RichText(" = " + roundedText(point.value));
    Chart chart = point.hasPeriod() ? unitCircleChart("branch-multipliers", "Floquet multipliers" + place)
                                    : Chart{.id = "branch-poles", .title = "Poles" + place};
    std::array<std::vector<Complex>, 2> groups;
    for (const Complex z : point.spectrum)
        groups[point.hasPeriod() ? std::abs(z) > 1 + 1e-6 : z.real() > 1e-9 * std::abs(z)].push_back(z);
    addRoots(chart, point.hasPeriod() ? "multipliers" : "poles", groups[0], Series::Style::Crosses,
             {Ink::Role::Accent});
    addRoots(chart, "unstable", groups[1], Series::Style::Crosses, {Ink::Role::Danger});
    for (Series& series : chart.series)
        series.inLegend = false;
    if (!point.hasPeriod())
        chart = asComplexPlane(std::move(chart), unit);
    // The chart is small.
    chart.x.label = "Re";
    chart.y.label = "Im";
    return chart;
}

} // namespace oscilla::ui

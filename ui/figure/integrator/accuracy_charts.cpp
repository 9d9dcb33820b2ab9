#include "ui/figure/integrator/accuracy_charts.h"

#include "core/analysis/comparison/accuracy_study.h"
#include "core/base/number_text.h"
#include "ui/figure/integrator/lane_view.h"

namespace oscilla::ui {
namespace {

/// One series a lane.
Chart errorChartOf(const Setup& setup, const AccuracyStudy& study, double AccuracyPoint::*across) {
    Chart chart{.y = {.label = "State error", .logarithmic = true, .floor = 1e-17},
                .remark = "up to t = " + roundedText(study.until, 3) + " s"};
    bool anyError = false;
    for (const LaneView& lane : laneViews(setup)) {
        Series& series = chart.series.emplace_back(lane.curve());
        series.style = Series::Style::LineAndDots;
        for (const AccuracyPoint& point : study.curves[lane.position].points) {
            series.x.push_back(point.*across);
            series.y.push_back(point.error);
            anyError = anyError || point.error > 0;
        }
    }
    if (!anyError)
        chart.notice = "There is no error to measure: the model stays at rest, or these methods are exact on "
                       "it, or fail.";
    return chart;
}

} // namespace

Chart convergenceChart(const Setup& setup, const Progress& progress) {
    const AccuracyStudy study = studyAccuracy(setup, Refinement::Step, progress);
    Chart chart = errorChartOf(setup, study, &AccuracyPoint::step);
    chart.title = "Convergence";
    chart.x = {.label = "Step", .unit = "s", .logarithmic = true};
    chart.marks.push_back({.x = setup.dt, .label = RichText::symbol("dt")});
    for (std::size_t lane = 0; lane < study.curves.size(); ++lane)
        if (const std::optional<double> order = study.curves[lane].order)
            chart.series[lane].legend =
                chart.series[lane].name + ": order " + QString::number(*order, 'f', 1);
    return chart;
}

Chart workPrecisionChart(const Setup& setup, bool againstTime, const Progress& progress) {
    Chart chart = errorChartOf(setup, studyAccuracy(setup, Refinement::StepOrTolerance, progress),
                               againstTime ? &AccuracyPoint::seconds : &AccuracyPoint::evaluations);
    chart.title = "Work and precision";
    chart.x = {.label = againstTime ? "Computing time" : "Evaluations of the equations",
               .unit = againstTime ? "s" : "",
               .logarithmic = true};
    return chart;
}

} // namespace oscilla::ui

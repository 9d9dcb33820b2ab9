#include "ui/panels/integrators/score_tables.h"

#include "ui/charts/ticks.h"
#include "ui/options/frequency_unit.h"

namespace oscilla::ui {
namespace {

RichText scoreNumber(double value, int digits = 3) {
    return std::isnan(value) ? "–" : typesetNumber(value, digits);
}

RichText percentScore(double fraction, bool withPlus) {
    return (withPlus && fraction > 0 ? "+" : "") + scoreNumber(100 * fraction) + " %";
}

RichText countScore(std::int64_t count) {
    return QString::number(count);
}

TableCell laneCell(const LaneScore& lane, std::size_t position) {
    return {lane.outcome.label, Ink::lane(position), toQString(methodNamed(lane.spec.method).expectation)};
}

/// The two dampings against each other: what the numbers mean for the run.
TableCell effectCell(const ModeDistortion& mode) {
    const double added = mode.numericalDampingRatio();
    const double physical = std::abs(mode.dampingRatio());
    if (mode.pole.real() > 0)
        return {mode.apparent.real() > 0 ? "grows physically" : "hides real growth",
                {mode.apparent.real() > 0 ? Ink::Role::Muted : Ink::Role::Warning}};
    if (mode.apparent.real() > 0)
        return {"grows numerically", {added < -1e-4 ? Ink::Role::Danger : Ink::Role::Muted}};
    if (std::abs(added) <= std::max(0.05 * physical, 1e-4))
        return {added == 0 ? "faithful" : "nearly faithful", {Ink::Role::Muted}};
    return {added > 0 ? "decays too fast" : "decays too slowly", {Ink::Role::Warning}};
}

} // namespace

void showScores(ResultTable& table, const Scoreboard& scoreboard) {
    table.setColumns({
        {"Integrator", Qt::AlignLeft},
        {"Step (s)", Qt::AlignRight, "Of an adaptive method, the mean"},
        {"Largest energy error", Qt::AlignRight,
         "The relative error in the energy ledger, at its largest in the run"},
        {"Largest state error", Qt::AlignRight,
         "The distance from the true solution, at its largest in the run"},
        {"Evaluations", Qt::AlignRight, "How often the equations were evaluated"},
        {scoreboard.countsCuts ? "Rejected, cut" : "Rejected", Qt::AlignRight,
         scoreboard.countsCuts
             ? "Steps that missed the tolerance and were taken again, and steps that an event cut short"
             : "Steps that missed the tolerance and were taken again"},
        {"Time (ms)", Qt::AlignRight, "Computing time for the steps alone"},
        {"Ran to (s)", Qt::AlignRight,
         "Each integrator is scored from the initial state to the model's end time"},
    });
    std::vector<TableRow> rows;
    for (const LaneScore& lane : scoreboard.lanes) {
        const auto& [label, statistics, failure] = lane.outcome;
        const TableCell end = failure ? TableCell("stopped at " + scoreNumber(failure->time),
                                                  {failure->isFault() ? Ink::Role::Danger : Ink::Role::Text},
                                                  toQString(describeFailure(label, *failure)))
                                      : TableCell(scoreNumber(scoreboard.until));
        rows.push_back(
            {laneCell(lane, rows.size()), scoreNumber(lane.step), scoreNumber(lane.energyError),
             scoreNumber(lane.stateError), countScore(statistics.evaluations),
             (methodNamed(lane.spec.method).adaptive ? countScore(statistics.rejectedSteps) : "–") +
                 (scoreboard.countsCuts ? ", " + countScore(statistics.cuts) : ""),
             scoreNumber(1000 * lane.seconds, 2), end});
    }
    table.setRows(std::move(rows));
}

void showModeScores(ResultTable& table, const Scoreboard& scoreboard) {
    const FrequencyUnit unit = FrequencyUnit::chosen();
    const RichText omega = RichText::symbol("omega");
    table.setColumns({
        {RichText::symbol(unit.variable()) + " (" + unit.name() + ")", Qt::AlignLeft,
         "The mode's natural frequency"},
        {"Integrator", Qt::AlignLeft},
        {omega + "·" + RichText::symbol("dt"), Qt::AlignRight, "The angle that the mode turns in one step"},
        {"Physical damping", Qt::AlignRight, "The model's own damping ratio"},
        {"Added damping", Qt::AlignRight, "Numerical damping: the damping ratio that the method adds"},
        {"Frequency error", Qt::AlignRight, "Negative when the computed motion lags"},
        {"Effect", Qt::AlignRight},
    });
    std::vector<TableRow> rows;
    const std::size_t modeCount = scoreboard.lanes.empty() ? 0 : scoreboard.lanes.front().modes.size();
    for (std::size_t index = 0; index < modeCount; ++index)
        for (std::size_t position = 0; position < scoreboard.lanes.size(); ++position) {
            const LaneScore& lane = scoreboard.lanes[position];
            const ModeDistortion& mode = lane.modes[index];
            rows.push_back({position == 0 ? scoreNumber(unit.fromOmega(mode.omega()), 4) : "",
                            laneCell(lane, position), scoreNumber(mode.omega() * lane.step),
                            percentScore(mode.dampingRatio(), false),
                            percentScore(mode.numericalDampingRatio(), true),
                            percentScore(mode.frequencyError(), true), effectCell(mode)});
        }
    table.setRows(std::move(rows));
}

} // namespace oscilla::ui

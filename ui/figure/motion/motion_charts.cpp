#include "ui/figure/motion/motion_charts.h"

#include "ui/figure/motion/column_charts.h"
#include "ui/figure/motion/error_charts.h"
#include "ui/figure/motion/spectrum_chart.h"
#include "ui/figure/motion/start_charts.h"
#include "ui/figure/phase/phase_chart.h"

#include "core/base/text.h"

#include <algorithm>

namespace oscilla::ui {
namespace {

ChartKind kindWithArguments(const std::string& id, const std::string& summary,
                            Chart (*make)(const Frame&, const ColumnSpecs&),
                            ChartKind::Needs needs = ChartKind::Needs::Run) {
    return {id, summary, needs, [id, make](const ChartRequest& request) {
                std::vector<Chart> charts;
                charts.push_back(make(*request.frame, request.arguments));
                charts.front().id = toQString(id + ':' + joined(request.arguments, ":") + ' ' +
                                              request.setup.model->source.name);
                return charts;
            }};
}

/// A chart against time, with the columns that its arguments name.
template <Chart (*make)(const Frame&)>
Chart withColumns(const Frame& frame, const ColumnSpecs& columns) {
    Chart chart = make(frame);
    addColumns(chart, frame, columns);
    return chart;
}

Chart barsOfArguments(const Frame& frame, const ColumnSpecs& arguments) {
    if (!arguments.empty())
        throw InputError({"--chart"},
                         "this chart takes nothing after its name, but has " + inQuotes(arguments.front()),
                         "To choose columns, use series:" + joined(arguments, ":") + ".");
    return energyBarsChart(frame);
}

std::vector<Chart> makeSpectrum(const ChartRequest& request) {
    Chart chart = spectrumChart(*request.frame, request.arguments, request.experiment, request.progress);
    if (request.remarks && !chart.warning.isEmpty())
        request.remarks->notes.push_back("Spectrum: " + chart.warning.plain().toStdString());
    return {std::move(chart)};
}

} // namespace

std::vector<ChartKind> motionChartKinds() {
    return {
        kindWithArguments("positions", "Positions against time", positionsChart),
        kindWithArguments("velocities", "Velocities against time", velocitiesChart),
        kindWithArguments("states", "States against time", statesChart),
        kindWithArguments("outputs", "Outputs against time", outputsChart),
        kindWithArguments("inputs", "Inputs against time", inputsChart),
        kindWithArguments("excursions", "Positions less their initial values", excursionsChart),
        phaseKind("phase", "Phase portrait; phase:X:Y chooses its columns"),
        phaseKind("phase-3d", "Portrait in three dimensions; phase-3d:X:Y:Z chooses its columns"),
        kindWithArguments("energy-error", "Relative energy error of each integrator",
                          withColumns<energyErrorChart>),
        kindWithArguments("energy", "Energy and work against time", withColumns<energyChart>),
        kindWithArguments("energy-bars", "Kinetic energy, potential energy and work as bars",
                          barsOfArguments),
        kindWithArguments("state-error", "Distance from the true solution", withColumns<stateErrorChart>,
                          ChartKind::Needs::RunWithTrueSolution),
        kindWithArguments("step-size", "Step size of each integrator", withColumns<stepSizeChart>),
        kindWithArguments("separation", "Separation of twins, with its slope", withColumns<separationChart>),
        kindWithArguments("area", "Area of a blob of starts", withColumns<areaChart>),
        kindWithArguments("series", "Any columns against time, as in series:x1:v1", seriesChart),
        {"spectrum", "Amplitude against frequency; spectrum:x1 for chosen columns", ChartKind::Needs::Run,
         makeSpectrum},
    };
}

std::vector<std::string> motionChartsFor(const Model& model) {
    std::vector<std::string> ids{"positions"};
    if (!model.pairs.empty())
        ids.emplace_back("velocities");
    if (!model.configuration.empty())
        ids.emplace_back("states");
    ids.emplace_back("outputs");
    if (!model.inputs.empty())
        ids.emplace_back("inputs");
    ids.insert(ids.end(), {"excursions", "phase"});
    if (model.states.size() > 2)
        ids.emplace_back("phase-3d");
    if (model.energy)
        ids.insert(ids.end(), {"energy-error", "energy", "energy-bars"});
    ids.insert(ids.end(), {"state-error", "step-size", "spectrum", "separation"});
    if (model.states.size() == 2)
        ids.emplace_back("area");
    return ids;
}

std::vector<std::string> defaultCharts(const Model& model) {
    if (!model.energy)
        return {"positions", "phase"};
    return {"positions", "phase", "energy-error"};
}

bool comparesInStrips(const std::string& id, const std::vector<std::string>& arguments) {
    static const std::vector<std::string> groups{"positions", "velocities", "states", "outputs",
                                                 "excursions"};
    return id == "series" ? arguments.size() > 1 : std::ranges::count(groups, id) > 0;
}

} // namespace oscilla::ui

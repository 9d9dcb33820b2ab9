#include "ui/figure/motion/motion_charts.h"

#include "ui/figure/motion/column_charts.h"
#include "ui/figure/motion/error_charts.h"
#include "ui/figure/motion/phase_chart.h"

#include "core/base/text.h"

namespace oscilla::ui {
namespace {

using Arguments = std::vector<std::string>;

ChartKind kindWithArguments(const std::string& id, const std::string& summary,
                            Chart (*make)(const Frame&, const Arguments&)) {
    return {id, summary, ChartKind::Needs::Run, [id, make](const ChartRequest& request) {
                std::vector<Chart> charts;
                charts.push_back(make(*request.frame, request.arguments));
                charts.front().id = toQString(id + ':' + joined(request.arguments, ":") + ' ' +
                                              request.setup.model->source.name);
                return charts;
            }};
}

template <Chart (*make)(const Frame&)>
ChartKind plainKind(const std::string& id, const std::string& summary,
                    ChartKind::Needs needs = ChartKind::Needs::Run) {
    ChartKind kind = kindWithArguments(id, summary, [](const Frame& frame, const Arguments& arguments) {
        if (!arguments.empty())
            throw InputError({"--chart"},
                             "this chart takes nothing after its name, but has " +
                                 inQuotes(arguments.front()),
                             "To choose columns, use series:" + joined(arguments, ":") + ".");
        return make(frame);
    });
    kind.needs = needs;
    return kind;
}

Chart phaseOfArguments(const Frame& frame, const Arguments& columns) {
    const auto [x, y] = defaultPhaseAxes(*frame.setup.model);
    if (columns.empty())
        return phaseChart(frame, x, y);
    if (columns.size() != 2)
        throw InputError({"--chart"}, "'phase' takes two columns or none",
                         "Write phase:" + x + ':' + y + ", say.");
    return phaseChart(frame, columns[0], columns[1]);
}

} // namespace

std::vector<ChartKind> motionChartKinds() {
    return {
        plainKind<positionsChart>("positions", "Positions against time"),
        plainKind<velocitiesChart>("velocities", "Velocities against time"),
        plainKind<statesChart>("states", "States against time"),
        plainKind<outputsChart>("outputs", "Outputs against time"),
        plainKind<inputsChart>("inputs", "Inputs against time"),
        plainKind<excursionsChart>("excursions", "Positions less their initial values"),
        kindWithArguments("phase", "Phase portrait; phase:X:Y chooses its columns", phaseOfArguments),
        plainKind<energyErrorChart>("energy-error", "Relative energy error of each integrator"),
        plainKind<energyChart>("energy", "Energy and work against time"),
        plainKind<energyBarsChart>("energy-bars", "Kinetic energy, potential energy and work as bars"),
        plainKind<stateErrorChart>("state-error", "Distance from the true solution",
                                   ChartKind::Needs::RunWithTrueSolution),
        plainKind<stepSizeChart>("step-size", "Step size of each integrator"),
        kindWithArguments("series", "Any columns against time, as in series:x1:v1", seriesChart),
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
    if (model.energy)
        ids.insert(ids.end(), {"energy-error", "energy", "energy-bars"});
    ids.insert(ids.end(), {"state-error", "step-size"});
    return ids;
}

std::pair<std::string, std::string> defaultPhaseAxes(const Model& model) {
    if (!model.pairs.empty())
        return {model.states[model.pairs.front().position].name,
                model.states[model.pairs.front().velocity].name};
    if (model.states.size() == 1)
        return {"t", model.states.front().name};
    // Of a very large model the recording keeps a sample, which always has the first and the last state.
    const bool isSampled = model.states.size() > 64;
    return {model.states.front().name, (isSampled ? model.states.back() : model.states[1]).name};
}

} // namespace oscilla::ui

#include "app/analysis_report.h"

#include "app/linear_output.h"
#include "core/linalg/matrix_parts.h"

namespace oscilla::app {
namespace {

Json modesJson(const AnalysisReport& report) {
    Json modes = Json::array();
    for (const Mode& mode : report.basis.modes())
        modes.push_back({{"pole", {mode.pole.real(), mode.pole.imag()}},
                         {"omega", mode.naturalFrequency()},
                         {"damping_ratio", mode.dampingRatio()},
                         {"shape", complexListJson(mode.shape)},
                         {"multiplicity", mode.multiplicity},
                         {"growth_power", mode.growthPower}});
    return modes;
}

void addVerdict(Json& json, const StabilityVerdict& verdict) {
    json["stability"] = nameOf(verdict.stability);
    json["poles_decide"] = verdict.polesDecide();
    json["growth_rate"] = verdict.growthRate;
    json["growth_power"] = verdict.growthPower();
    if (verdict.floquet) {
        json["floquet"] = complexListJson(verdict.floquet->multipliers());
        json["floquet_period"] = verdict.floquet->period;
    }
}

void addEquilibria(Json& json, const AnalysisReport& report) {
    const Model& model = report.analysis.model();
    if (report.held) {
        json["holding_inputs"] = Json::object();
        for (const std::size_t input : actuatorsOf(model))
            json["holding_inputs"][model.inputs[input].name] = report.held->inputs[input];
    }
    json["equilibria"] = Json::array();
    for (const JudgedEquilibrium& equilibrium : report.equilibria)
        json["equilibria"].push_back({{"point", pointJson(model, equilibrium.point)},
                                      {"stability", nameOf(equilibrium.verdict.stability)}});
}

Json responseJson(const ResponseReport& response) {
    Json resonances = Json::array();
    for (const FrequencyPoint& peak : response.resonances)
        resonances.push_back({{"omega", peak.omega}, {"gain", peak.gain}});
    const StepMeasures step = response.step.value_or(StepMeasures());
    return {{"from", response.from},
            {"to", response.to},
            {"poles", complexListJson(response.transfer.poles())},
            {"zeros", complexListJson(response.transfer.zeros())},
            {"static_gain", response.transfer.staticGain()},
            {"resonances", resonances},
            {"rise_time", step.riseTime.value_or(NAN)},
            {"overshoot_percent", step.overshoot.value_or(NAN)},
            {"settling_time", step.settlingTime.value_or(NAN)}};
}

} // namespace

AnalysisReport reportOn(const LinearAnalysis& analysis, std::optional<ChannelChoice> channel,
                        const Progress& progress) {
    const Model& model = analysis.model();
    const Linearisation& linear = analysis.linear;
    AnalysisReport report{analysis, classify(analysis.setup)};
    Lineariser lineariser(analysis.setup);
    if (!linear.isEquilibrium() && !lineariser.restsAt(linear.point))
        report.held = holdingInputs(lineariser, linear.point);
    report.equilibria = judgedEquilibria(analysis.setup, linear.point, progress);
    progress.update(0.3);
    report.mechanical =
        mechanicalFormOf(model, linear.a, energyHessian(analysis.setup, linear.point), linear.tangent);
    report.basis = ModalBasis(linear.a, analysis.poles, shapeStates(model), linear.tangent);
    const Linearisation free = linear.alongTangent();
    report.controllable =
        controllabilityOf(free.a, selectedColumns(free.b, actuatorsOf(model)), analysis.poles);
    report.observable = observabilityOf(free.a, free.c, analysis.poles);
    if (channel) {
        const TransferFunction transfer(channelOf(model, linear, *channel));
        report.response = {model.inputs[channel->input].name, responseTargets(model)[channel->target].name,
                           transfer, resonancesOf(transfer), std::nullopt};
        if (stabilityOf(transfer.poles()) == Stability::Stable)
            report.response->step = timeResponseOf(transfer, progress.part(0.6, 1)).measures;
    }
    return report;
}

std::string analysisJson(const AnalysisReport& report) {
    const Model& model = report.analysis.model();
    const Linearisation& linear = report.analysis.linear;
    Json json{
        {"states", namesOf(model.states)},         {"inputs", namesAt(model.inputs, actuatorsOf(model))},
        {"disturbances", disturbanceNames(model)}, {"outputs", namesOf(model.outputs)},
        {"point", pointJson(model, linear.point)}, {"equilibrium", linear.isEquilibrium()}};
    for (const LabelledMatrix& matrix : stateSpaceMatrices(model, linear))
        json[matrix.name] = rowsOf(matrix.values);
    if (linear.tangent)
        json["free_states"] = namesAt(model.states, linear.freeStates());
    json["eigenvalues"] = complexListJson(report.analysis.poles);
    addVerdict(json, report.analysis.verdict);
    json["controllable_states"] = report.controllable.dimension;
    json["observable_states"] = report.observable.dimension;
    json["uncontrollable_poles"] = complexListJson(report.controllable.lostPoles);
    json["unobservable_poles"] = complexListJson(report.observable.lostPoles);
    json["linearity"] = nameOf(report.kind.linearity);
    json["control_affine"] = report.kind.controlAffine;
    json["time_invariant"] = report.kind.timeInvariant;
    json["degrees_of_freedom"] = report.kind.degreesOfFreedom;
    json["independent_inputs"] = report.kind.independentInputs;
    json["actuation"] = report.kind.fullyActuated() ? "full" : "under";
    addEquilibria(json, report);
    if (report.mechanical) {
        json["mechanical"]["coordinates"] = namesAt(model.states, report.mechanical->positions);
        for (const LabelledMatrix& matrix : mechanicalMatrices(model, *report.mechanical))
            json["mechanical"][matrix.name] = rowsOf(matrix.values);
    }
    json["modes"] = modesJson(report);
    if (report.response)
        json["response"] = responseJson(*report.response);
    return jsonDocument(json);
}

} // namespace oscilla::app

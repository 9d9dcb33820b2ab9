#include "app/analysis_report.h"

#include "app/linear_output.h"
#include "core/linalg/matrix_parts.h"

namespace oscilla::app {
namespace {

void writeModesJson(JsonWriter& json, const AnalysisReport& report) {
    json.key("modes").beginArray();
    for (const Mode& mode : report.modes) {
        json.beginObject().field("pole", std::array{mode.pole.real(), mode.pole.imag()});
        json.field("omega", mode.naturalFrequency()).field("damping_ratio", mode.dampingRatio());
        writeComplexList(json, "shape", mode.shape);
        json.endObject();
    }
    json.endArray();
}

void writeEquilibriaJson(JsonWriter& json, const AnalysisReport& report) {
    const Model& model = report.analysis.model();
    if (report.held) {
        json.key("holding_inputs").beginObject();
        for (const std::size_t input : actuatorsOf(model))
            json.field(model.inputs[input].name, report.held->inputs[input]);
        json.endObject();
    }
    json.key("equilibria").beginArray();
    for (const Equilibrium& equilibrium : report.equilibria) {
        writePoint(json.beginObject(), model, equilibrium.point);
        json.field("stability", nameOf(stabilityOf(equilibrium.poles))).endObject();
    }
    json.endArray();
}

void writeResponseJson(JsonWriter& json, const ResponseReport& response) {
    json.key("response").beginObject().field("from", response.from).field("to", response.to);
    writeComplexList(json, "poles", response.transfer.poles());
    writeComplexList(json, "zeros", response.transfer.zeros());
    json.field("static_gain", response.transfer.staticGain()).key("resonances").beginArray();
    for (const FrequencyPoint& peak : response.resonances)
        json.beginObject().field("omega", peak.omega).field("gain", peak.gain).endObject();
    json.endArray();
    const StepMeasures step = response.step.value_or(StepMeasures());
    json.field("rise_time", step.riseTime.value_or(NAN))
        .field("overshoot_percent", step.overshoot.value_or(NAN));
    json.field("settling_time", step.settlingTime.value_or(NAN)).endObject();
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
    report.equilibria = findEquilibria(lineariser, linear.point, progress);
    progress.update(0.3);
    report.mechanical = mechanicalFormOf(model, linear.a, energyHessian(analysis.setup, linear.point));
    report.modes = ModalBasis(linear.a, analysis.poles, shapeStates(model)).modes();
    report.controllable =
        controllabilityOf(linear.a, selectedColumns(linear.b, actuatorsOf(model)), analysis.poles);
    report.observable = observabilityOf(linear.a, linear.c, analysis.poles);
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
    JsonWriter json;
    json.beginObject().field("states", namesOf(model.states));
    json.field("inputs", namesAt(model.inputs, actuatorsOf(model)))
        .field("disturbances", disturbanceNames(model));
    json.field("outputs", namesOf(model.outputs));
    writePoint(json, model, linear.point);
    json.field("equilibrium", linear.isEquilibrium());
    for (const LabelledMatrix& matrix : stateSpaceMatrices(model, linear))
        json.field(matrix.name, rowsOf(matrix.values));
    writeComplexList(json, "eigenvalues", report.analysis.poles);
    json.field("stability", nameOf(stabilityOf(report.analysis.poles)));
    json.field("controllable_states", report.controllable.dimension);
    json.field("observable_states", report.observable.dimension);
    writeComplexList(json, "uncontrollable_poles", report.controllable.lostPoles);
    writeComplexList(json, "unobservable_poles", report.observable.lostPoles);
    json.field("linearity", nameOf(report.kind.linearity)).field("control_affine", report.kind.controlAffine);
    json.field("time_invariant", report.kind.timeInvariant)
        .field("degrees_of_freedom", report.kind.degreesOfFreedom);
    json.field("independent_inputs", report.kind.independentInputs);
    json.field("actuation", report.kind.fullyActuated() ? "full" : "under");
    writeEquilibriaJson(json, report);
    if (report.mechanical) {
        json.key("mechanical")
            .beginObject()
            .field("coordinates", namesAt(model.states, report.mechanical->positions));
        for (const LabelledMatrix& matrix : mechanicalMatrices(model, *report.mechanical))
            json.field(matrix.name, rowsOf(matrix.values));
        json.endObject();
    }
    writeModesJson(json, report);
    if (report.response)
        writeResponseJson(json, *report.response);
    return json.endObject().text();
}

} // namespace oscilla::app

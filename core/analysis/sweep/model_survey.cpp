#include "core/analysis/sweep/model_survey.h"

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/sweep/drive_period.h"

#include <algorithm>

namespace oscilla {
namespace {

/// Keeps a survey within a few milliseconds.
constexpr std::size_t maxSurveyedStates = 60;

void surveyModes(ModelSurvey& survey, const Setup& setup) {
    Lineariser lineariser(setup, Engine::Tape);
    const OperatingPoint point = defaultPoint(lineariser, setup);
    const Matrix a = lineariser.at(point).alongTangent().a;
    if (a.rows() == 0)
        return;
    const std::vector<Complex> poles = polesOf(a);
    survey.restingState = point.states;
    survey.decayRate = -poles.back().real();

    const bool oscillates = std::ranges::any_of(poles, [](Complex pole) { return pole.imag() != 0; });
    std::vector<double> omegas;
    for (const Complex pole : poles)
        if (oscillates ? pole.imag() != 0 : pole.real() != 0)
            omegas.push_back(std::abs(pole));
    if (!omegas.empty()) {
        survey.slowestOmega = std::ranges::min(omegas);
        survey.fastestOmega = std::ranges::max(omegas);
    }

    Graph graph = setup.model->graph;
    survey.affine =
        setup.model->reactions.empty() && setup.model->events.empty() &&
        std::ranges::none_of(jacobian(graph, exprsOf(setup.model->states, &State::rate), Op::State),
                             [&](const Partial& slope) { return graph[slope.value].dependence.states; });
}

void surveyDrive(ModelSurvey& survey, const Setup& setup) {
    const Model& model = *setup.model;
    for (std::size_t i = 0; i < setup.inputs.size(); ++i) {
        if (setup.inputs[i].kind == SignalKind::Sine || setup.inputs[i].kind == SignalKind::Square) {
            survey.frequencyName = model.inputs[i].name + ".omega";
            survey.amplitudeName = model.inputs[i].name + ".amplitude";
            return;
        }
    }

    // A drive that is written out, as in F*cos(omega*t).
    DrivenModel driven = drive(setup);
    const std::vector<Expr> periods = drivePeriods(driven);
    const Graph& graph = driven.graph;
    const auto noteParameter = [&](std::string& name, Expr expr) {
        if (name.empty() && graph[expr].op == Op::Parameter && graph[expr].index < model.parameters.size())
            name = model.parameters[graph[expr].index].name;
    };
    for (const Expr expr : graph.reachableFrom(periods))
        noteParameter(survey.frequencyName, expr);
    for (const Expr expr : graph.reachableFrom(driven.rates)) {
        for (const int side : {0, 1}) {
            const Node& wave = graph[graph[expr].operands[side]];
            if (graph[expr].op == Op::Multiply && wave.dependence.time &&
                (wave.op == Op::Sin || wave.op == Op::Cos))
                noteParameter(survey.amplitudeName, graph[expr].operands[1 - side]);
        }
    }
}

std::vector<std::string> featuredNames(const Model& model) {
    std::vector<std::string> names;
    const auto offer = [&](const std::string& name) {
        const auto index = indexOf(model.parameters, name);
        if (index && !model.parameters[*index].structural && std::ranges::count(names, name) == 0)
            names.push_back(name);
    };
    for (const Preset& preset : model.presets)
        for (const Assignment& assignment : preset.values)
            offer(assignment.name);
    for (const Parameter& parameter : model.parameters)
        offer(parameter.name);
    std::ranges::copy(namesOf(model.states), std::back_inserter(names));
    return names;
}

} // namespace

ModelSurvey::ModelSurvey(const Setup& setup)
    : restingState(setup.initial.size()), featured(featuredNames(*setup.model)) {
    surveyDrive(*this, setup);
    if (setup.initial.size() > maxSurveyedStates)
        return;
    try {
        surveyModes(*this, setup);
    } catch (const MathError&) { // Without an equilibrium, the guesses stand.
    }
}

} // namespace oscilla

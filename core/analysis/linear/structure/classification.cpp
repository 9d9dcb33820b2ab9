#include "core/analysis/linear/structure/classification.h"

#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/linear/poles/modes.h"
#include "core/analysis/linear/structure/controllability.h"
#include "core/analysis/linear/structure/degree.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/plural.h"
#include "core/base/text.h"
#include "core/expr/formula_text.h"
#include "core/linalg/matrix_parts.h"
#include "core/model/model_reader.h"
#include "core/model/sheet/formula_writer.h"

#include <algorithm>

namespace oscilla {
namespace {

constexpr Degree variableDegree{Degree::Kind::Affine};

std::string shortNameList(const std::vector<std::string>& names) {
    return names.size() <= 8 ? joined(names) : names[0] + ", " + names[1] + ", …, " + names.back();
}

/// The degrees of the rates, with the parameters at their values.
std::vector<Degree> rateDegrees(const Setup& setup,
                                const std::function<Degree(const Node&)>& degreeOfVariable) {
    return degreesOf(setup.model->graph, exprsOf(setup.model->states, &State::rate), [&](const Node& node) {
        return node.op == Op::Parameter ? Degree{.value = setup.parameters[node.index]}
                                        : degreeOfVariable(node);
    });
}

/// "The equation for omega holds sin(theta)." Empty if all are affine.
std::string nonlinearTermText(const Model& model, std::span<const Degree> degrees) {
    const auto found = std::ranges::find(degrees, Degree::Kind::Nonlinear, &Degree::kind);
    if (found == degrees.end())
        return {};
    const std::string equation = "The equation for " + model.states[found - degrees.begin()].name;
    Graph graph = model.graph;
    if (const Formula term = FormulaWriter(model, graph).asWritten(found->culprit); term.length() <= 8)
        return equation + " holds " + textOf(term) + ".";
    return equation + " holds a nonlinear term.";
}

/// "It has the contact floor." Empty for a model whose motion is smooth.
std::string jumpText(const Model& model) {
    for (const Reaction& reaction : model.reactions)
        if (reaction.kind != Reaction::Kind::Constraint)
            return (reaction.kind == Reaction::Kind::Contact ? "It has the contact "
                                                             : "It has the dry friction ") +
                   reaction.name + ".";
    return model.events.empty() ? "" : "It has the event " + model.events.front().name + ".";
}

void findLinearity(const Setup& setup, const std::string& jumps, Lineariser& lineariser,
                   Classification& result) {
    const Model& model = *setup.model;
    const auto ofVariable = [](const Node& node) { return node.op == Op::Time ? Degree() : variableDegree; };
    if (const auto reason = jumps.empty() ? nonlinearTermText(model, rateDegrees(setup, ofVariable)) : jumps;
        !reason.empty()) {
        result.linearity = Linearity::Nonlinear;
        return result.findings.push_back({"Nonlinear", reason});
    }
    const auto offsets = rateDegrees(
        setup, [](const Node& node) { return node.op == Op::Time ? Degree() : Degree{.value = 0.0}; });
    const bool rests = lineariser.restsAt(zeroPoint(model));
    const auto offset =
        std::ranges::find_if(offsets, [&](const Degree& d) { return !d.value || (!rests && *d.value != 0); });
    if (offset == offsets.end())
        return result.findings.push_back({"Linear", "Every term is a multiple of one state or one input."});
    result.linearity = Linearity::Affine;
    result.findings.push_back(
        {"Affine", "Linear, but for a term without states or inputs in the equation for " +
                       model.states[offset - offsets.begin()].name + "."});
}

void findControlAffinity(const Setup& setup, Classification& result) {
    const Model& model = *setup.model;
    if (actuatorsOf(model).empty())
        return;
    const std::string reason = nonlinearTermText(
        model, rateDegrees(setup, [&](const Node& node) {
            return node.op == Op::Input && !model.inputs[node.index].disturbance ? variableDegree : Degree();
        }));
    result.controlAffine = reason.empty();
    result.findings.push_back(
        reason.empty() ? Finding{"Control-affine", "The inputs enter linearly: x′ = f(x) + g(x) u."}
                       : Finding{"Not control-affine", reason});
}

void findTimeInvariance(const Setup& setup, Classification& result) {
    const auto degrees =
        rateDegrees(setup, [](const Node& node) { return node.op == Op::Time ? variableDegree : Degree(); });
    const auto timed =
        std::ranges::find_if(degrees, [](const Degree& d) { return d.kind != Degree::Kind::None; });
    result.timeInvariant = timed == degrees.end();
    result.findings.push_back(
        result.timeInvariant ? Finding{"Time-invariant", "No equation holds t, other than through an input."}
                             : Finding{"Time-varying", "The equation for " +
                                                           setup.model->states[timed - degrees.begin()].name +
                                                           " holds t. Its matrices are those at t = 0."});
}

void findInputRates(const Model& model, Classification& result) {
    const std::vector<InputRate> rates = inputRatesUnder(model.graph, exprsOf(model.states, &State::rate));
    if (!rates.empty())
        result.findings.push_back(
            {"Driven by a rate",
             "The equations hold the time derivative of " + model.inputs[rates.front().input].name +
                 ". The numbers in B and D are for states from which its direct share is taken off."});
}

void findActuation(const Setup& setup, std::size_t constraints, Lineariser& lineariser,
                   Classification& result) {
    const Model& model = *setup.model;
    for (const double spread : {0.0, 0.31, -0.73}) {
        OperatingPoint probe{initialState(setup), zeroPoint(model).inputs};
        double angle = 0;
        for (std::vector<double>* values : {&probe.states, &probe.inputs})
            for (double& value : *values)
                value += spread * (1.2 + std::sin(++angle));
        const Matrix b = selectedColumns(lineariser.inputMatrix(probe), actuatorsOf(model));
        if (std::isfinite(largestMagnitude(b.values())))
            result.independentInputs = std::max(result.independentInputs, independentColumns(b));
    }
    const std::vector<std::string> freedoms = namesAt(model.states, shapeStates(model));
    const std::vector<std::string> actuators = namesAt(model.inputs, actuatorsOf(model));
    result.degreesOfFreedom = freedoms.size() - std::min(constraints, freedoms.size());
    const std::string less =
        constraints == 0 ? "" : ", less " + countedNoun(constraints, "constraint", "constraints");
    const std::string inputs =
        actuators.empty()
            ? "no inputs"
            : countedNoun(result.independentInputs, "independent input", "independent inputs") + " (" +
                  (result.independentInputs < actuators.size() ? "of " : "") + shortNameList(actuators) + ")";
    result.findings.push_back(
        {result.fullyActuated() ? "Fully actuated"
         : actuators.empty()    ? "Unactuated"
                                : "Underactuated",
         countedNoun(result.degreesOfFreedom, "degree of freedom", "degrees of freedom") + " (" +
             shortNameList(freedoms) + less + ") and " + inputs + "."});
}

} // namespace

std::string_view nameOf(Linearity linearity) {
    return linearity == Linearity::Linear   ? "linear"
           : linearity == Linearity::Affine ? "affine"
                                            : "nonlinear";
}

Classification classify(const Setup& given) {
    Lineariser lineariser(given);
    const Setup setup = lineariser.smoothSetup(given, {initialState(given), zeroPoint(*given.model).inputs});
    std::size_t constraints = 0;
    for (std::size_t i = 0; i < given.model->reactions.size(); ++i)
        constraints +=
            given.model->reactions[i].kind == Reaction::Kind::Constraint &&
            setup.parameters[given.parameters.size() + 3 * i] == static_cast<double>(ReactionMode::Held);
    Classification result;
    findLinearity(setup, jumpText(*given.model), lineariser, result);
    findControlAffinity(setup, result);
    findTimeInvariance(setup, result);
    const auto laws = degreesOf(given.model->graph, lawExprs(*given.model), [&](const Node& node) {
        return node.op == Op::Parameter ? Degree{.value = given.parameters[node.index]}
               : node.op == Op::Time    ? variableDegree
                                        : Degree();
    });
    if (result.timeInvariant &&
        std::ranges::count(laws, Degree::Kind::None, &Degree::kind) < std::ssize(laws)) {
        result.timeInvariant = false;
        result.findings.back() = {"Time-varying", "An event, a contact or a friction holds t."};
    }
    findInputRates(*setup.model, result);
    findActuation(setup, constraints, lineariser, result);

    const std::vector<std::string> disturbances = disturbanceNames(*setup.model);
    result.findings.push_back({"Outputs", shortNameList(namesOf(setup.model->outputs))});
    result.findings.push_back({"Disturbances", disturbances.empty() ? "None." : shortNameList(disturbances)});
    return result;
}

} // namespace oscilla

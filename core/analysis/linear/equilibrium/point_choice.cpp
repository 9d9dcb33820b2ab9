#include "core/analysis/linear/equilibrium/point_choice.h"

#include "core/base/text.h"
#include "core/model/model_reader.h"

namespace oscilla {
namespace {

OperatingPoint chosenPoint(Lineariser& lineariser, const Setup& setup, const PointChoice& choice) {
    if (choice.kind == PointChoice::Kind::Default)
        return defaultPoint(lineariser, setup);
    if (choice.kind == PointChoice::Kind::Fixed)
        return choice.point;
    const bool held = choice.kind == PointChoice::Kind::Held;
    if (const auto point =
            held ? holdingInputs(lineariser, choice.point) : equilibriumFrom(lineariser, choice.point))
        return *point;
    throw MathError(held ? "no constant input holds this pose still"
                         : "the chosen equilibrium does not exist at these parameters");
}

} // namespace

OperatingPoint parsePoint(const Setup& setup, std::span<const std::string> lists, const Place& place) {
    const Model& model = *setup.model;
    OperatingPoint point = zeroPoint(model);
    Graph graph = model.graph;
    for (const std::string& list : lists) {
        for (const std::string& assignment : splitList(list)) {
            if (assignment.empty())
                continue;
            const std::size_t equals = assignment.find('=');
            if (equals == std::string::npos)
                throw InputError(place, "expected NAME=VALUE, not " + inQuotes(assignment));
            const std::string name = plainName(trimmed(std::string_view(assignment).substr(0, equals)));
            const Expr expr = parseSignalExpression(model, graph, assignment.substr(equals + 1), place);
            const double value = evaluateOnce(graph, std::span(&expr, 1), setup.parameters).front();
            if (graph[expr].dependence.time || !std::isfinite(value))
                throw InputError(place, "the value of " + inQuotes(name) + " must be a finite constant");
            setCoordinate(point, model, name, value, place);
        }
    }
    return point;
}

LinearAnalysis analyseAt(const Setup& setup, const PointChoice& choice) {
    StabilityAnalyser analyser(setup);
    Lineariser& lineariser = analyser.lineariser();
    const OperatingPoint point = chosenPoint(lineariser, setup, choice);
    LinearAnalysis analysis{setup};
    try {
        analysis.linear = lineariser.at(point);
    } catch (const MathError& error) {
        if (choice.kind != PointChoice::Kind::Default)
            throw;
        const std::vector<std::string> values = pointAssignments(*setup.model, point, 6);
        throw MathError(std::string(error.what()) + ". That is the default point, " +
                        (values.empty() ? "with every state and input at 0" : joined(values)) +
                        "; name another to linearise at");
    }
    if (const auto& tangent = analysis.linear.tangent; tangent && tangent->freeStates.empty())
        throw MathError("at rest the model is held still by " + listInWords(tangent->holders) +
                        ", so it has no small motions to analyse");
    if (analysis.linear.tangent && analysis.linear.tangent->hasLostRank)
        throw MathError("the constraints lose rank at this point, where the motion branches and has no one "
                        "linearisation; name another to linearise at");
    analysis.poles = polesOf(analysis.linear.alongTangent().a);
    analysis.verdict = analyser.verdictAt(point, Multipliers::All);
    return analysis;
}

} // namespace oscilla

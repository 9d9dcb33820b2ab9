#include "core/analysis/control/lqr.h"

#include "core/analysis/control/gain_problem.h"
#include "core/analysis/control/weights.h"
#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/analysis/linear/stability/stability_analyser.h"
#include "core/analysis/linear/structure/controllability.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_equations.h"

#include <algorithm>

namespace oscilla {
namespace {

/// "the mode at ±i", for the lost modes that don't die away by themselves. Empty if there are none.
std::string lastingModesText(Coverage coverage) {
    std::erase_if(coverage.lostPoles, [](Complex pole) { return pole.real() < 0 || pole.imag() < 0; });
    return coverage.lostPoles.empty() ? "" : modesAtText(coverage.lostPoles);
}

/// The state whose rate is largest once the actuators have cancelled what they can.
std::size_t stateOutOfReach(const Model& model, const Linearisation& linear) {
    const Matrix b = selectedColumns(linear.b, actuatorsOf(model));
    const Matrix left = columnMatrix(linear.rates) - b * columnMatrix(minimumNormSolution(b, linear.rates));
    const auto rates = left.values();
    const auto largest = std::ranges::max_element(rates, {}, [](double rate) { return std::abs(rate); });
    return std::abs(*largest) > 1e-9 * largestMagnitude(linear.rates)
               ? static_cast<std::size_t>(largest - rates.begin())
               : *linear.movingState;
}

/// Advice on a set point that keeps the first state named and lets the others give way. Empty if there is
/// none.
std::string restingPoseAdvice(Lineariser& lineariser, const OperatingPoint& wanted) {
    const auto named = std::ranges::find_if(wanted.states, [](double value) { return value != 0; });
    if (named == wanted.states.end())
        return {};
    const auto pose =
        restingPoseWith(lineariser, wanted, static_cast<std::size_t>(named - wanted.states.begin()));
    return pose ? ". The model can rest at " + joined(pointAssignments(lineariser.model(), *pose, 12)) : "";
}

} // namespace

bool variesWithoutActuators(Setup setup, std::span<const std::size_t> actuators,
                            const OperatingPoint& point) {
    for (const std::size_t input : actuators)
        setup.inputs[input] = {};
    return StabilityAnalyser(setup, Engine::Tape).variesAt(point);
}

std::vector<std::string> limitNotices(const Controller& controller, const Model& model) {
    std::vector<std::string> notices;
    for (std::size_t row = 0; row < controller.actuators.size(); ++row) {
        const double needed = controller.setPoint.inputs[controller.actuators[row]];
        if (const auto [low, high] = rangeOf(controller, model, row); needed < low || needed > high)
            notices.push_back("Holding the set point takes " + roundedText(std::abs(needed)) + " of " +
                              model.inputs[controller.actuators[row]].name +
                              (low == -high ? ", more than its limit." : ", which its limits don't allow."));
    }
    return notices;
}

Linearisation linearisedAtRest(Lineariser& lineariser, const OperatingPoint& wanted,
                               std::vector<std::string>& notices) {
    const Model& model = lineariser.model();
    const Linearisation given = lineariser.at(wanted);
    if (given.isEquilibrium())
        return given;
    const auto held = holdingInputs(lineariser, wanted);
    const Linearisation trimmed = held ? lineariser.at(*held) : given;
    if (!trimmed.isEquilibrium())
        throw MathError("the set point is no equilibrium, and no constant input holds " +
                        model.states[stateOutOfReach(model, trimmed)].name + " still there" +
                        restingPoseAdvice(lineariser, wanted));
    const auto inputs = pointAssignments(model, {zeroPoint(model).states, held->inputs}, 8);
    notices.push_back("The set point is no equilibrium by itself; the controller holds it with " +
                      (inputs.empty() ? "the inputs at 0" : joined(inputs)) + ".");
    return trimmed;
}

LqrSolution solveLqr(const Matrix& a, const Matrix& b, const Matrix& q, const Matrix& r,
                     const Progress& progress) {
    checkStateWeights(q);
    checkInputWeights(r);
    const std::vector<Complex> poles = polesOf(a);
    if (const auto modes = lastingModesText(controllabilityOf(a, b, poles)); !modes.empty())
        throw MathError("no gain can stabilise the linearisation: " + modes +
                        " can't be moved by the inputs");
    if (const auto modes = lastingModesText(observabilityOf(a, q, poles)); !modes.empty())
        throw MathError("no gain is both optimal and stabilising: the cost can't see " + modes +
                        ". Give a weight in Q to a state that moves there");
    progress.update(0.1);
    return solveRiccati(a, b, q, r, progress);
}

std::vector<std::string> controlledInputs(const Model& model) {
    std::vector<std::string> names = namesAt(model.inputs, actuatorsOf(model));
    if (names.empty())
        throw InputError(std::string("this model has no inputs") +
                         (model.inputs.empty() ? "" : " but disturbances") +
                         ", so a controller has nothing to drive");
    if (model.states.size() > maxLqrStates)
        throw InputError({model.source.name},
                         "a controller takes models of up to " + std::to_string(maxLqrStates) +
                             " states, and this one has " + std::to_string(model.states.size()),
                         "Take fewer states.");
    return names;
}

LqrRequest lqrRequestOf(const Setup& setup) {
    const std::size_t actuators = controlledInputs(*setup.model).size();
    LqrRequest request{Matrix::identity(setup.model->states.size()), Matrix::identity(actuators),
                       std::vector<double>(actuators, INFINITY), std::nullopt};
    const auto& controller = setup.controller;
    if (!controller || controller->actuators != actuatorsOf(*setup.model))
        return request;
    request.limits = controller->limits;
    request.setPoint = controller->setPoint;
    if (controller->stateWeights.rows() == request.stateWeights.rows() &&
        controller->inputWeights.rows() == actuators) {
        request.stateWeights = controller->stateWeights;
        request.inputWeights = controller->inputWeights;
    }
    return request;
}

LqrDesign designLqr(const Setup& setup, const LqrRequest& request, const Progress& progress) {
    controlledInputs(*setup.model);
    const std::vector<std::size_t> actuators = actuatorsOf(*setup.model);
    Lineariser lineariser(setup);
    LqrDesign design;
    const Linearisation linear = linearisedAtRest(
        lineariser, request.setPoint ? *request.setPoint : defaultPoint(lineariser, setup), design.notices);
    design.variesInTime = variesWithoutActuators(setup, actuators, linear.point);
    if (design.variesInTime)
        design.notices.emplace_back(frozenDesignNotice);
    design.a = linear.a;
    design.b = selectedColumns(linear.b, actuators);
    design.solution = solveLqr(design.a, design.b, request.stateWeights, request.inputWeights, progress);
    design.openLoopPoles = polesOf(design.a);
    design.controller = {actuators,      design.solution.gain, linear.point,
                         request.limits, request.stateWeights, request.inputWeights};
    std::ranges::copy(limitNotices(design.controller, *setup.model), std::back_inserter(design.notices));
    return design;
}

} // namespace oscilla

#include "core/analysis/control/loop_design.h"

#include "core/analysis/control/gain_problem.h"
#include "core/analysis/control/loop_words.h"
#include "core/analysis/control/lqr.h"
#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_checks.h"
#include "core/simulation/loop/loop_equations.h"
#include "core/simulation/loop/loop_values.h"
#include "core/simulation/loop/zero_order_hold.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

HeldModel heldOrGiven(const Matrix& a, const Matrix& b, double sample) {
    HeldModel held = sample > 0 ? zeroOrderHold(a, b, sample) : HeldModel{a, {}, b};
    if (!std::isfinite(largestMagnitude(held.a.values()) + largestMagnitude(held.late.values())))
        throw MathError("the model overflows within one sample of " + roundedText(sample) + " s");
    return held;
}

/// The plant with an integral for each of the loop's. Sampled, these are sums.
GainProblem feedbackProblem(const Model& model, const Linearisation& linear, const Controller& controller) {
    const Loop& loop = controller.loop;
    const std::size_t n = model.states.size();
    const std::size_t size = n + loop.integrals.size();
    const auto rows = sensorMatrices(model, linear, loop.integrals, controller.actuators);
    const auto augmented = [&](double sample) {
        const HeldModel held = heldOrGiven(linear.a, selectedColumns(linear.b, controller.actuators), sample);
        Matrix a = (sample > 0 ? 1 : 0) * Matrix::identity(size);
        Matrix b(size, controller.actuators.size());
        placeBlock(a, 0, 0, held.a);
        placeBlock(b, 0, 0, held.late);
        placeBlock(a, n, 0, (sample > 0 ? sample : 1) * rows.first);
        placeBlock(b, n, 0, (sample > 0 ? sample : 1) * rows.second);
        return std::pair(a, b);
    };
    GainProblem problem{.sample = loop.sample, .names = gainColumnNames(loop, model)};
    std::tie(problem.a, problem.b) = augmented(loop.sample);
    std::tie(problem.continuousA, problem.continuousB) = augmented(0);
    return problem;
}

void designFeedback(LoopDesign& design, const Model& model, const Linearisation& linear,
                    const Progress& progress) {
    Controller& controller = design.controller;
    Loop& loop = controller.loop;
    const GainProblem problem = feedbackProblem(model, linear, controller);
    const bool isPlaced = loop.feedback == Loop::Feedback::Placed;
    if (loop.feedback == Loop::Feedback::Lqr || (isPlaced && loop.poles.empty()))
        controller.gain = problem.optimal(controller.stateWeights, controller.inputWeights, progress);
    if (isPlaced && loop.poles.empty())
        loop.poles = problem.polesWith(controller.gain);
    if (isPlaced)
        controller.gain = problem.placed(loop.poles);
    design.feedbackPoles = isPlaced ? loop.poles : problem.polesWith(controller.gain);
    if (!loop.references.empty())
        loop.steering = steeringOf(model, linear, controller);
    if (!loop.integrals.empty()) { // As fast as the middle pole.
        std::vector<double> rates = listOf(design.feedbackPoles, [](Complex pole) { return std::abs(pole); });
        std::ranges::sort(rates);
        loop.unwinding = rates[rates.size() / 2];
    }
}

void designObserver(LoopDesign& design, const Model& model, const Linearisation& linear,
                    const Progress& progress) {
    const Controller& controller = design.controller;
    const double sample = controller.loop.sample;
    StateObserver& observer = design.controller.loop.observer;
    observer.a = linear.a;
    observer.b = selectedColumns(linear.b, controller.actuators);
    std::tie(observer.c, observer.d) =
        sensorMatrices(model, linear, controller.loop.sensors, controller.actuators);
    const Matrix held = transposed(heldOrGiven(observer.a, observer.b, sample).a);
    const GainProblem problem{true,
                              sample,
                              held,
                              transposed(observer.c),
                              transposed(observer.a),
                              transposed(observer.c),
                              namesOf(model.states)};
    const bool isPlaced = observer.kind == StateObserver::Kind::Luenberger;
    if (!isPlaced || observer.poles.empty()) {
        const Matrix gain = problem.optimal(observer.processNoise, observer.sensorNoise, progress);
        observer.gain = transposed(gain);
        observer.poles = problem.polesWith(sample > 0 ? gain * held : gain);
    }
    design.observerPoles = observer.poles;
    if (isPlaced) {
        observer.gain = transposed(problem.placed(observer.poles));
        observer.processNoise = observer.sensorNoise = {};
    } else {
        observer.poles.clear();
    }
}

/// So that two controllers that act alike are equal.
void forgetUnused(Controller& controller) {
    Loop& loop = controller.loop;
    if (loop.feedback != Loop::Feedback::Placed)
        loop.poles.clear();
    if (loop.feedback != Loop::Feedback::Pid)
        loop.pid = {};
    if (!loop.feedsBackStates())
        std::ranges::fill(controller.gain.values(), 0);
    if (!loop.observes())
        loop.observer = {};
    loop.steering = {};
    loop.unwinding = 0;
    loop.designedSample = loop.sample;
}

/// A PID or a law needs no equilibrium, so they make do with the initial state where there is none,
/// or only one with no slope, as that of an empty tank.
OperatingPoint pointWithoutDesign(Lineariser& lineariser, const Setup& setup) {
    try {
        return lineariser.at(defaultPoint(lineariser, setup)).point;
    } catch (const MathError&) {
        const OperatingPoint start{initialState(setup), zeroPoint(*setup.model).inputs};
        return holdingInputs(lineariser, start).value_or(start);
    }
}

void noteAliases(LoopDesign& design) {
    const Loop& loop = design.controller.loop;
    const auto isAliased = [&](Complex pole) { return pole.imag() * loop.sample > std::numbers::pi; };
    if (std::ranges::any_of(loop.poles, isAliased) || std::ranges::any_of(loop.observer.poles, isAliased))
        design.notices.emplace_back(
            "A pole swings faster than half the sample rate, so the loop gets its alias.");
}

void noteSkippedTurns(LoopDesign& design, const Setup& setup) {
    const Model& model = *setup.model;
    const Loop& loop = design.controller.loop;
    for (const std::string& name : loop.wrapped) {
        const bool isSteered =
            loop.feedsBackStates() || (loop.feedback == Loop::Feedback::Pid && loop.sensors[0] == name);
        if (!isSteered)
            continue;
        const std::size_t state = indexOf(model.states, name).value();
        double target = design.controller.setPoint.states[state];
        if (const auto index = indexOf(loop.references, name)) {
            const Signal& signal = loop.references[*index].value;
            Graph graph = model.graph;
            const std::array expr{referenceExpr(model, graph, signal)};
            target =
                evaluateOnce(graph, expr, setup.parameters, signal.kind == SignalKind::Step ? 1e300 : 0)[0];
        }
        const double start = initialState(setup)[state];
        if (std::abs(target - start) > (1 + 1e-6) * std::numbers::pi)
            design.notices.push_back(
                "The loop turns " + name + " the short way round, to " +
                roundedText(start + std::remainder(target - start, 2 * std::numbers::pi)) + " in place of " +
                roundedText(target) + ". To count whole turns, let no angle wrap (‹wrap› none).");
    }
}

} // namespace

std::pair<Matrix, Matrix> sensorMatrices(const Model& model, const Linearisation& linear,
                                         const std::vector<std::string>& names,
                                         std::span<const std::size_t> actuators) {
    Matrix c(names.size(), model.states.size());
    Matrix d(names.size(), actuators.size());
    for (std::size_t row = 0; row < names.size(); ++row) {
        if (const auto state = indexOf(model.states, names[row])) {
            c(row, *state) = 1;
            continue;
        }
        const std::array output{indexOf(model.outputs, names[row]).value()};
        placeBlock(c, row, 0, selectedRows(linear.c, output));
        placeBlock(d, row, 0, submatrix(linear.d, output, actuators));
    }
    return {c, d};
}

Matrix steeringOf(const Model& model, const Linearisation& linear, const Controller& controller) {
    const std::size_t n = model.states.size();
    const std::size_t count = controller.loop.references.size();
    const auto [c, d] =
        sensorMatrices(model, linear, namesOf(controller.loop.references), controller.actuators);
    Matrix steady(n + count, n + controller.actuators.size());
    placeBlock(steady, 0, 0, linear.a);
    placeBlock(steady, 0, n, selectedColumns(linear.b, controller.actuators));
    for (std::size_t row = 0; row < n; ++row)
        if (const double size = largestMagnitude(steady.row(row)); size > 0)
            for (std::size_t column = 0; column < steady.columns(); ++column)
                steady(row, column) /= size;
    placeBlock(steady, n, 0, c);
    placeBlock(steady, n, n, d);

    Matrix steering(steady.columns(), count);
    for (std::size_t k = 0; k < count; ++k) {
        const Matrix wanted = selectedColumns(Matrix::identity(n + count), std::array{n + k});
        Matrix move = columnMatrix(minimumNormSolution(steady, wanted.values()));
        if (largestMagnitude((steady * move - wanted).values()) > 1e-8)
            move = columnMatrix(minimumNormSolution(c, Matrix::identity(count).row(k)));
        for (const double size = largestMagnitude(move.values()); double& entry : move.values())
            entry = std::abs(entry) < 1e-14 * size ? 0 : entry;
        placeBlock(steering, 0, k, move);
    }
    return steering;
}

LoopDesign designLoop(const Setup& setup, const Controller& wanted, const Progress& progress) {
    const Model& model = *setup.model;
    LoopDesign design{withWords(setup, wanted, {})};
    Controller& controller = design.controller;
    forgetUnused(controller);
    Lineariser lineariser(setup, Engine::Tape);
    OperatingPoint& point = controller.setPoint;
    if (controller.loop.feedsBackStates()) {
        const Linearisation linear = linearisedAtRest(
            lineariser, point.states.empty() ? defaultPoint(lineariser, setup) : point, design.notices);
        point = linear.point;
        const Loop& loop = controller.loop;
        if (linear.tangent && (loop.feedback == Loop::Feedback::Placed ||
                               (loop.observes() && loop.observer.kind == StateObserver::Kind::Luenberger)))
            throw MathError("no gain can place every pole, as " + listInWords(linear.tangent->holders) +
                            " ties some states to others. LQR and a Kalman filter can do without");
        designFeedback(design, model, linear, progress);
        if (controller.loop.observes())
            designObserver(design, model, linear, progress);
    } else if (point.states.empty()) {
        point = pointWithoutDesign(lineariser, setup);
    } else if (!lineariser.restsAt(point) && holdingInputs(lineariser, point)) {
        point = linearisedAtRest(lineariser, point, design.notices).point;
    }
    checkController(controller, model);
    noteAliases(design);
    noteSkippedTurns(design, setup);
    if (controller.loop.feedsBackStates() && variesWithoutActuators(setup, controller.actuators, point))
        design.notices.emplace_back(frozenDesignNotice);
    std::ranges::copy(limitNotices(controller, model), std::back_inserter(design.notices));
    return design;
}

} // namespace oscilla

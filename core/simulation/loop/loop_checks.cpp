#include "core/simulation/loop/loop_checks.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/integrators/probe.h"
#include "core/simulation/loop/loop_equations.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

struct LoopChecker {
    const Controller& controller;
    const Model& model;
    const Place& place;
    const Loop& loop = controller.loop;

    void require(bool holds, const char* field, const std::string& cause,
                 const std::string& advice = {}) const {
        if (!holds)
            throw InputError(place.file.empty() ? Place{field} : place, cause, advice);
    }

    void requireAmong(const std::vector<std::string>& names, const std::vector<std::string>& known,
                      const char* field, const std::string& kind) const {
        for (const std::string& name : names) {
            if (std::ranges::count(known, name) == 0)
                require(false, field, "there is no " + kind + " " + inQuotes(name), suggestName(name, known));
            require(std::ranges::count(names, name) == 1, field, inQuotes(name) + " is named twice");
        }
    }

    void checkNames() const {
        std::vector<std::string> actuators;
        for (const std::size_t input : controller.actuators) {
            require(input < model.inputs.size(), "‹actuators›",
                    "the controller drives an input that the model does not have");
            actuators.push_back(model.inputs[input].name);
        }
        const std::vector<std::string> measurable = measurableNames(model);
        requireAmong(loop.sensors, measurable, "‹sensors›", "state or output");
        requireAmong(loop.integrals, measurable, "‹integral›", "state or output");
        requireAmong(namesOf(loop.references), measurable, "‹reference›", "state or output");
        requireAmong(namesOf(loop.noise),
                     !loop.sensors.empty()                         ? loop.sensors
                     : loop.feedsBackStates() && loop.laws.empty() ? namesOf(model.states)
                                                                   : measurable,
                     "‹noise›", "sensor");
        requireAmong(loop.wrapped, namesOf(model.states), "‹wrap›", "state");
        requireAmong(namesOf(loop.laws), actuators, "‹law›", "actuator");
        requireAmong(namesOf(loop.ranges), actuators, "‹limit›", "actuator");
    }

    bool holdsForce(const std::string& name) const {
        const auto output = indexOf(model.outputs, name);
        const auto isForce = [&](Expr expr) {
            return model.graph[expr].op == Op::Input && model.graph[expr].index >= model.inputs.size();
        };
        return output &&
               std::ranges::any_of(model.graph.reachableFrom({&model.outputs[*output].value, 1}), isForce);
    }

    void checkKind() const {
        for (const auto& names : {loop.sensors, loop.integrals, namesOf(loop.references)})
            for (const std::string& name : names)
                require(!loop.feedsBackStates() || !holdsForce(name), "‹sensors›",
                        "state feedback can't use " + name +
                            ", which holds a contact's or a constraint's force",
                        "A sampled PID or law can.");
        require(loop.feedsBackStates() || loop.integrals.empty(), "‹integral›",
                "integral action goes with state feedback", "A PID has its own, by KI.");
        require(loop.feedback != Loop::Feedback::None ||
                    (!loop.laws.empty() && loop.laws.size() == controller.actuators.size()),
                "‹law›", "without other feedback, each actuator needs a law");
        if (loop.feedback != Loop::Feedback::Pid)
            return;
        require(loop.sensors.size() == 1, "‹sensors›", "a PID takes one sensor");
        require(controller.actuators.size() == 1, "‹actuators›", "a PID drives one actuator");
        const auto [kp, ki, kd, lag] = loop.pid;
        require(allFinite(std::array{kp, ki, kd, lag}) && lag >= 0, "‹pid›",
                "the gains must be finite, and the lag 0 or more");
        for (const auto& reference : loop.references)
            require(reference.name == loop.sensors[0] || !loop.laws.empty(), "‹reference›",
                    "the PID measures " + loop.sensors[0] + ", so it can't make " + reference.name +
                        " follow");
    }

    void checkSignals() const {
        for (const auto& reference : loop.references)
            require(reference.value.kind != SignalKind::Recording, "‹reference›",
                    "a reference can't be a recording",
                    "Name the file in the model's [tables], and follow TABLE(t).");
        for (const InputRate& rate : inputRatesUnder(model.graph, exprsOf(model.states, &State::rate))) {
            const std::string& name = model.inputs[rate.input].name;
            require(std::ranges::count(controller.actuators, rate.input) == 0, "‹actuators›",
                    "a controller can't drive " + name + ", since the equations hold its derivative",
                    "Make " + name + " a state, and its highest derivative the input.");
        }
    }

    void checkComputer() const {
        require(loop.sample == 0 || (loop.sample >= shortestSample && std::isfinite(loop.sample)), "‹sample›",
                "the sample time must be at least " + roundedText(shortestSample) + " s");
        require(loop.delay >= 0, "‹delay›", "a delay can't be negative");
        require(loop.delay == 0 || loop.isSampled(), "‹delay›", "a delay needs a ‹sample›");
        require(loop.delay <= loop.sample * (mostDelayedSamples + 1e-9), "‹delay›",
                "a delay may be up to " + std::to_string(mostDelayedSamples) + " samples, here " +
                    roundedText(loop.sample * mostDelayedSamples) + " s");
        require(loop.noise.empty() || loop.isSampled(), "‹noise›",
                "noise is added to samples, so it needs a ‹sample›");
        for (const auto& [name, sigma] : loop.noise)
            require(sigma >= 0 && std::isfinite(sigma), "‹noise›",
                    "the noise of " + name + " can't be negative");
    }

    void checkLimits() const {
        require(controller.limits.size() == controller.actuators.size() &&
                    std::ranges::all_of(controller.limits, [](double limit) { return limit >= 0; }),
                "‹limit›", "each actuator needs a limit of 0 or more");
        for (const auto& [name, range] : loop.ranges)
            require(range.low < range.high, "‹limit›",
                    "the lower limit of " + name + " must be below the upper");
    }

    void checkDesign() const {
        const auto fits = [](const Matrix& matrix, std::size_t rows, std::size_t columns) {
            return matrix.rows() == rows && matrix.columns() == columns && allFinite(matrix.values());
        };
        const std::size_t n = model.states.size();
        const std::size_t m = controller.actuators.size();
        const std::size_t p = loop.sensors.size();
        require(fits(controller.gain, m, n + loop.integrals.size()), "‹gain›",
                "the gain needs a row for each actuator, with a finite value for each state");
        const StateObserver& observer = loop.observer;
        require(!loop.observes() ||
                    (fits(observer.gain, n, p) && fits(observer.a, n, n) && fits(observer.b, n, m) &&
                     fits(observer.c, p, n) && fits(observer.d, p, m)),
                "‹sensors›", "the observer's matrices don't fit its sensors and the model");
        require(!loop.feedsBackStates() || loop.references.empty() ||
                    fits(loop.steering, n + m, loop.references.size()),
                "‹reference›", "the steering needs a column for each reference");
        require(loop.unwinding >= 0 && std::isfinite(loop.unwinding), "‹integral›",
                "the rate of unwinding must be 0 or more");
    }
};

} // namespace

void checkPoint(const OperatingPoint& point, const Model& model, const Place& place) {
    if (point.states.size() != model.states.size() || point.inputs.size() != model.inputs.size() ||
        !allFinite(point.states) || !allFinite(point.inputs))
        throw InputError(place, "the operating point needs a finite value for each state and input");
}

void checkLoopChoices(const Controller& controller, const Model& model, const Place& place) {
    const LoopChecker checker{controller, model, place};
    checker.checkNames();
    checker.checkKind();
    checker.checkSignals();
    checker.checkComputer();
    checker.checkLimits();
}

void checkController(const Controller& controller, const Model& model, const Place& place) {
    checkPoint(controller.setPoint, model, place);
    checkLoopChoices(controller, model, place);
    LoopChecker{controller, model, place}.checkDesign();
    if (const Loop& loop = controller.loop;
        loop.feedsBackStates() && loop.laws.empty() && loop.references.empty())
        return;
    try {
        Graph scratch = model.graph;
        std::size_t count = model.states.size();
        loopEquations(model, scratch, LoopNumbers(controller),
                      {.variable = [&](const std::string&) { return scratch.state(count++); }});
    } catch (const InputError& error) {
        if (place.line == 0)
            throw;
        throw InputError(place, error.cause(), error.suggestion());
    }
}

bool suits(const Controller& controller, const Model& model) {
    try {
        checkController(controller, model);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace oscilla

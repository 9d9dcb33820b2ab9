#include "core/analysis/control/loop_matrices.h"

#include "core/analysis/control/loop_design.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_equations.h"
#include "core/simulation/loop/loop_values.h"

namespace oscilla {

std::vector<LabelledMatrix> loopMatrices(const Setup& setup) {
    const Model& model = *setup.model;
    const Controller& controller = *setup.controller;
    const Loop& loop = controller.loop;
    const std::vector<std::string> states = namesOf(model.states);
    const std::vector<std::string> inputs = namesAt(model.inputs, controller.actuators);
    const std::vector<std::string> columns = gainColumnNames(loop, model);
    const Linearisation linear = Lineariser(setup, Engine::Tape).at(controller.setPoint);
    const Matrix b = selectedColumns(linear.b, controller.actuators);
    const auto [c, d] = sensorMatrices(model, linear, loop.sensors, controller.actuators);

    std::vector<LabelledMatrix> matrices{{"A", linear.a, states, states}, {"B", b, states, inputs}};
    const auto add = [&](std::initializer_list<LabelledMatrix> more) {
        matrices.insert(matrices.end(), more);
    };
    if (!loop.sensors.empty())
        add({{"C", c, loop.sensors, states}, {"D", d, loop.sensors, inputs}});
    if (loop.isSampled()) {
        const HeldModel held = zeroOrderHold(linear.a, b, loop.sample);
        add({{"T", {{loop.sample}}}, {"Ad", held.a, states, states}, {"Bd", held.late, states, inputs}});
    }
    if (loop.feedback == Loop::Feedback::Pid)
        add({{"Kp", {{loop.pid.kp}}},
             {"Ki", {{loop.pid.ki}}},
             {"Kd", {{loop.pid.kd}}},
             {"Tf", {{loop.pid.lag}}}});
    if (loop.feedback == Loop::Feedback::Lqr)
        add({{"Q", controller.stateWeights, columns, columns},
             {"R", controller.inputWeights, inputs, inputs}});
    if (loop.feedsBackStates())
        add({{"K", controller.gain, inputs, columns}});
    if (loop.observes() && loop.observer.kind == StateObserver::Kind::Kalman)
        add({{"W", loop.observer.processNoise, states, states},
             {"V", loop.observer.sensorNoise, loop.sensors, loop.sensors}});
    if (loop.observes())
        add({{"L", loop.observer.gain, states, loop.sensors}});
    return matrices;
}

} // namespace oscilla

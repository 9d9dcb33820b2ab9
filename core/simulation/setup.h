#pragma once

#include "core/linalg/matrix.h"
#include "core/model/model.h"
#include "core/simulation/lane_spec.h"
#include "core/simulation/loop.h"
#include "core/simulation/start_group.h"

namespace oscilla {

/// A value for every state and every input of a model, disturbances included.
struct OperatingPoint {
    std::vector<double> states;
    std::vector<double> inputs;

    bool operator==(const OperatingPoint&) const = default;
};

/// State feedback, u = clamp(u0 - K (x - x0), ±limit), in place of the signals of the inputs that it drives;
/// or whatever else `loop` makes of it.
struct Controller {
    std::vector<std::size_t> actuators; ///< Indices of inputs, one a row of the gain.
    Matrix gain;
    OperatingPoint setPoint;
    std::vector<double> limits; ///< One an actuator; infinity for none.
    Matrix stateWeights;        ///< Q and R that gave the gain, kept so that the design can go on.
    Matrix inputWeights;
    Loop loop{};

    bool operator==(const Controller&) const = default;
};

class Block;

/// All that decides a run at one moment. A plain value, cheap to copy and safe to hand to another thread.
struct Setup {
    ModelPtr model;
    std::vector<double> parameters;
    std::vector<std::optional<double>> initial; ///< One a state; where empty, the model's expression holds.
    std::vector<Signal> inputs;                 ///< One an input.
    std::optional<Controller> controller;
    std::vector<LaneSpec> lanes; ///< From one to maxLanes; the first leads.
    double dt = 0.01;
    double until = 20;
    bool trueSolution = false;                   ///< Adds that ghost, and a state error to every lane.
    std::optional<OperatingPoint> linearisation; ///< Adds a ghost that runs the linearisation at this point.
    std::vector<std::shared_ptr<const Block>> blocks; ///< Further ones, which an analysis attaches.
    std::vector<StartGroup> starts{};                 ///< Only a Simulation and a trajectory file run these.

    bool operator==(const Setup&) const = default;
};

/// The model as its file sets it up.
Setup defaultSetup(ModelPtr model);

/// The default setup with a preset applied, but for its loop: loadPreset() designs that. Throws InputError at
/// `place` for an unknown name.
Setup presetSetup(ModelPtr model, std::string_view preset, const Place& place = {});

/// The setup for an edited model. What the user changed carries over by name, unless the edit changed it too.
Setup carriedOver(const Setup& setup, ModelPtr edited);

std::vector<double> initialState(const Setup& setup);

/// Named values are parameters, initial states, settings of signals such as "u.frequency" ("u.omega" is
/// the same in rad/s), and the controller's, such as "loop.kp" and "K.x". Both functions throw InputError at
/// `place` for an unknown name; setValue also for a value that is not allowed, and then changes nothing. A
/// structural parameter replaces the model.
double valueOf(const Setup& setup, std::string_view name, const Place& place = {});
void setValue(Setup& setup, std::string_view name, double value, const Place& place = {});
std::vector<std::string> valueNames(const Setup& setup);

/// Checks the signal against the model first.
void setSignal(Setup& setup, std::string_view input, const Signal& signal, const Place& place = {});

/// What the user should know of how the model and its recordings were read.
std::vector<std::string> noticesOf(const Setup& setup);

} // namespace oscilla

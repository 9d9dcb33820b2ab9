#pragma once

#include "core/simulation/setup.h"

#include <cstdint>
#include <variant>

namespace oscilla {

struct StateValue {
    std::size_t state = 0;
    double value = 0;

    bool operator==(const StateValue&) const = default;
};

// The live edits. Any jump in energy that one causes is booked as work.

/// A named value of the setup. An initial value also sets that state now.
struct SetValue {
    std::string name;
    double value = 0;
};
struct SetSignal {
    std::string input;
    Signal signal;
};
/// All lanes go on from the leading lane's state, and their energy errors start again from zero.
struct SetLanes {
    std::vector<LaneSpec> lanes;
};
struct SetStep {
    double dt = 0;
};
/// The time that the charts show at once, and the length of a run that has no recorded end.
struct SetDuration {
    double until = 0;
};
struct SetController {
    std::optional<Controller> controller;
};
struct SetTrueSolution {
    bool shown = false;
};
struct SetLinearisation {
    std::optional<OperatingPoint> point;
};
/// Puts states at values in every lane. At the start of a run these become initial values.
struct SetStates {
    std::vector<StateValue> values;
};
/// Adds to states in every lane: a shove.
struct Shove {
    std::vector<StateValue> changes;
};
/// A hand draws these states toward the targets, until a Pull with no targets lets go.
struct Pull {
    std::vector<StateValue> targets;
};

using Command = std::variant<SetValue, SetSignal, SetLanes, SetStep, SetDuration, SetController,
                             SetTrueSolution, SetLinearisation, SetStates, Shove, Pull>;

/// Applies what the command changes in a setup. Throws InputError, and changes nothing, if it is not allowed.
void applyTo(Setup& setup, const Command& command, const Place& place = {});

/// A few words for the timeline and the Undo menu: "k1 = 2.5".
std::string describe(const Command& command, const Model& model);

/// A command that acts after `tick` steps.
struct Edit {
    std::int64_t tick = 0;
    Command command;
};

/// A whole run: replaying it gives the same bits.
struct Experiment {
    Setup setup;
    std::vector<Edit> edits;         ///< Ordered by tick.
    std::optional<double> end;       ///< Where a recorded run stopped; otherwise it ends at setup.until.
    std::vector<std::string> charts; ///< As "phase:x1:v1"; empty for the default three.

    double endTime() const { return end.value_or(setup.until); }
};

/// The model's own setup and charts, or those of one of its presets.
Experiment defaultExperiment(ModelPtr model);
Experiment presetExperiment(ModelPtr model, std::string_view preset, const Place& place = {});

/// The setup after all edits.
Setup finalSetup(const Experiment& experiment);

} // namespace oscilla

#pragma once

#include "core/linalg/matrix.h"
#include "core/model/signal.h"

#include <complex>
#include <cstdint>

namespace oscilla {

/// A setting of one input, state or output.
template <class Value>
struct ByName {
    std::string name;
    Value value{};

    bool operator==(const ByName&) const = default;
};

struct Pid {
    double kp = 1;
    double ki = 0;
    double kd = 0;
    double lag = 0; ///< Of the derivative's filter, in seconds; 0 for none.

    bool operator==(const Pid&) const = default;
};

/// Either end may be infinite.
struct ActuatorRange {
    double low = 0;
    double high = 0;

    bool operator==(const ActuatorRange&) const = default;
};

/// Estimates the state from the sensors, by a linear model about the set point.
struct StateObserver {
    enum class Kind { Kalman, Luenberger };

    Kind kind = Kind::Kalman;
    std::vector<std::complex<double>> poles;
    Matrix processNoise;
    Matrix sensorNoise;

    // What the design gives. The model is in continuous time, even for a sampled loop.
    Matrix gain;
    Matrix a, b, c, d;

    bool operator==(const StateObserver&) const = default;
};

/// All of a control loop that goes beyond plain state feedback. By default it adds nothing.
struct Loop {
    /// The first three are state feedback, and say where its gain comes from. With None only laws act.
    enum class Feedback { Lqr, Placed, Typed, Pid, None };

    Feedback feedback = Feedback::Lqr;
    std::vector<std::complex<double>> poles;
    Pid pid;
    std::vector<ByName<std::string>> laws;
    std::vector<std::string> integrals; ///< Each adds a column to the gain, for the integral of y - r.
    std::vector<ByName<Signal>> references;
    std::vector<std::string> wrapped; ///< Angles whose errors are taken the short way round.
    std::vector<ByName<ActuatorRange>> ranges;

    std::vector<std::string> sensors;
    StateObserver observer;

    double sample = 0; ///< 0 in continuous time.
    double delay = 0;
    std::vector<ByName<double>> noise; ///< Standard deviations.
    std::uint32_t seed = 1;

    // What the design gives.
    double designedSample = 0; ///< The sample time that the gains were made for.
    Matrix steering;      ///< A column a reference: how the set point's states, then actuators, move with it.
    double unwinding = 0; ///< The rate at which a limit draws the integrals back, in 1/s.

    bool feedsBackStates() const { return feedback <= Feedback::Typed; }
    bool observes() const { return feedsBackStates() && !sensors.empty(); }
    bool isSampled() const { return sample > 0; }
    /// Whether it has states or held values of its own.
    bool remembers() const {
        return isSampled() || observes() || !integrals.empty() ||
               (feedback == Feedback::Pid && (pid.ki != 0 || (pid.kd != 0 && pid.lag > 0)));
    }

    bool operator==(const Loop&) const = default;
};

} // namespace oscilla

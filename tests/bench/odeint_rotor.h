#pragma once

#include <array>
#include <cstdint>

// The rotor, written by hand for Boost.Odeint. Its parameters are known only at run time, as a slider's are.
namespace oscilla::bench {

struct RotorParameters {
    double m1, m2, k1, k2, kCoupling, c, inertia, u1, u2;
};

struct RotorRun {
    std::array<double, 5> state;
    double energyError;
};

/// All are null in a build without Boost.
struct OdeintRotor {
    RotorRun (*rk4)(const RotorParameters&, double dt, std::int64_t steps) = nullptr;
    RotorRun (*dopri5)(const RotorParameters&, double until, double rtol, double atol) = nullptr;
    /// The largest x2 of a run of RK4 without the ledger.
    double (*largestSwing)(const RotorParameters&, double dt, std::int64_t steps) = nullptr;
};

extern const OdeintRotor odeint;

} // namespace oscilla::bench

#pragma once

#include <cstdint>
#include <string>

namespace oscilla {

/// What stands behind the measure `stability` at one point of a sweep.
struct StabilityOutcome {
    enum class Kind : std::uint8_t {
        Unmeasured,
        Poles,
        Floquet,
        // For these three the measure is NaN.
        Undecided,
        NoEquilibrium,
        Lost,
    };

    Kind kind = Kind::Unmeasured;
    bool resonates = false;  ///< The measure is 0, but repeated undamped poles make the motion grow.
    bool restless = false;   ///< The model is nonlinear, and does not stay at the point.
    bool signalHeld = false; ///< A signal that would change A was left at 0.

    bool loopUndecided = false; ///< The measure `closed-stability` is NaN.

    bool operator==(const StabilityOutcome&) const = default;
};

/// The equilibrium that a sweep follows, in words.
struct EquilibriumTrail {
    std::string start;  ///< "x = 1, z = 2", or "the origin". Empty where there was no choice of equilibrium.
    std::string lostAt; ///< "mu = 0.3849", where it first could not be followed further; or empty.
};

} // namespace oscilla

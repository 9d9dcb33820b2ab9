#pragma once

#include "core/analysis/linear/phase/limit_cycles.h"

namespace oscilla {

/// What organises a phase plane, with the signals at rest.
struct PhaseSkeleton {
    struct Rest {
        enum class Shape { Saddle, Node, Focus, Centre, Other };

        PlanePoint point{};
        Shape shape = Shape::Other;
        Stability stability = Stability::Undecided;
        std::string name; ///< "saddle", "stable focus"; "linear centre" where only the linearisation says so.
    };

    std::vector<Rest> equilibria;
    bool isCrowded = false; ///< There are too many equilibria in view to show, so the rest is empty.
    // Both run in the direction of the motion.
    ContourLines intoSaddles;
    ContourLines outOfSaddles;
    std::vector<LimitCycle> cycles;
};

/// All that shows in `view`. Equilibria are also sought in `home`, since their curves may reach the view.
PhaseSkeleton skeletonOf(PhaseField& field, const PlaneBox& view, const PlaneBox& home);

/// The orbits through the setup's single starts and lines of starts, for its duration backward and forward.
ContourLines wholeOrbits(const Setup& setup, PhaseField& field, const PlaneBox& view, const PlaneBox& home);

} // namespace oscilla

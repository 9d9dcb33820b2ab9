#pragma once

#include "core/analysis/linear/phase/orbit_tracer.h"

namespace oscilla {

struct LimitCycle {
    std::vector<PlanePoint> points; ///< Once round, in the direction of the motion.
    double period = 0;
    bool isStable = true;
    PlanePoint turn{}; ///< What each round adds: a whole turn of an angle, or nothing.
};

/// Finds isolated periodic orbits as fixed points of the return to a line. A closed one surrounds a node or a
/// focus, so the lines are rays from `centres`; one that goes round an angle crosses each of its values.
/// `limits` bound each round, and `angles` marks the states in which the equations repeat.
std::vector<LimitCycle> findLimitCycles(OrbitTracer& tracer, PhaseField& field, const OrbitLimits& limits,
                                        std::span<const PlanePoint> centres, std::array<bool, 2> angles);

} // namespace oscilla

#pragma once

#include "core/analysis/branches/families/orbit_curve.h"

namespace oscilla {

/// A better mesh for an orbit, or nothing if its own will do. A good one resolves the orbit and the small
/// motions about it, and has a point wherever the orbit passes a corner of the equations.
/// Throws MathError if that takes too many intervals, or the rates jump where the orbit passes.
std::optional<std::vector<double>> betterMesh(VariedField& field, const Solution& orbit);

/// Whether some small motion dies away too fast for the mesh, so that its multiplier comes out too large.
bool hasUnresolvedDecay(VariedField& field, const Solution& orbit);

} // namespace oscilla

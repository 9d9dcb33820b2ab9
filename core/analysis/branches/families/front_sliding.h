#pragma once

#include "core/analysis/branches/families/orbit_curve.h"

namespace oscilla {

/// A guess this far along the tangent for an orbit with sharp fronts, as a relaxation oscillation has. A
/// straight step could move a front by a part of its width alone. This one moves the mesh with the fronts,
/// which is the same to first order, and holds over many widths. Nothing for an orbit without fronts. A
/// driven orbit's mesh is tied to the drive at its ends.
std::optional<Solution> slidAlongTangent(const Solution& orbit, double length, bool isDriven);

} // namespace oscilla

#pragma once

#include "core/model/rig/rig_terms.h"

// What is wrong with a half-built or an over-constrained rig, said at the part.
namespace oscilla::rig {

/// Something can move, every coordinate moves some mass, and every closure holds something new.
void checkFreedom(const Parts& parts, const Tree& tree, const Terms& terms, const Place& rigPlace,
                  Model& model);

/// The mass matrix of the lowered model can be solved as the rig is drawn.
void checkInertia(const Parts& parts, const Tree& tree, const Model& model);

} // namespace oscilla::rig

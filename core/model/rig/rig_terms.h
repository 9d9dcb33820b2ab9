#pragma once

#include "core/model/rig/rig_tree.h"

namespace oscilla::rig {

/// A force or a torque, with the speed by which it is multiplied to give its power.
struct Load {
    const TomlValue* value = nullptr;
    Scalar speed;
};

/// The mechanics of a rig in the coordinates of a tree.
struct Terms {
    Scalar kinetic, potential, dissipation;
    std::vector<Load> loads;
    std::vector<Reaction> reactions; ///< With the rows that they have from `firstRow` on.
    std::vector<NamedExpr> readings; ///< The lengths and the forces of springs and dampers.
};

/// The tree's coordinates are the model's first states, and their velocities the next.
Terms termsOf(const Parts& parts, const Tree& tree, Model& model, std::size_t firstRow);

} // namespace oscilla::rig

#pragma once

#include "core/model/rig/rig_tree.h"

namespace oscilla::rig {

/// `loads` has the value of each force and torque. A model that is not lowered is drawn for editing: with its
/// arrows at one size, and with a sign for each part that has no shape of its own.
Scene sceneOf(const Parts& parts, const Tree& tree, Model& model,
              const std::map<const TomlValue*, Expr>& loads);

} // namespace oscilla::rig

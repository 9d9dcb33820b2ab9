#pragma once

#include "core/model/model.h"
#include "core/model/scene/scene.h"

namespace oscilla {

/// The scene of Model::network: its parts along y = 0, or a wave of displacements when the masses are many.
Scene networkScene(Model& model);

} // namespace oscilla

#pragma once

#include "core/model/model.h"
#include "core/model/scene/scene.h"

namespace oscilla {

/// A gauge for each state of a small model. Of a larger one, its degrees of freedom, as a wave when many.
Scene defaultScene(Model& model);

} // namespace oscilla

#pragma once

#include "core/model/reading/model_builder.h"
#include "core/model/scene/scene.h"

namespace oscilla {

/// Reads [scene], once the rest of the model is complete. Without the table, a network or a rig is drawn from
/// its parts, and any other model as a point or a row of gauges.
std::shared_ptr<const Scene> readScene(const TomlValue* sceneTable, ModelBuilder& builder,
                                       std::optional<Scene> ofRig = {});

} // namespace oscilla

#pragma once

#include "core/model/reading/model_builder.h"

namespace oscilla {

/// Reads [simulation], [operating_point] and [presets], once the model's names and equations are complete.
void readRunSettings(const TomlValue& root, ModelBuilder& builder);

} // namespace oscilla

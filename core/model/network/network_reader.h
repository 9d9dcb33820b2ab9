#pragma once

#include "core/model/reading/model_builder.h"

namespace oscilla {

/// Reads [network], once parameters and inputs are declared. Adds each mass's displacement and velocity as
/// states with their rates, and sets the model's energy, pairs, configuration and network.
void readNetwork(const TomlValue& networkTable, ModelBuilder& builder);

} // namespace oscilla

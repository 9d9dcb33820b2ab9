#pragma once

#include "core/model/reading/model_builder.h"

namespace oscilla {

/// Adds the states of [matrices], and inputs for the columns of B if the model lists none.
void declareMatrixStates(const TomlValue& table, ModelBuilder& builder);

/// Gives those states their rates, once all names are declared. With M and K the model gets an energy, and
/// with A and C outputs.
void readMatrices(const TomlValue& table, ModelBuilder& builder);

} // namespace oscilla

#pragma once

#include "core/model/reading/model_builder.h"

namespace oscilla {

/// Reads the coordinates of [lagrangian] into the model's pairs, and makes each velocity its coordinate's
/// rate.
void declareCoordinates(const TomlValue& table, ModelBuilder& builder);

/// Reads the energies and forces, and lowers them. The rates of all other states must be declared.
void readLagrangian(const TomlValue& table, ModelBuilder& builder);

} // namespace oscilla

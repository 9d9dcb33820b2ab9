#pragma once

#include "core/model/reading/model_builder.h"

// [constraints], [contacts] and [friction], and a network's stops and friction.
namespace oscilla {

/// Makes the names of their forces known, before any expression is read.
void declareReactions(const TomlValue& root, ModelBuilder& builder);

/// Reads restitutions and levels, once the mechanism is lowered.
void readReactionLaws(const TomlValue& root, ModelBuilder& builder);

} // namespace oscilla

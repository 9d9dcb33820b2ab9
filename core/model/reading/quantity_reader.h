#pragma once

#include "core/model/model_reader.h"
#include "core/model/reading/families.h"

// The tables of a model file that declare names. Each entry is a value, or a table that also describes it.
namespace oscilla {

void readParameters(const TomlValue& table, const StructuralValues& structural, ModelBuilder& builder);

/// Signals are read apart from the inputs, since they may use definitions.
void declareInputs(const TomlValue& table, ModelBuilder& builder);
void readInputSignals(const TomlValue& table, ModelBuilder& builder);
Signal readSignal(const TomlValue& value, ModelBuilder& builder);

void declareDefinitions(const TomlValue& table, ModelBuilder& builder);

/// An entry that names one of the states of a network or of matrices changes that state.
std::vector<Member> declareStates(const TomlValue& table, ModelBuilder& builder);
void readInitialValues(std::span<const Member> members, ModelBuilder& builder);

/// Where neither the table nor the form gives any, every state is an output, or every coordinate of a rig.
void readOutputs(const TomlValue* table, ModelBuilder& builder);

} // namespace oscilla

#pragma once

#include "core/measured/file_samples.h"
#include "core/model/reading/model_builder.h"

// What a model's expressions can call beside the built-in functions.
namespace oscilla {

void declareFunctions(const TomlValue& table, ModelBuilder& builder);
void readLookupTables(const TomlValue& table, ModelBuilder& builder);

/// The samples of a file whose path starts at the model's folder. They are kept in the model's source, and
/// taken from there if it has them. Throws InputError at `place`.
SamplesPtr samplesBesideModel(SampleSource source, ModelSource& model, const Place& place);

} // namespace oscilla

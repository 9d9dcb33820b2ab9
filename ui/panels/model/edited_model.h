#pragma once

#include "core/model/model.h"

#include <variant>

namespace oscilla::ui {

using ModelOrError = std::variant<ModelPtr, InputError>;

/// Reads a new text of the running model. A structural parameter keeps the value that its slider gave it,
/// unless the edit changes that value too. Slow, so for a Job.
ModelOrError readEditedModel(const Model& running, ModelSource edited);

/// The text of the file that a model's source names, or nothing for a bundled model or a missing file.
std::optional<std::string> modelTextOnDisk(const std::string& sourceName);

} // namespace oscilla::ui

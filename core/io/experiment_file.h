#pragma once

#include "core/simulation/command.h"

#include <filesystem>

// A saved experiment: versioned TOML that holds the model's text, the setup and every edit.
namespace oscilla {

constexpr int experimentFormat = 1;
constexpr std::string_view experimentExtension = "oscilla";

std::string experimentText(const Experiment& experiment);

/// Checks every edit. Throws InputError with line, column and cause.
Experiment parseExperiment(std::string_view text, const std::string& fileName);

/// By its extension. Any other file is taken for measurements.
bool namesModelOrExperiment(const std::string& path);

/// presetExperiment(), with the preset's loop designed and closed if it has one. Throws InputError.
Experiment loadPreset(const ModelPtr& model, std::string_view preset, const Place& place = {});

/// A bundled model's id, a model file or an experiment file, as MODEL on the command line.
Experiment loadExperiment(const std::string& idOrPath);

} // namespace oscilla

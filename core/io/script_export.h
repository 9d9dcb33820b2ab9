#pragma once

#include "core/simulation/setup.h"

#include <filesystem>

namespace oscilla {

enum class ScriptLanguage { Python, Matlab };

/// The language of a .py or .m file. Throws InputError for any other extension.
ScriptLanguage scriptLanguageOf(const std::filesystem::path& path);

/// The setup as a stand-alone script, for SciPy or for MATLAB and Octave, with its signals and controller.
/// It solves the equations to tight tolerances, whatever the lanes are, and prints or plots the trajectory.
/// Its caller may change parameters, initial values and times.
/// `fileName` is where it will be saved, which MATLAB wants as the name of the function.
std::string scriptFor(const Setup& setup, ScriptLanguage language,
                      const std::filesystem::path& fileName = "model");

} // namespace oscilla

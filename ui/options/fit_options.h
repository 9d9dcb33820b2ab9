#pragma once

#include "core/io/fit_request.h"
#include "ui/options/arguments.h"

// A fit as the options that `fit` and `plot` share, and back again.
namespace oscilla::ui {

std::vector<Option> fitOptions();

/// Reads the file and poses the fit that the options ask for.
PosedFit poseFitFromOptions(const std::filesystem::path& data, const Arguments& options, const Setup& setup,
                            const Progress& progress = {});

Arguments optionsFor(const TableFormat& overrides, const FitRequest& request);

} // namespace oscilla::ui

#pragma once

#include "core/io/measured/fit_request.h"

#include <map>

// A fit as the options that `fit` and `plot` share, and back again for "copy as command line".
namespace oscilla {

struct FitOption {
    std::string name;
    std::string valueName;
    std::string help;
};

using OptionValues = std::map<std::string, std::vector<std::string>>;

const std::vector<FitOption>& fitOptions();

/// Reads the file and poses the fit that the options ask for. The notes include the table's.
PosedFit poseFitFromOptions(const std::filesystem::path& data, const OptionValues& options,
                            const Setup& setup, const Progress& progress = {});

std::vector<std::string> fitOptionWords(const TableFormat& overrides, const FitRequest& request);

} // namespace oscilla

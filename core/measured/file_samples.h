#pragma once

#include "core/base/progress.h"
#include "core/expr/curve.h"

#include <map>
#include <memory>
#include <span>
#include <string>

namespace oscilla {

/// Which samples of which file, by the names of the reader's settings. With "x" they are a table of "y"
/// against that column, and otherwise a recording of "column" against its time.
using SampleSource = std::map<std::string, std::string>;

/// What a model or a signal takes from a file, in the file's own units. A recording's time is in seconds
/// from its first sample.
struct FileSamples {
    SampleSource source;
    std::shared_ptr<const Curve> curve;
    std::string name{}; ///< Of the column of values.
    std::string unit{};
    std::string xUnit{};
    double begin = 0;                   ///< The time of a recording's first sample, on the file's clock.
    std::vector<std::string> columns{}; ///< All that the file has.
    std::vector<std::string> notes{};   ///< Sentences on what was left out or chosen, or may be wrong.
};

using SamplesPtr = std::shared_ptr<const FileSamples>;

/// The settings that a recording's source may have.
std::span<const std::string> recordingSettings();

/// Throws InputError, whose place is at most the data file's.
SamplesPtr readSamples(const SampleSource& source, const Progress& progress = {});

struct UnitConversion {
    double factor = 1;
    std::string note{}; ///< Empty where the units are the same.
};

/// How the numbers of a column are brought to the `wanted` unit. Where none is wanted, they stay as they are.
UnitConversion conversionOf(const std::string& column, const std::string& unit, const std::string& wanted);

} // namespace oscilla

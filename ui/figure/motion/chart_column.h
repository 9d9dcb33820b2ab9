#pragma once

#include "core/analysis/waveform/run_spectrum.h"
#include "core/simulation/frame.h"
#include "ui/theme/rich_text.h"

// What a chart's spec may name: a recorded column, one of the model's definitions, or an expression of those
// and of parameters, as in "(x1+x2)/2" or, with a name of its own, "centre=(x1+x2)/2".
namespace oscilla::ui {

struct ChartColumn {
    RichText label;
    std::string unit; ///< Of an expression, known only where it is a weighted sum.
};

/// Throws InputError, with a suggestion, for what is none of these.
ChartColumn describeColumn(const Frame& frame, const std::string& spec);

/// Empty if the recording can't give it. An expression takes the parameters from `setup`.
std::vector<double> columnValues(const Recording& recording, const Setup& setup, const std::string& spec,
                                 TimeSpan span);

/// The first value of a recorded column, or NaN.
double openingValue(const Recording& recording, std::string_view column);

/// Reads it from whole rows, where all columns are, recorded or not. Throws like describeColumn().
std::pair<ChartColumn, RowReader> rowReaderOf(const Frame& frame, const std::string& spec);

/// The recorded columns and the definitions that move, for a chooser.
std::vector<std::string> columnChoices(const Frame& frame);

} // namespace oscilla::ui

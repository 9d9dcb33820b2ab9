#pragma once

#include "app/subcommands.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/json.h"

// What `analyze`, `bode`, `lqr` and `control` share.
namespace oscilla::app {

Option pointOption();

/// Warns of each option of a loop that is given and is not among those `read`.
void warnOfLoopOptions(const Arguments& arguments, const std::vector<std::string>& read,
                       const std::string& why);

/// MODEL, linearised where --at says. Warns if that is no equilibrium.
LinearAnalysis analysisFrom(const Arguments& arguments);

/// Indented lines with the cells in columns. The first `leftColumns` are set to the left.
std::string alignedText(const std::vector<std::vector<std::string>>& rows, std::size_t leftColumns = 1);
std::string matrixReport(const LabelledMatrix& matrix);
/// "theta=3.14159, everything else 0".
std::string pointReport(const Model& model, const OperatingPoint& point);

/// A list of [re, im] pairs.
Json complexListJson(std::span<const Complex> values);
/// An object with a value for the name of each state and input.
Json pointJson(const Model& model, const OperatingPoint& point);

} // namespace oscilla::app

#pragma once

#include "core/analysis/fit/fit_problem.h"
#include "core/base/progress.h"

namespace oscilla {

struct FittedValue {
    std::string name; ///< As it was freed, or "offset:x" and "scale:x" for the match of x.
    std::string unit;
    double value = 0;
    double error = 0;     ///< The standard error; infinite when the data leaves the value open.
    bool ofModel = false; ///< A value of the setup, and no offset or scale.
};

struct FitResult {
    FitProblem fitted; ///< The problem with the values that were found.
    std::vector<FittedValue> values;
    std::size_t sampleCount = 0;
    double rms = 0;                    ///< Of all residuals, in the units of the data.
    std::vector<double> matchRms;      ///< One a match.
    std::vector<std::string> warnings; ///< Sentences on what should not be trusted.
    bool isPoor = false;               ///< The model leaves much of the data unexplained.
};

/// Least squares, from a start that may be far off. Several matches are weighted by their own scatter.
/// Throws InputError for a problem that can't be posed, and MathError when the fit fails.
FitResult fitModel(const FitProblem& problem, const Progress& progress = {});

/// An input that drives the model, though neither a recording, a controller nor the fit gives it. A force
/// that the model has by default, and the experiment had not, is the commonest cause of a bad fit.
std::optional<std::size_t> suspectInput(const FitProblem& problem);

/// A value to the digits that its error leaves meaningful, and that error to two: {"12.0031", "0.0042"}.
std::pair<std::string, std::string> valueAndErrorText(const FittedValue& fitted);

} // namespace oscilla

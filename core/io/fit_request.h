#pragma once

#include "core/analysis/fit/fit_problem.h"
#include "core/measured/series/clock.h"

namespace oscilla {

struct MatchRequest {
    std::string expression;
    std::string column; ///< As for findColumn().
    std::string time;   ///< Likewise; when empty, that of the column's own run.
    double offset = 0;
    std::optional<double> scale; ///< By default what turns the model's unit into the column's, or 1.
    bool freeOffset = false;
    bool freeScale = false;

    bool operator==(const MatchRequest&) const = default;
};

/// What to hold against a table, in the user's words. Times are seconds on the recording's clock.
struct FitRequest {
    std::vector<MatchRequest> matches;
    std::optional<double> from;
    std::optional<double> to;
    std::optional<double> start; ///< When the model starts: by default 0 if the samples begin near it, and
                                 ///< otherwise, or after a crop, at the first sample.
    std::size_t run = 0; ///< Of runs that follow one another in the same columns, from 1; 0 is the first.
    std::vector<std::string> free;
    std::string timeUnit;       ///< For a time whose unit is not known.
    std::optional<double> rate; ///< Samples a second, where there is no time.

    bool operator==(const FitRequest&) const = default;
};

/// The time of one match's samples, after the crop.
struct Timing {
    ClockSource clock;
    double from = 0;
    double to = 0;
    double rate = 0; ///< The mean, in samples a second.
    bool even = true;
    std::size_t skippedRows = 0;
};

struct PosedFit {
    FitProblem problem;
    std::vector<std::shared_ptr<const Samples>> uncropped; ///< One a match.
    std::vector<Timing> timings;                           ///< Likewise.
    std::size_t runCount = 1;
    std::vector<std::string> notes;    ///< Sentences on all that was left out, converted or chosen.
    std::vector<std::string> warnings; ///< Sentences on units and times that may be wrong.

    /// The column, unit, rate and span of each different timing.
    std::vector<std::string> timingSentences() const;
};

/// Throws InputError for an unknown column, or one that leaves no samples.
PosedFit poseFit(const MeasuredTable& table, const FitRequest& request, const Setup& setup);

} // namespace oscilla

#pragma once

#include "core/measured/series/clock.h"

namespace oscilla {

struct SeriesRequest {
    std::string column; ///< As for findColumn().
    ClockRequest clock;
    std::size_t run = 0; ///< Of runs that follow one another in the same columns, from 1; 0 is the first.
};

/// One column of a recording against its time. All numbers are finite.
struct TimeSeries {
    std::string name;
    std::string unit;          ///< As written; the values are not converted.
    std::vector<double> times; ///< Ascending seconds on the recording's clock.
    std::vector<double> values;
    ClockSource clock;
    double begin = 0; ///< The first time, or an earlier one whose row has lost its value.
    std::size_t runCount = 1;
    std::size_t skippedRows = 0;       ///< The table's, and those that lack the time or the value.
    std::vector<std::string> notes;    ///< Sentences on all that was left out, converted or chosen.
    std::vector<std::string> warnings; ///< Sentences on what may be wrong.
};

/// Throws InputError for an unknown column, one with no time, or one that leaves fewer than two samples.
TimeSeries timeSeriesOf(const MeasuredTable& table, const SeriesRequest& request);

} // namespace oscilla

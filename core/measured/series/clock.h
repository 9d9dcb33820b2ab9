#pragma once

#include "core/measured/measured_table.h"

namespace oscilla {

/// What the user says of a recording's time. What is left empty is told from the table.
struct ClockRequest {
    std::string column;         ///< As for findColumn().
    std::string unit;           ///< Of that column, whatever its heading says.
    std::optional<double> rate; ///< Samples a second, where rows or frames are counted and not timed.
};

/// Where the times came from, for the user.
struct ClockSource {
    std::string column;   ///< Empty where the rows were counted.
    std::string unit;     ///< As written, or the form of its cells, such as "h:mm:ss".
    bool assumed = false; ///< Nothing gave a unit, so it is seconds.
};

struct Clock {
    ClockSource source;
    std::vector<double> seconds; ///< One a row of the table; NaN where it has none.
    std::optional<double> begin; ///< Where it is known to lie before the first row's time.
    std::vector<std::string> notes;
    std::vector<std::string> warnings;
};

/// The time of each sample in a column. Throws InputError, with the field that mends it, where the table has
/// no time, or one in a unit that is not understood.
Clock clockOf(const MeasuredTable& table, std::size_t column, const ClockRequest& request);

/// Throws InputError for a column that holds text in place of numbers.
void requireNumbers(const MeasuredTable& table, const MeasuredColumn& column);

} // namespace oscilla

#pragma once

#include <optional>
#include <string_view>

namespace oscilla {

/// A time in seconds: since 1970 where it has a date, and otherwise since 0:00.
struct ClockReading {
    double monthFirst = 0;
    double dayFirst = 0;    ///< Differs only for a date such as 3/4/2025, which can be read both ways.
    bool twoFields = false; ///< Such as 12:30, which is read as minutes and seconds.
};

/// Reads 1:02.5, 1:01:02,5 PM or 10:01:02:500, with or without a zone, and a date before it: 2025-03-14,
/// 3/14/2025, 14.03.25, 14-Mar-2025 or Mar 14, 2025.
std::optional<ClockReading> clockReading(std::string_view text);

} // namespace oscilla

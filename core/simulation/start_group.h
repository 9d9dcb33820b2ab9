#pragma once

#include <string>
#include <vector>

namespace oscilla {

/// The values that one state takes in a group of starts.
struct StartRange {
    std::string state;
    double from = 0;
    double to = 0;
    std::size_t count = 1; ///< Of a grid's values.

    bool operator==(const StartRange&) const = default;
};

/// Starts that run beside a setup's own. States that no range names begin as the setup's do.
struct StartGroup {
    enum class Kind {
        Orbit, ///< One point.
        Line,  ///< `count` points from one end of all ranges to the other.
        Blob,  ///< `count` points round the ellipse that fills two ranges.
        Grid,  ///< Every combination of the ranges' values; the last range changes fastest.
        Twins, ///< `count` points from the setup's own, `spread` apart in the first degree of freedom.
    };

    Kind kind = Kind::Orbit;
    std::vector<StartRange> ranges{};
    std::size_t count = 1;
    double spread = 0;

    bool operator==(const StartGroup&) const = default;
};

} // namespace oscilla

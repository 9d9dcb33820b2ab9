#pragma once

namespace oscilla::ui {

/// Maps the places along a slider to round values, and back.
struct SliderScale {
    double min = 0;
    double max = 1;
    double home = 0; ///< The default value, which the slider reaches even when it is not round.
    bool whole = false;

    bool isLogarithmic() const { return min > 0 && max >= 99.999 * min; }
    /// From 0 at `min` to 1 at `max`; values outside the range stay at its ends.
    double fractionOf(double value) const;
    double valueAt(double fraction) const;
    /// The round value that lies `steps` key presses above or below `value`.
    double stepped(double value, int steps) const;
};

} // namespace oscilla::ui

#pragma once

#include "ui/charts/scale.h"

namespace oscilla::ui {

struct Tick {
    double coordinate = 0;
    RichText label;
};

/// An axis's ticks, and its title, which holds the unit and any offset or power of ten taken out of the
/// labels.
struct Ticks {
    std::vector<Tick> major;
    std::vector<double> minor;
    RichText title;
};

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
double roundStep(double rough);

/// Round values in a drawable range, about `most` of them or fewer.
Ticks ticksFor(const Axis& axis, const Range& range, double most);

/// A number as in print, with a true minus and a raised exponent: −1.5×10⁻⁷.
RichText typesetNumber(double value, int digits = 4);

} // namespace oscilla::ui

#pragma once

namespace oscilla {

struct Bracket {
    double before = 0;
    double after = 0;
};

/// Narrows the bracket round the place at which `isPast`, true at its second end only, begins to hold.
template <class Condition>
Bracket bisected(Bracket bracket, int halvings, Condition isPast) {
    for (int halving = 0; halving < halvings; ++halving) {
        const double middle = (bracket.before + bracket.after) / 2;
        (isPast(middle) ? bracket.after : bracket.before) = middle;
    }
    return bracket;
}

} // namespace oscilla

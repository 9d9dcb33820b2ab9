#pragma once

#include "core/linalg/matrix.h"

#include <string>

namespace oscilla {

/// The small motions that constraints, closed contacts and sticking friction leave free at a point.
struct Tangent {
    std::vector<std::size_t> freeStates;
    Matrix basis;                     ///< How all states move with each of those.
    std::vector<std::string> holders; ///< The names of what holds the others.
    std::vector<double>
        pullRates; ///< The poles, with their signs turned, at which a state off the tangent returns.

    bool hasLostRank = false; ///< The constraints have, so the motion has branches and no one tangent.

    /// The state matrix of the free states alone.
    Matrix restricted(const Matrix& a) const;
};

} // namespace oscilla

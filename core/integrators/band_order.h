#pragma once

#include "core/system/system.h"

namespace oscilla {

/// A numbering of the states that gathers the Jacobian's entries near its diagonal.
struct BandOrder {
    std::vector<std::size_t> rank; ///< The new number of each state.
    std::size_t lower = 0;         ///< Diagonals in use below the main one.
    std::size_t upper = 0;
};

/// By reverse Cuthill-McKee. A chain gets a band of a few diagonals whatever its length, and so does a ring.
BandOrder bandOrder(const Structure& structure);

} // namespace oscilla

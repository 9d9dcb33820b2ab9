#pragma once

#include "core/analysis/linear/response/transfer_function.h"

namespace oscilla {

/// k Π(s - zero), over det(s - A).
struct Numerator {
    std::vector<Complex> zeros;
    double logFactor = 0; ///< log |k|; minus infinity when the channel passes nothing.
    bool negative = false;
};

Numerator numeratorOf(Channel channel);

} // namespace oscilla

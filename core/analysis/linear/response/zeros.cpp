#include "core/analysis/linear/response/zeros.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/analysis/linear/poles/rounding.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>

namespace oscilla {
namespace {

/// Holding y = c x at zero fixes the state `pivot` by the others. What is left has the same zeros, one state
/// fewer, and y' / c[pivot] for its output. Elimination keeps the exact zeros that a rotation would smear.
Channel withOutputHeld(const Channel& channel, std::size_t pivot) {
    const std::size_t n = channel.b.size();
    std::vector<std::size_t> others = indexRange(0, n);
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(pivot));
    Channel rest{submatrix(channel.a, others, others), {}, {}, 0};

    std::vector<double> outputRate(n);
    for (std::size_t i = 0; i < n; ++i) {
        const double weight = channel.c[i] / channel.c[pivot];
        rest.d = sumOrZero(rest.d, weight * channel.b[i]);
        for (std::size_t j = 0; weight != 0 && j < n; ++j)
            outputRate[j] = sumOrZero(outputRate[j], weight * channel.a(i, j));
    }
    for (std::size_t j = 0; j < others.size(); ++j) {
        const double weight = channel.c[others[j]] / channel.c[pivot];
        rest.b.push_back(channel.b[others[j]]);
        rest.c.push_back(sumOrZero(outputRate[others[j]], -weight * outputRate[pivot]));
        for (std::size_t i = 0; weight != 0 && i < others.size(); ++i)
            rest.a(i, j) = sumOrZero(rest.a(i, j), -weight * channel.a(others[i], pivot));
    }
    return rest;
}

/// The channel from u' in place of u, which becomes its last state. That leaves the numerator as it is.
Channel withInputIntegrated(const Channel& channel) {
    const std::size_t n = channel.b.size();
    Channel wider{Matrix(n + 1, n + 1),
                  std::vector<double>(n),
                  channel.c,
                  channel.dOfRates.front(),
                  {channel.dOfRates.begin() + 1, channel.dOfRates.end()}};
    placeBlock(wider.a, 0, 0, channel.a);
    placeBlock(wider.a, 0, n, columnMatrix(channel.b));
    wider.b.push_back(1);
    wider.c.push_back(channel.d);
    return wider;
}

} // namespace

Numerator numeratorOf(Channel channel) {
    while (!channel.dOfRates.empty())
        channel = withInputIntegrated(channel);
    Numerator numerator;
    const auto multiplyBy = [&](double factor) {
        numerator.logFactor += std::log(std::abs(factor));
        numerator.negative = numerator.negative != (factor < 0);
    };
    while (channel.d == 0 && largestMagnitude(channel.c) > 0) {
        const auto pivot =
            std::ranges::max_element(channel.c, {}, [](double entry) { return std::abs(entry); });
        multiplyBy(*pivot);
        channel = withOutputHeld(channel, pivot - channel.c.begin());
    }
    multiplyBy(channel.d);
    if (channel.d == 0)
        return numerator;

    // The input -c x / d now holds the output at zero, and the zeros are the poles of that motion.
    for (std::size_t i = 0; i < channel.b.size(); ++i)
        for (std::size_t j = 0; j < channel.c.size(); ++j)
            channel.a(i, j) = sumOrZero(channel.a(i, j), -channel.b[i] * channel.c[j] / channel.d);
    numerator.zeros = polesOf(channel.a);
    return numerator;
}

} // namespace oscilla

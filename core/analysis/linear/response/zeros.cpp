#include "core/analysis/linear/response/zeros.h"

#include "core/analysis/linear/poles/poles.h"
#include "core/analysis/linear/poles/rounding.h"
#include "core/base/lists.h"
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

/// The states that the input reaches, by the number of integrations on the way.
std::vector<std::vector<std::size_t>> statesByDistance(const Channel& channel) {
    std::vector<std::vector<std::size_t>> rings;
    std::vector<std::size_t> open = indexRange(0, channel.b.size());
    for (;;) {
        std::vector<std::size_t> ring;
        std::erase_if(open, [&](std::size_t i) {
            const auto drives = [&](std::size_t j) { return channel.a(i, j) != 0; };
            const bool isNext = rings.empty() ? channel.b[i] != 0 : std::ranges::any_of(rings.back(), drives);
            if (isNext)
                ring.push_back(i);
            return isNext;
        });
        if (ring.empty())
            return rings;
        rings.push_back(std::move(ring));
    }
}

/// Takes out the states that the input does not reach, whose poles are zeros. Returns the output's largest
/// term among those nearest to the input.
std::optional<std::size_t> nearestPivot(Channel& channel, std::vector<Complex>& zeros) {
    std::vector<std::size_t> reached;
    std::optional<std::size_t> pivot;
    for (const std::vector<std::size_t>& ring : statesByDistance(channel)) {
        const auto largest =
            std::ranges::max_element(ring, {}, [&](std::size_t i) { return std::abs(channel.c[i]); });
        if (!pivot && channel.c[*largest] != 0)
            pivot = reached.size() + static_cast<std::size_t>(largest - ring.begin());
        reached.insert(reached.end(), ring.begin(), ring.end());
    }
    std::vector<std::size_t> others = indexRange(0, channel.b.size());
    std::erase_if(others, [&](std::size_t i) { return std::ranges::count(reached, i) > 0; });
    std::ranges::copy(polesOf(submatrix(channel.a, others, others)), std::back_inserter(zeros));
    channel = {submatrix(channel.a, reached, reached),
               listOf(reached, [&](std::size_t i) { return channel.b[i]; }),
               listOf(reached, [&](std::size_t i) { return channel.c[i]; })};
    return pivot;
}

std::optional<std::size_t> largestPivot(const Channel& channel) {
    const auto largest =
        std::ranges::max_element(channel.c, {}, [](double entry) { return std::abs(entry); });
    return largestMagnitude(channel.c) > 0 ? std::optional<std::size_t>(largest - channel.c.begin())
                                           : std::nullopt;
}

} // namespace

// The largest pivot is the safest. But along a lightly damped chain it leaves the terms that lead to the
// input ever smaller, by damping over stiffness at each mass. Before those vanish, it starts again by the
// nearest.
Numerator numeratorOf(Channel channel) {
    while (!channel.dOfRates.empty())
        channel = withInputIntegrated(channel);
    const Channel whole = channel;
    Numerator numerator;
    const auto multiplyBy = [&](double factor) {
        numerator.logFactor += std::log(std::abs(factor));
        numerator.negative = numerator.negative != (factor < 0);
    };
    for (bool takesNearest = false; channel.d == 0;) {
        const double vanishing = 1e-60 * largestMagnitude(channel.c);
        if (!takesNearest &&
            std::ranges::any_of(channel.c, [&](double c) { return c != 0 && std::abs(c) < vanishing; })) {
            takesNearest = true;
            channel = whole;
            numerator = {};
        }
        const auto pivot = takesNearest ? nearestPivot(channel, numerator.zeros) : largestPivot(channel);
        if (!pivot)
            break;
        multiplyBy(channel.c[*pivot]);
        channel = withOutputHeld(channel, *pivot);
    }
    multiplyBy(channel.d);
    if (channel.d == 0) {
        numerator.zeros.clear();
        return numerator;
    }

    // The input -c x / d now holds the output at zero, and the zeros are the poles of that motion.
    for (std::size_t i = 0; i < channel.b.size(); ++i)
        for (std::size_t j = 0; j < channel.c.size(); ++j)
            channel.a(i, j) = sumOrZero(channel.a(i, j), -channel.b[i] * channel.c[j] / channel.d);
    std::ranges::copy(polesOf(channel.a), std::back_inserter(numerator.zeros));
    sortByRealPart(numerator.zeros);
    return numerator;
}

} // namespace oscilla

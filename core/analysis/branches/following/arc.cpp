#include "core/analysis/branches/following/arc.h"

#include "core/analysis/branches/families/orbit_curve.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {

constexpr double mostTurnOfCubic = 0.3;

Arc::Arc(SolutionFamily& family, const Solution& from, const Solution& to)
    : family_(family), from_(from), to_(family.onMeshOf(from, to)) {
    length_ = family.length(from_, differenceOf(to_.unknowns, from_.unknowns));
    turn_ = family.length(from_, differenceOf(to_.tangent, from_.tangent));
    for (Solution* end : {&from_, &to_}) {
        const double factor = length_ / family.length(from_, end->tangent);
        for (double& entry : end->tangent)
            entry *= factor;
    }
    if (!family.hasOrbits() || family.field().isDriven())
        return;
    // What is left of a free orbit's drift in phase goes on at an even rate, or the cubic would lose an
    // order.
    const std::vector<double> slopes = slopesAtNodes(from_);
    std::vector<double> rest = differenceOf(to_.unknowns, from_.unknowns);
    for (std::size_t i = 0; i < rest.size(); ++i)
        rest[i] -= (from_.tangent[i] + to_.tangent[i]) / 2;
    const double drift = family.product(from_, rest, slopes) / family.product(from_, slopes, slopes);
    for (Solution* end : {&from_, &to_})
        if (std::isfinite(drift) && turn_ <= mostTurnOfCubic)
            std::ranges::transform(end->tangent, slopesAtNodes(*end), end->tangent.begin(),
                                   [&](double entry, double slope) { return entry + drift * slope; });
}

Solution Arc::guessAt(double s) const {
    const double distance = s * (to_.distance - from_.distance);
    Solution guess = from_.advanced(0);
    if (family_.hasOrbits() && turn_ > mostTurnOfCubic) {
        family_.normaliseTangent(guess);
        return family_.guessAhead(guess, distance);
    }
    guess.distance += distance;
    for (std::size_t i = 0; i < guess.unknowns.size(); ++i) {
        const double chord = to_.unknowns[i] - from_.unknowns[i];
        const double square = 3 * chord - 2 * from_.tangent[i] - to_.tangent[i];
        const double cube = from_.tangent[i] + to_.tangent[i] - 2 * chord;
        guess.unknowns[i] += s * (from_.tangent[i] + s * (square + s * cube));
        guess.tangent[i] += s * (2 * square + 3 * s * cube);
    }
    family_.normaliseTangent(guess);
    return guess;
}

std::optional<Solution> Arc::interpolatedAt(double share) const {
    Solution guess = guessAt(share);
    return family_.complete(guess) ? std::optional(std::move(guess)) : std::nullopt;
}

ModeCount::ModeCount(const SolutionFamily& family, const Solution& solution) {
    for (const Complex exponent : solution.exponents) {
        if (exponent.real() <= family.margin())
            break;
        ++growing;
        steadily += exponent.imag() == 0;
        alternating += family.hasOrbits() && std::abs(exponent.imag()) == std::numbers::pi;
    }
}

} // namespace oscilla

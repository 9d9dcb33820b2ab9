#include "core/analysis/branches/following/near_misses.h"

#include "core/analysis/branches/following/arc.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

/// Smooth measures of how far the exponents are from each way of crossing.
using Clearances = std::array<double, 4>;

/// A pair that meets on the axis and parts across it has a smooth product, though neither is smooth.
double productOfTwoLeast(std::vector<double> sizes) {
    std::ranges::sort(sizes);
    return sizes.empty() ? HUGE_VAL : sizes.size() == 1 ? sizes[0] : sizes[0] * sizes[1];
}

Clearances clearancesOf(const SolutionFamily& family, const Solution& solution) {
    std::vector<double> fromOne, fromMinusOne, neutral;
    double fromAxis = HUGE_VAL;
    for (const Complex exponent : solution.exponents) {
        if (family.hasOrbits()) {
            fromOne.push_back(std::fmin(2, std::abs(std::sinh(exponent / 2.0))));
            fromMinusOne.push_back(std::fmin(2, std::abs(std::cosh(exponent / 2.0))));
        } else if (exponent != Complex()) {
            fromOne.push_back(std::abs(exponent));
        }
        if (exponent.imag() > 0 && std::abs(exponent.real()) > family.margin())
            fromAxis = std::min(fromAxis, std::abs(exponent.real()));
        else if (exponent.imag() > 0)
            neutral.push_back(exponent.imag());
    }
    std::ranges::sort(neutral);
    double fromEachOther = HUGE_VAL;
    for (std::size_t k = 1; k < neutral.size(); ++k)
        fromEachOther = std::min(fromEachOther, std::pow(neutral[k] - neutral[k - 1], 2));
    return {productOfTwoLeast(fromOne), productOfTwoLeast(fromMinusOne), fromAxis, fromEachOther};
}

struct Reading {
    double place = 0; ///< Along the branch, from the middle one of three solutions.
    double clearance = 0;
};

/// Where the parabola through three readings is least, if the middle one is lowest and the parabola goes far
/// lower.
std::optional<double> promisingPlace(const std::array<Reading, 3>& readings) {
    const auto [a, b, c] = readings;
    if (!(b.clearance < a.clearance && b.clearance <= c.clearance &&
          std::isfinite(a.clearance + c.clearance)))
        return std::nullopt;
    const double falling = (b.clearance - a.clearance) / (b.place - a.place);
    const double bend = ((c.clearance - b.clearance) / (c.place - b.place) - falling) / (c.place - a.place);
    const double place = (a.place + b.place) / 2 - falling / (2 * bend);
    const double least = b.clearance - bend * std::pow(place - b.place, 2);
    if (least < 0.5 * b.clearance)
        return place;
    // The parabola is no better than a small share of its own rise.
    if (least < 0.02 * std::min(a.clearance, c.clearance))
        return b.place + 0.1 * ((b.place - a.place > c.place - b.place ? a.place : c.place) - b.place);
    return std::nullopt;
}

/// A solution of other stability near the middle one of three, and whether it comes after that.
std::optional<std::pair<Solution, bool>> searchDip(SolutionFamily& family, std::span<const Solution> three,
                                                   std::span<const Clearances> clearances, std::size_t way) {
    if (clearances[1][way] >= clearances[0][way] || clearances[1][way] > clearances[2][way])
        return std::nullopt;
    const Arc before(family, three[0], three[1]);
    const Arc after(family, three[1], three[2]);
    std::array<Reading, 3> readings{{{-before.length(), clearances[0][way]},
                                     {0, clearances[1][way]},
                                     {after.length(), clearances[2][way]}}};
    for (int probe = 0; probe < 16; ++probe) {
        const auto place = promisingPlace(readings);
        auto found = !place ? std::nullopt
                            : family.corrected(*place < 0 ? before.guessAt(1 + *place / before.length())
                                                          : after.guessAt(*place / after.length()));
        if (!found)
            break;
        if (ModeCount(family, *found).growing != ModeCount(family, three[1]).growing)
            return std::pair(std::move(*found), *place > 0);
        Reading reading{*place, clearancesOf(family, *found)[way]};
        if (reading.clearance < readings[1].clearance)
            std::swap(reading, readings[1]);
        readings[reading.place < readings[1].place ? 0 : 2] = reading;
    }
    return std::nullopt;
}

} // namespace

void insertNearMisses(SolutionFamily& family, std::vector<Solution>& solutions) {
    std::vector<Clearances> clearances;
    for (const Solution& solution : solutions)
        clearances.push_back(clearancesOf(family, solution));
    const auto isPlain = [&](const Solution& a, const Solution& b) {
        return ModeCount(family, a).growing == ModeCount(family, b).growing && !turnsBetween(a, b) &&
               !b.isPastCorner;
    };
    for (std::size_t k = solutions.size(); k >= 3; --k) {
        const auto three = std::span(solutions).subspan(k - 3, 3);
        for (std::size_t way = 0;
             way < Clearances().size() && isPlain(three[0], three[1]) && isPlain(three[1], three[2]); ++way) {
            if (auto found = searchDip(family, three, std::span(clearances).subspan(k - 3, 3), way)) {
                const auto at = static_cast<std::ptrdiff_t>(found->second ? k - 1 : k - 2);
                clearances.insert(clearances.begin() + at, clearancesOf(family, found->first));
                solutions.insert(solutions.begin() + at, std::move(found->first));
                break;
            }
        }
    }
}

} // namespace oscilla

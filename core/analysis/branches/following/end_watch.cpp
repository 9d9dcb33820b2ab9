#include "core/analysis/branches/following/end_watch.h"

#include "core/analysis/branches/families/orbit_curve.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

double slowestSpeed(VariedField& field, const Solution& orbit) {
    double least = HUGE_VAL;
    for (std::size_t node = 0; node < nodeCountOf(orbit); ++node) {
        std::vector<double> rates = field.rates(0, pointAtNode(orbit, node));
        std::ranges::transform(rates, orbit.scales, rates.begin(), std::divides());
        least = std::min(least, lengthOf(rates));
    }
    return least;
}

} // namespace

std::optional<BranchEnd> EndWatch::look(std::span<const Solution> solutions, double step) {
    const Solution& last = solutions.back();
    const auto ending = [&](BranchEnd::Kind kind) { return BranchEnd{kind, last.value()}; };
    if (passesStart(solutions[solutions.size() - 2], last, step))
        return ending(BranchEnd::Kind::Closed);
    if (!mayKeepValue_ && solutions.size() == 16 && &stalledSince(solutions, 1e-10) == &solutions.front())
        return BranchEnd{BranchEnd::Kind::Vertical, start_.value};
    const Solution& stalled = stalledSince(solutions, 1e-5);
    const Solution& atRounding = stalledSince(solutions, 1e-8); // As when a state grows like a logarithm.
    for (std::size_t i = 0; i < last.scales.size() && !mayKeepValue_ && &atRounding != &solutions.front();
         ++i)
        if (last.scales[i] > 30 * stalled.scales[i] ||
            (!family_.hasOrbits() && last.scales[i] > 1.3 * atRounding.scales[i]))
            return ending(BranchEnd::Kind::Runaway);
    if (const auto value = family_.hasOrbits() && !family_.field().isDriven()
                               ? valueOfEndlessPeriod(solutions)
                               : std::nullopt)
        return BranchEnd{BranchEnd::Kind::Homoclinic, *value};
    return family_.hasOrbits() ? lookAtShrinking(solutions, step) : std::nullopt;
}

// Orbits are compared by their extremes and their period, since their phase drifts.
bool EndWatch::passesStart(const Solution& a, const Solution& b, double step) {
    double chord = 0;
    double along = 0;
    double away = 0;
    const auto add = [&](double from, double to, double start, double scale) {
        chord += std::pow((to - from) / scale, 2);
        along += (to - from) * (start - from) / (scale * scale);
        away += std::pow((start - from) / scale, 2);
    };
    add(a.value(), b.value(), start_.value, family_.valueScale(start_.value));
    if (family_.hasOrbits())
        add(a.point.period, b.point.period, start_.period, start_.period);
    for (std::size_t i = 0; i < a.scales.size(); ++i)
        if (a.turns.empty() || a.turns[i] == 0)
            for (const auto side : {&BranchPoint::low, &BranchPoint::high})
                add((a.point.*side)[i], (b.point.*side)[i], (start_.*side)[i], 4 * a.scales[i]);
    const double share = chord > 0 ? std::clamp(along / chord, 0.0, 1.0) : 0;
    const double miss = std::sqrt(std::max(0.0, away - 2 * share * along + share * share * chord));
    const double bulge = 0.04 * step; // The most by which the branch leaves its chord.
    farthest_ = std::max(farthest_, std::sqrt(away));
    return miss < bulge && farthest_ > 30 * bulge && share < 1;
}

const Solution& EndWatch::stalledSince(std::span<const Solution> solutions, double share) const {
    const double value = solutions.back().value();
    std::size_t first = solutions.size() - 1;
    while (first > 0 && std::abs(solutions[first - 1].value() - value) <= share * family_.valueScale(value))
        --first;
    return solutions[first];
}

// The period grows while the value and the shape stay as they are. At a saddle the value settles like
// exp(-T), and at a saddle-node like 1/T².
std::optional<double> EndWatch::valueOfEndlessPeriod(std::span<const Solution> solutions) const {
    const Solution& last = solutions.back();
    const auto earlierBy = [&](double ratio, double share) -> const Solution* {
        const Solution& stalled = stalledSince(solutions, share);
        const Solution* earlier = &last;
        while (earlier != &stalled && ratio * earlier->point.period > last.point.period)
            --earlier;
        for (std::size_t i = 0; i < last.scales.size(); ++i)
            if (last.turns[i] == 0 && std::abs(last.point.high[i] - earlier->point.high[i]) +
                                              std::abs(last.point.low[i] - earlier->point.low[i]) >
                                          0.01 * (last.point.high[i] - last.point.low[i]))
                return nullptr;
        // A canard's period grows so too, but its slowest place gets no slower.
        const bool slows = ratio * earlier->point.period <= last.point.period &&
                           3 * slowestSpeed(family_.field(), last) < slowestSpeed(family_.field(), stalled);
        return slows ? earlier : nullptr;
    };
    if (earlierBy(1.3, 1e-6))
        return last.value();
    if (const Solution* earlier = earlierBy(2, 1e-4))
        return last.value() + (last.value() - earlier->value()) /
                                  (std::pow(last.point.period / earlier->point.period, 2) - 1);
    return std::nullopt;
}

std::optional<BranchEnd> EndWatch::lookAtShrinking(std::span<const Solution> solutions, double step) {
    const Solution& last = solutions.back();
    if (family_.field().isDriven() && std::fmod(durationOf(last), 2) != 0)
        return std::nullopt;
    const double before = std::exchange(gap_, gapBetweenHalves(last));
    widestGap_ = std::max(widestGap_, gap_);
    wayLeft_ = gap_ < before && before > 1e-9 ? step * gap_ / (before - gap_) : HUGE_VAL;
    if (wayLeft_ > 1e-3 || gap_ > 0.2 * widestGap_)
        return std::nullopt;
    // The value differs from its limit by a multiple of the gap's square.
    const double change = last.value() - solutions[solutions.size() - 2].value();
    double swing = 0;
    for (std::size_t i = 0; i < last.scales.size(); ++i)
        swing = std::max(swing, (last.point.high[i] - last.point.low[i]) / last.scales[i]);
    return BranchEnd{swing < 3 * gap_ && !family_.field().isDriven() ? BranchEnd::Kind::Hopf
                                                                     : BranchEnd::Kind::Halving,
                     last.value() + change * gap_ * gap_ / (before * before - gap_ * gap_)};
}

} // namespace oscilla

#include "core/analysis/fit/basin_search.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace oscilla {
namespace {

constexpr double searchTolerance = 1e-7;

/// A frequency goes as the root of a stiffness or a mass, so a factor of 25 mends one that is five times off.
std::vector<Descent> scatteredStarts(const Misfit& misfit, unsigned pass) {
    const std::vector<Unknown>& unknowns = misfit.unknowns();
    const Coordinates sliders = misfit.initialCoordinates();
    Coordinates informed = informedStart(misfit.problem(), misfit.shapes(), unknowns);
    for (std::size_t i = 0; i < unknowns.size(); ++i)
        if (unknowns[i].kind == Unknown::Kind::InitialState && !unknowns[i].positive &&
            informed[i] == sliders[i] && std::abs(informed[i]) > 5)
            informed[i] = 0; // The slider's value dwarfs the motion in the data.
    std::vector<Descent> starts{{informed}, {sliders}};
    const auto multiply = [&](Coordinates& z, std::size_t i, double factor) {
        const double value = unknowns[i].initial != 0 ? unknowns[i].initial : 50 * unknowns[i].size;
        if (unknowns[i].kind == Unknown::Kind::Parameter)
            z[i] = unknowns[i].coordinateOf(factor * value);
    };
    for (const double factor : {25.0, 1 / 25.0, 5.0, 1 / 5.0, -1.0}) {
        Coordinates together = informed;
        for (std::size_t i = 0; i < unknowns.size(); ++i) {
            if (factor < 0 && (unknowns[i].positive || unknowns[i].likelyPositive))
                continue;
            multiply(together, i, factor);
            starts.push_back({informed});
            multiply(starts.back().z, i, factor);
        }
        starts.push_back({together});
    }
    std::mt19937 random(pass);
    for (unsigned count = 0; count < 6 + 6 * pass; ++count) {
        starts.push_back({informed});
        for (std::size_t i = 0; i < unknowns.size(); ++i) {
            const double draw = 2 * static_cast<double>(random()) / std::mt19937::max() - 1;
            multiply(starts.back().z, i, std::pow(pass == 0 ? 30 : 300, draw));
            if (pass > 0 && unknowns[i].kind == Unknown::Kind::InitialState)
                starts.back().z[i] += draw;
        }
    }
    std::vector<Descent> distinct;
    for (const Descent& start : starts)
        if (std::ranges::find(distinct, start.z, &Descent::z) == distinct.end())
            distinct.push_back(start);
    return distinct;
}

/// Keeps the best few that lie in different valleys, which their sums tell apart.
void keepBest(std::vector<Descent>& candidates, std::size_t count) {
    std::erase_if(candidates, [](const Descent& candidate) { return std::isinf(candidate.sum); });
    std::ranges::stable_sort(candidates, {}, &Descent::sum);
    std::vector<Descent> kept;
    for (const Descent& candidate : candidates)
        if (kept.empty() || (kept.size() < count && candidate.sum > 1.01 * kept.back().sum + 1e-9 &&
                             candidate.sum < 100 * kept.front().sum + 1e-3))
            kept.push_back(candidate);
    candidates = std::move(kept);
}

/// Evenly spaced samples are fitted just as well by a motion that swings once more between any two. Points
/// at uneven places on the lines that join them rule such aliases out.
std::vector<Selection> withPointsBetween(const std::vector<Selection>& selections, double period) {
    std::vector<Selection> filled;
    for (const auto& [times, values, scatter] : selections) {
        Selection& selection = filled.emplace_back(Selection{{}, {}, scatter});
        for (std::size_t i = 0; i < times.size(); ++i) {
            if (const double gap = i > 0 ? times[i] - times[i - 1] : 0;
                gap > period / 50 && gap < period / 3) {
                const double share = 0.25 + 0.5 * std::fmod(static_cast<double>(i) * std::numbers::phi, 1);
                selection.times.push_back(times[i - 1] + share * gap);
                selection.values.push_back(std::lerp(values[i - 1], values[i], share));
            }
            selection.times.push_back(times[i]);
            selection.values.push_back(values[i]);
        }
    }
    return filled;
}

std::vector<Descent> climbLadder(Misfit& misfit, std::vector<Descent> candidates, double firstStretch,
                                 const Progress& progress) {
    const std::vector<Match>& matches = misfit.problem().matches;
    const std::size_t fewestSamples = 3 * misfit.unknowns().size() + 3;
    std::vector<Selection> selections(matches.size());
    std::vector<std::size_t> reached(matches.size());
    double stretch = firstStretch;
    for (std::size_t rung = 0; !candidates.empty(); ++rung, stretch *= rung < 4 ? 2 : 4) {
        bool whole = true;
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const Samples& samples = *matches[i].samples;
            const auto within = std::ranges::upper_bound(samples.times, misfit.onset() + stretch);
            const std::size_t end = std::min(
                samples.times.size(), std::max<std::size_t>(within - samples.times.begin(), fewestSamples));
            selections[i].add(samples, reached[i], end, rung < 2 ? 100 : 400);
            selections[i].scatter = misfit.shapes()[i].spread;
            reached[i] = end;
            whole = whole && end == samples.times.size();
        }
        misfit.select(rung < 2 ? withPointsBetween(selections, misfit.period()) : selections,
                      searchTolerance);
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            // The first rung, with all the starts, is about half of the work.
            const double within = static_cast<double>(i) / static_cast<double>(candidates.size());
            progress.update(1 - std::pow(0.5, static_cast<double>(rung) + within));
            candidates[i] =
                misfit.descend(candidates[i].z, {.iterations = 25, .tolerance = 1e-3, .tether = 2e-3});
        }
        keepBest(candidates, rung == 0 ? 8 : rung < 3 ? 4 : 2);
        if (rung == 1 && !candidates.empty()) // The last rung on which an alias shows.
            std::erase_if(candidates, [limit = 2 * candidates.front().sum + 0.05](const Descent& candidate) {
                return candidate.sum > limit;
            });
        if (whole)
            break;
    }
    return candidates;
}

} // namespace

std::optional<Descent> findBasin(Misfit& misfit, const Progress& progress) {
    constexpr double firstStretches[]{0.75, 2, 0.35}; // In periods.
    constexpr double goodFit = 1e-3;                  // The share of the variance that is left.
    std::optional<Descent> best;
    for (unsigned pass = 0; pass < std::size(firstStretches) && !(best && best->sum < goodFit); ++pass) {
        std::vector<Descent> found =
            climbLadder(misfit, scatteredStarts(misfit, pass), firstStretches[pass] * misfit.period(),
                        progress.part(pass / 3.0, (pass + 1) / 3.0));
        // The user may have brought the sliders closer by hand than the first swing alone can tell.
        misfit.select(misfit.evenSelections(3000), searchTolerance);
        if (pass == 0 && misfit.sum(misfit.initialCoordinates()) < (found.empty() ? INFINITY : 1))
            found.push_back(misfit.descend(misfit.initialCoordinates(), {.tether = 2e-3}));
        for (Descent& candidate : found) {
            candidate.sum = misfit.sum(candidate.z);
            if (candidate.sum < (best ? 0.999 * best->sum : INFINITY)) // An alias would only tie.
                best = candidate;
        }
    }
    return best;
}

} // namespace oscilla

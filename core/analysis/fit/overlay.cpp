#include "core/analysis/fit/overlay.h"

#include "core/analysis/fit/predictor.h"
#include "core/base/number_text.h"

#include <algorithm>

namespace oscilla {
namespace {

constexpr std::size_t shownSamples = 3000;
constexpr int curveSteps = 1500;

/// An even grid and the samples' own times, so that the curve is smooth and every residual is exact.
std::vector<double> curveTimes(const Samples& shown, double start) {
    std::vector<double> grid;
    for (int step = 0; step < curveSteps; ++step)
        grid.push_back(start + (shown.times.back() - start) * step / curveSteps);
    std::vector<double> times;
    std::ranges::merge(grid, shown.times, std::back_inserter(times));
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

} // namespace

Samples outlineOf(const Samples& samples, std::size_t most) {
    const std::size_t count = samples.times.size();
    if (count <= most)
        return samples;
    Samples outline{samples.name, samples.unit};
    const std::size_t stretches = most / 2;
    for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
        const double* values = samples.values.data();
        const auto [least, greatest] = std::minmax_element(values + count * stretch / stretches,
                                                           values + count * (stretch + 1) / stretches);
        for (const double* value : {std::min(least, greatest), std::max(least, greatest)}) {
            outline.times.push_back(samples.times[value - values]);
            outline.values.push_back(*value);
        }
    }
    return outline;
}

Overlay overlayOf(const FitProblem& problem, const Progress& progress) {
    Overlay overlay;
    for (const Match& match : problem.matches) {
        Samples shown = outlineOf(*match.samples, shownSamples);
        Samples curve{match.expression, unitOfExpression(*problem.setup.model, match.expression),
                      curveTimes(shown, problem.start)};
        overlay.matches.push_back({std::move(shown), {}, std::move(curve)});
    }
    Predictor::Times times;
    for (const MatchOverlay& match : overlay.matches)
        times.emplace_back(match.curve.times);
    Predictor predictor(problem, progress);
    predictor.suitMethodTo(problem.setup, times.front()[times.front().size() / 10]);
    if (const auto failure = predictor.predict(problem.setup, times, {}))
        overlay.failure = "The model stops at t = " + roundedText(problem.start + failure->time) + ": " +
                          failure->cause + '.';

    for (std::size_t i = 0; i < overlay.matches.size(); ++i) {
        auto& [shown, residuals, curve] = overlay.matches[i];
        for (const double value : predictor.values(i))
            curve.values.push_back(problem.matches[i].scale * value + problem.matches[i].offset);
        curve.times.resize(curve.values.size());
        for (std::size_t row = 0; row < shown.times.size(); ++row)
            if (const auto at = std::ranges::lower_bound(curve.times, shown.times[row]);
                at != curve.times.end())
                residuals.push_back(shown.values[row] - curve.values[at - curve.times.begin()]);
    }
    return overlay;
}

} // namespace oscilla

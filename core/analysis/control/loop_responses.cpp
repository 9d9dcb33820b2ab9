#include "core/analysis/control/loop_responses.h"

#include "core/analysis/control/loop_design.h"
#include "core/base/lists.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/lu.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/loop/loop_checks.h"
#include "core/simulation/loop/loop_equations.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oscilla {
namespace {

/// Integral action makes it 0 but for rounding, which would pass for a tiny final value.
double settledValue(const Channel& channel, double sample) {
    std::vector<double> state = channel.b;
    Lu((sample > 0 ? 1 : 0) * Matrix::identity(state.size()) - channel.a).solve(state);
    const double value = std::inner_product(state.begin(), state.end(), channel.c.begin(), channel.d);
    return std::abs(value) < 1e-11 * lengthOf(state) * lengthOf(channel.c) ? 0 : value;
}

/// A mode that lasts may be hidden from the target, as a cart's drift is from the angle of its pole. Then the
/// rates become those that show.
std::optional<double> settledValueInSight(Channel channel, double sample, std::vector<Complex>& rates) {
    if (sample > 0) // So that s stands for z - 1.
        channel.a = channel.a - Matrix::identity(channel.b.size());
    const TransferFunction transfer(std::move(channel));
    std::vector<Complex> shown = listOf(
        transfer.poles(), [&](Complex pole) { return sample > 0 ? poleAsRate(pole + 1.0, sample) : pole; });
    std::erase_if(shown, [](Complex rate) { return !std::isfinite(rate.real()); });
    sortByRealPart(shown);
    if (shown.empty() || stabilityOf(shown) != Stability::Stable)
        return std::nullopt;
    rates = std::move(shown);
    return transfer.staticGain();
}

TimeResponse sampledStep(const Channel& channel, double sample, double horizon) {
    constexpr double mostPoints = 2000;
    const std::size_t n = channel.b.size();
    Matrix advance = Matrix::identity(n + 1); // The input is one more state, which stays at 1.
    placeBlock(advance, 0, 0, channel.a);
    placeBlock(advance, 0, n, columnMatrix(channel.b));
    double stride = sample;
    while (horizon > mostPoints * stride) {
        advance = advance * advance;
        stride *= 2;
    }
    TimeResponse response;
    std::vector<double> state = columnOf(Matrix::identity(n + 1), n);
    std::vector<double> next(n + 1);
    for (int k = 0; k <= std::max(horizon / stride, 2.0 * static_cast<double>(n) + 8); ++k) {
        response.time.push_back(k * stride);
        response.step.push_back(
            std::inner_product(channel.c.begin(), channel.c.end(), state.begin(), channel.d));
        multiply(advance, state, next);
        state.swap(next);
    }
    return response;
}

TimeResponse stepThrough(const Channel& channel, double sample, const Progress& progress) {
    if (channel.b.empty() && channel.d == 0)
        return {};
    std::vector<Complex> rates =
        listOf(polesOfSampled(channel.a, sample), [&](Complex pole) { return poleAsRate(pole, sample); });
    std::erase_if(rates, [](Complex rate) { return !std::isfinite(rate.real()); });
    sortByRealPart(rates);
    std::optional<double> finalValue;
    if (stabilityOf(rates) == Stability::Stable)
        finalValue = settledValue(channel, sample);
    else if (std::ranges::none_of(rates, [](Complex rate) { return rate.real() > 0; }))
        finalValue = settledValueInSight(channel, sample, rates);
    if (sample == 0)
        return timeResponseOf(channel, rates, finalValue, progress);
    TimeResponse response = sampledStep(channel, sample, rates.empty() ? 0 : 1.5 * responseHorizon(rates));
    if (finalValue)
        response.measures = measuresOfSamples(response.time, response.step, *finalValue);
    return response;
}

std::string targetNamed(const Setup& setup, const std::optional<std::string>& target) {
    if (!target)
        return followedName(setup);
    return responseTargets(*setup.model)[chooseChannel(*setup.model, {}, target).target].name;
}

} // namespace

std::string followedName(const Setup& setup) {
    const Loop& loop = setup.controller->loop;
    if (loop.feedback == Loop::Feedback::Pid)
        return loop.sensors.front();
    for (const auto& names : {namesOf(loop.references), loop.integrals})
        if (!names.empty())
            return names.front();
    return measurableNames(*setup.model).front();
}

LoopStep referenceStep(const Setup& given, const std::optional<std::string>& target,
                       const Progress& progress) {
    LoopStep step{followedName(given)};
    step.target = targetNamed(given, target);
    Setup setup = given;
    Loop& loop = setup.controller->loop;
    if (!indexOf(loop.references, step.source)) {
        loop.references.push_back({step.source, {.kind = SignalKind::Step, .amplitude = 1}});
        if (loop.feedsBackStates())
            loop.steering =
                steeringOf(*setup.model, Lineariser(given, Engine::Tape).at(setup.controller->setPoint),
                           *setup.controller);
    }
    const Channel channel =
        LinearLoop(setup).fromReference(*indexOf(loop.references, step.source), step.target);
    step.response = stepThrough(channel, loop.sample, progress);
    return step;
}

LoopStep disturbanceStep(const Setup& setup, const std::optional<std::string>& input,
                         const std::optional<std::string>& target, const Progress& progress) {
    const Model& model = *setup.model;
    const auto first = std::ranges::find_if(model.inputs, &Input::disturbance);
    LoopStep step{input.value_or(
        (first == model.inputs.end() ? model.inputs[setup.controller->actuators[0]] : *first).name)};
    step.target = targetNamed(setup, target);
    const Channel channel =
        LinearLoop(setup).fromInput(chooseChannel(model, step.source, {}).input, step.target);
    step.response = stepThrough(channel, setup.controller->loop.sample, progress);
    return step;
}

std::vector<std::vector<Complex>> rootLocus(const LinearLoop& loop, const Progress& progress) {
    const Channel cut = loop.loopGain();
    const std::size_t n = cut.b.size();
    const Matrix feedback = columnMatrix(cut.b) * transposed(columnMatrix(cut.c));
    const int half = n <= 10 ? 100 : n <= 16 ? 40 : 16;
    std::vector<Complex> last = n == 0 ? std::vector<Complex>() : eigenvalues(cut.a);
    auto paths = listOf(last, [](Complex pole) { return std::vector{pole}; });
    const auto realCount = [](const std::vector<Complex>& poles) {
        return std::ranges::count_if(poles, [](Complex pole) { return pole.imag() == 0; });
    };
    double reached = 0;
    for (int k = -half; k <= half && n > 0; ++k) {
        progress.check();
        // Closest together near the gain as it is.
        const double share = static_cast<double>(k) / half;
        std::vector factors{std::pow(k < 0 ? 1000 : 100, share * (0.3 + 0.7 * share * share))};
        // Two poles race where they meet, so a stride in which they do is halved.
        for (int halvings = n <= 10 ? 16 : 0; !factors.empty();) {
            const std::vector<Complex> poles = eigenvalues(cut.a - factors.back() * feedback);
            if (realCount(poles) != realCount(last) && halvings-- > 0) {
                factors.push_back((reached + factors.back()) / 2);
                continue;
            }
            reached = factors.back();
            factors.pop_back();
            const std::vector<std::size_t> matches = nearestMatches(last, poles);
            for (std::size_t i = 0; i < n; ++i)
                paths[i].push_back(last[i] = poles[matches[i]]);
        }
    }
    return paths;
}

std::optional<double> longestSample(const Setup& given, const Progress& progress) {
    Setup setup = given;
    Loop& loop = setup.controller->loop;
    const auto isUnstableAt = [&](double sample) {
        progress.check();
        loop.sample = sample;
        try {
            return LinearLoop(setup).growthRate() > 0;
        } catch (const MathError&) {
            return true; // It overflows.
        }
    };
    const double own = loop.sample;
    const bool isUnstable = isUnstableAt(own);
    const double factor = isUnstable ? 1 / 1.15 : 1.15;
    const double shortest = std::max({own / 1000, shortestSample, loop.delay / mostDelayedSamples});
    double same = own;
    while (same * factor > shortest && same < 1000 * own && isUnstableAt(same * factor) == isUnstable)
        same *= factor;
    double other = same * factor;
    if (other <= shortest || same >= 1000 * own)
        return std::nullopt;
    for (int halving = 0; halving < 24; ++halving)
        (isUnstableAt((same + other) / 2) == isUnstable ? same : other) = (same + other) / 2;
    return (same + other) / 2;
}

} // namespace oscilla

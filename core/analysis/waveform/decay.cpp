#include "core/analysis/waveform/decay.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

/// Moves an extreme sample to the vertex of the quartic through five samples, or the parabola through three.
/// Where the samples are unevenly spaced, as in a thinned recording, it stays.
Extremum refinedExtremum(std::span<const double> times, std::span<const double> values, std::size_t i,
                         bool isCrest) {
    const Extremum sample{i, times[i], values[i], isCrest};
    const double h = times[i + 1] - times[i];
    const auto isEven = [&](std::size_t reach) {
        if (i < reach || i + reach >= times.size())
            return false;
        const double wanted = static_cast<double>(reach) * h;
        return std::abs(times[i] - times[i - reach] - wanted) < 1e-4 * h &&
               std::abs(times[i + reach] - times[i] - wanted) < 1e-4 * h;
    };
    if (!isEven(1))
        return sample;
    const auto odd = [&](std::size_t k) { return (values[i + k] - values[i - k]) / 2; };
    const auto even = [&](std::size_t k) { return (values[i + k] + values[i - k]) / 2 - values[i]; };
    // The coefficients of s to s⁴, where s counts samples from the extreme one.
    std::array c{odd(1), even(1), 0.0, 0.0};
    if (isEven(2)) {
        c[2] = (odd(2) - 2 * odd(1)) / 6;
        c[3] = (even(2) - 4 * even(1)) / 12;
        c[0] -= c[2];
        c[1] -= c[3];
    }
    double s = 0;
    for (int step = 0; step < 4; ++step)
        s -= (c[0] + s * (2 * c[1] + s * (3 * c[2] + s * 4 * c[3]))) /
             (2 * c[1] + s * (6 * c[2] + s * 12 * c[3]));
    if (!(std::abs(s) <= 1))
        return sample;
    return {i, times[i] + s * h, values[i] + s * (c[0] + s * (c[1] + s * (c[2] + s * c[3]))), isCrest};
}

/// The extrema of a damped sine about c follow e' − c = −r (e − c), a straight line whose fixed point is c.
double centreOfExtrema(std::span<const Extremum> extrema) {
    const auto pairs = static_cast<double>(extrema.size() - 1);
    double before = 0;
    double after = 0;
    for (std::size_t k = 0; k + 1 < extrema.size(); ++k) {
        before += extrema[k].value / pairs;
        after += extrema[k + 1].value / pairs;
    }
    double spread = 0;
    double shared = 0;
    for (std::size_t k = 0; k + 1 < extrema.size(); ++k) {
        spread += std::pow(extrema[k].value - before, 2);
        shared += (extrema[k].value - before) * (extrema[k + 1].value - after);
    }
    const double r = -shared / spread;
    return (after + r * before) / (1 + r);
}

/// Whether the extrema come at even intervals, and their swings shrink or grow by an even factor.
bool areOfOneMode(std::span<const Extremum> extrema) {
    const auto swing = [&](std::size_t k) { return std::abs(extrema[k + 1].value - extrema[k].value); };
    const std::size_t last = extrema.size() - 2;
    const double interval = (extrema.back().time - extrema.front().time) / static_cast<double>(last + 1);
    for (std::size_t k = 0; k <= last; ++k) {
        const double share = last == 0 ? 0 : static_cast<double>(k) / static_cast<double>(last);
        const double expected = swing(0) * std::pow(swing(last) / swing(0), share);
        if (!(std::abs(extrema[k + 1].time - extrema[k].time - interval) < 0.15 * interval &&
              std::abs(swing(k) / expected - 1) < 0.08))
            return false;
    }
    return true;
}

double meanOverTime(std::span<const double> times, std::span<const double> values) {
    double area = 0;
    double length = 0;
    for (std::size_t i = 1; i < times.size(); ++i)
        if (const double height = values[i - 1] / 2 + values[i] / 2; std::isfinite(height)) {
            area += height * (times[i] - times[i - 1]);
            length += times[i] - times[i - 1];
        }
    return area / length;
}

std::optional<Decay> decayAmong(std::span<const Extremum> extrema, double from, double to, double mean) {
    const auto nearest = [&](double time) {
        const auto distance = [time](const Extremum& extremum) { return std::abs(extremum.time - time); };
        return static_cast<std::size_t>(std::ranges::min_element(extrema, {}, distance) - extrema.begin());
    };
    const std::size_t first = nearest(std::min(from, to));
    const std::size_t last = nearest(std::max(from, to));
    if (first >= last)
        return std::nullopt;
    // Any three extrema fit a damped sine, so it takes a few neighbours to tell that the curve is one.
    const auto widened = [&](std::size_t least) {
        const std::size_t count = std::min(std::max(last - first + 1, least), extrema.size());
        return extrema.subspan(std::min(first, extrema.size() - count), count);
    };
    Decay decay{.cycles = static_cast<double>(last - first) / 2, .isOneMode = areOfOneMode(widened(5))};
    decay.omega = 2 * std::numbers::pi * decay.cycles / (extrema[last].time - extrema[first].time);
    if (extrema.size() < 3)
        return decay;
    const double centre = decay.isOneMode ? centreOfExtrema(widened(3)) : mean;
    const double ratio = std::abs((extrema[first].value - centre) / (extrema[last].value - centre));
    const double decrement = std::log(ratio) / decay.cycles;
    if (std::isfinite(decrement))
        decay.damping = {centre, ratio, decrement / std::hypot(2 * std::numbers::pi, decrement)};
    return decay;
}

} // namespace

std::vector<Extremum> extremaOf(std::span<const double> times, std::span<const double> values,
                                double prominence) {
    const std::size_t count = std::min(times.size(), values.size());
    times = times.first(count);
    std::vector<Extremum> extrema;
    std::optional<bool> isRising;
    std::optional<std::size_t> candidate;
    for (std::size_t i = 0; i < count; ++i) {
        if (!std::isfinite(values[i]))
            continue;
        const double change = values[i] - values[candidate.value_or(i)];
        if (!candidate || (isRising && (*isRising ? change > 0 : change < 0))) {
            candidate = i;
        } else if (std::abs(change) > prominence) {
            if (isRising)
                extrema.push_back(refinedExtremum(times, values, *candidate, *isRising));
            isRising = change > 0;
            candidate = i;
        }
    }
    return extrema;
}

std::optional<Decay> decayBetween(std::span<const double> times, std::span<const double> values, double from,
                                  double to, double prominence) {
    times = times.first(std::min(times.size(), values.size()));
    const double mean = meanOverTime(times, values);
    const std::vector<Extremum> all = extremaOf(times, values, prominence);
    const std::optional<Decay> decay = decayAmong(all, from, to, mean);
    if (!decay || decay->isOneMode)
        return decay;
    // Noise makes small extrema, which are no cycles. Without them the curve may yet be one mode.
    double smaller = HUGE_VAL;
    for (const double time : {from, to}) {
        const auto distance = [time](const Extremum& extremum) { return std::abs(extremum.time - time); };
        smaller = std::min(smaller, std::abs(std::ranges::min(all, {}, distance).value - mean));
    }
    const std::optional<Decay> calmer =
        decayAmong(extremaOf(times, values, std::max(prominence, smaller / 2)), from, to, mean);
    return calmer && calmer->isOneMode ? calmer : decay;
}

} // namespace oscilla

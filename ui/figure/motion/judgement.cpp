#include "ui/figure/motion/judgement.h"

#include "core/analysis/waveform/departure.h"
#include "core/integrators/catalogue.h"
#include "core/simulation/live/runaway.h"
#include "ui/charts/ticks.h"
#include "ui/figure/motion/chart_column.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace oscilla::ui {
namespace {

// The least that is worth a word.
constexpr double notableEnergyError = 0.05;
constexpr double notableMismatch = 0.03;
constexpr double notableFrequencyError = 3e-4;

TimeSpan latestSpan(const LaneFrame& lane, double length) {
    return {lane.time - length, std::nextafter(lane.time, -HUGE_VAL)};
}

Judgement judgementOfFailure(const LaneFrame& lane) {
    const RichText when = "at " + RichText::symbol("t") + " = " + typesetNumber(lane.time, 4) + " s";
    const bool isVast = std::ranges::any_of(lane.state, [](double value) { return std::abs(value) > 1e30; });
    return isVast ? Judgement{"grows", "overflowed " + when, true} : Judgement{"stopped", when};
}

std::optional<Judgement> judgementOfEnergy(const LaneFrame& lane, const Setup& setup) {
    if (!setup.model->energy || lane.role != LaneRole::Method)
        return std::nullopt;
    // A symplectic method's error swings about a bound, and is neither loss nor gain until it is unstable.
    const double error = lane.ledger.error;
    if (!(error > (methodNamed(lane.spec.method).symplectic ? 10 : notableEnergyError)))
        return std::nullopt;
    const double gain = lane.ledger.energy - lane.ledger.work -
                        (openingValue(lane.recording, "energy") - openingValue(lane.recording, "work"));
    if (gain < 0)
        return Judgement{"damps", "energy −" + relativeErrorText(error)};
    if (gain > 0)
        return Judgement{"grows",
                         error < 10 ? "energy +" + relativeErrorText(error)
                                    : "energy × " + relativeErrorText(1 + error),
                         true};
    return std::nullopt;
}

Judgement judgementOfWave(const Departure& departure, bool hasEnergy) {
    if (departure.mismatch < notableMismatch)
        return {"in step"};
    // A chaotic motion's amplitude wanders too, but not so far.
    const double ratio = departure.amplitudeRatio;
    if (!hasEnergy && (ratio > 3 || ratio < 1.0 / 3))
        return {ratio > 1 ? "grows" : "damps", "amplitude × " + typesetNumber(ratio, 2), ratio > 1};
    // Neighbouring tones pull at a peak by some 0.01 %, so a small error has one sure digit.
    if (const double error = departure.frequencyError.value_or(0); std::abs(error) > notableFrequencyError)
        return {error < 0 ? "lags" : "leads",
                typesetNumber(100 * std::abs(error), std::abs(error) < 0.01 ? 1 : 2) +
                    (error < 0 ? " % too slow" : " % too fast")};
    return {departure.mismatch > 0.3 ? "out of step" : "nearly in step"};
}

} // namespace

RichText relativeErrorText(double error) {
    if (error >= 1e-4 && error < 10)
        return typesetNumber(100 * error, error >= 0.1 ? 4 : 2) + " %";
    return typesetNumber(error, error < 1e99 ? 2 : 1);
}

std::optional<std::size_t> referenceLane(const Frame& frame) {
    std::optional<std::size_t> best;
    std::tuple<bool, int, double> bestRank;
    for (std::size_t index = 0; index < frame.lanes.size(); ++index) {
        const LaneFrame& lane = frame.lanes[index];
        if (lane.role == LaneRole::TrueSolution)
            return index;
        if (lane.role != LaneRole::Method || lane.failure || lane.ledger.error > 0.1 ||
            hasRunAway(lane, frame))
            continue;
        const Method& method = methodNamed(lane.spec.method);
        const bool isExact = method.family == Family::Exact;
        const int order = orderOf(method, lane.spec.options);
        const std::tuple rank(isExact, order, -lane.spec.dt.value_or(frame.setup.dt));
        if ((isExact || order >= 4) && (!best || rank > bestRank))
            std::tie(best, bestRank) = std::pair(index, rank);
    }
    return best;
}

std::vector<Judgement> judgeLanes(const Frame& frame, const std::string& column,
                                  std::optional<std::size_t> reference) {
    const Setup& setup = frame.setup;
    const auto curveOf = [&](const LaneFrame& lane) {
        TimeSpan span = latestSpan(lane, setup.until);
        span.from = std::max(span.from, lane.recording.orbitStart());
        return std::pair(lane.recording.values(0, span), columnValues(lane.recording, setup, column, span));
    };
    std::optional<ReferenceWave> wave;
    if (reference)
        std::apply([&](const auto&... curve) { wave.emplace(curve...); }, curveOf(frame.lanes[*reference]));

    std::vector<Judgement> judgements;
    for (const LaneFrame& lane : frame.lanes) {
        Judgement& judgement = judgements.emplace_back();
        if (lane.failure) {
            judgement = judgementOfFailure(lane);
        } else if (reference == judgements.size() - 1) {
            judgement.detail = "the reference";
        } else if (const auto ofEnergy = judgementOfEnergy(lane, setup)) {
            judgement = *ofEnergy;
        } else if (wave) {
            const auto [times, values] = curveOf(lane);
            if (const auto departure = wave->departureOf(times, values))
                judgement = judgementOfWave(*departure, setup.model->energy.has_value());
        }
        if (judgement.verdict.isEmpty() && hasRunAway(lane, frame))
            judgement = {"grows", {}, true};
    }
    return judgements;
}

} // namespace oscilla::ui

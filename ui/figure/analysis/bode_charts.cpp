#include "ui/figure/analysis/bode_charts.h"

#include "core/analysis/linear/response/frequency_response.h"
#include "core/base/number_text.h"
#include "ui/figure/analysis/analysis_remarks.h"
#include "ui/figure/pinned_runs.h"

#include <algorithm>
#include <ranges>

namespace oscilla::ui {
namespace {

struct BodeCurve {
    TransferFunction transfer;
    Series look;
};

std::string gainUnit(const NamedResponse& response) {
    const std::string& below = response.input.unit;
    if (below.empty() || response.target.unit.empty())
        return {};
    return response.target.unit + "/" +
           (below.find_first_of(" /") == std::string::npos ? below : "(" + below + ")");
}

/// The pins with only what sets a frequency response apart, so that the legend names nothing else.
PinnedRuns linearlyDistinct(const PinnedRuns& pins, const Setup& present) {
    PinnedRuns reduced;
    for (const auto& pin : pins) {
        Setup setup = pin->setup.model == present.model ? present : pin->setup;
        setup.parameters = pin->setup.parameters;
        reduced.push_back(std::make_shared<const PinnedRun>(PinnedRun{pin->slot, std::move(setup)}));
    }
    return reduced;
}

/// Nothing if that run's model lacks the channel or the point.
std::optional<TransferFunction> pinnedTransfer(const Setup& setup, const NamedResponse& response,
                                               PointChoice choice) {
    if (choice.point.states.size() != setup.initial.size() ||
        choice.point.inputs.size() != setup.inputs.size())
        choice = {};
    try {
        const ChannelChoice channel = chooseChannel(*setup.model, response.input.name, response.target.name);
        return TransferFunction(channelOf(*setup.model, analyseAt(setup, choice).linear, channel));
    } catch (const InputError&) {
        return std::nullopt;
    } catch (const MathError&) {
        return std::nullopt;
    }
}

/// A curve's own frequencies, which resolve its peaks, and those of `all` that lie beyond them.
std::vector<double> widenedGrid(std::vector<double> own, std::span<const double> all) {
    const double last = own.back();
    own.insert(own.begin(), all.begin(), std::ranges::lower_bound(all, own.front()));
    own.insert(own.end(), std::ranges::upper_bound(all, last), all.end());
    return own;
}

/// There the gain is infinite or zero, or its rounding, and would take the axis with it.
bool isAtUndampedRoot(const TransferFunction& transfer, double omega) {
    const auto isThere = [omega](Complex root) { return std::abs(root - Complex(0, omega)) < 1e-9 * omega; };
    return std::ranges::any_of(transfer.poles(), isThere) || std::ranges::any_of(transfer.zeros(), isThere);
}

void addBodeCurves(Chart& gain, Chart& phase, std::span<const BodeCurve> curves, FrequencyUnit unit) {
    std::vector<std::vector<double>> grids;
    std::vector<double> all;
    for (const BodeCurve& curve : curves)
        std::ranges::copy(grids.emplace_back(frequencyGrid(curve.transfer)), std::back_inserter(all));
    std::ranges::sort(all);
    gain.x = phase.x = {RichText::symbol(unit.variable()), unit.name(), true,
                        Range{unit.fromOmega(all.front()), unit.fromOmega(all.back())}};
    for (std::size_t k = 0; k < curves.size(); ++k) {
        if (curves[k].transfer.isZero())
            continue;
        Series& gains = gain.series.emplace_back(curves[k].look);
        Series& phases = phase.series.emplace_back(curves[k].look);
        if (gains.name.isEmpty())
            std::tie(gains.name, phases.name) = std::pair(gain.y.label, phase.y.label);
        for (const double omega : widenedGrid(grids[k], all)) {
            if (isAtUndampedRoot(curves[k].transfer, omega))
                continue;
            const FrequencyPoint point = curves[k].transfer.at(omega);
            gains.x.push_back(unit.fromOmega(omega));
            gains.y.push_back(point.gain);
            phases.y.push_back(point.phase);
        }
        phases.x = gains.x;
    }
}

void fitBodeAxes(Chart& gain, Chart& phase) {
    double top = 0;
    double bottom = INFINITY;
    for (const Series& series : gain.series) {
        top = std::max(top, std::ranges::max(series.y));
        bottom = std::min(bottom, std::ranges::min(series.y));
    }
    // Far above its last mode a long chain's gain falls by hundreds of decades.
    if (bottom < 1e-12 * top)
        gain.y.range = Range{1e-10 * top, 10 * top};
    gain.y.atLeast = Range{gain.series[0].y.front(), 3 * top}; // Room for the peaks' labels.
    phase.y.atLeast = Range{phase.series[0].y.front() - 20, phase.series[0].y.front() + 20};
}

void markResonances(Chart& gain, const TransferFunction& transfer, FrequencyUnit unit) {
    constexpr std::size_t maxLabelledPeaks = 6;
    // Where labels collide the first one stays, so the highest peak leads.
    std::vector<FrequencyPoint> peaks = resonancesOf(transfer);
    std::ranges::stable_sort(peaks, std::greater(), &FrequencyPoint::gain);
    for (const FrequencyPoint& peak : peaks | std::views::take(maxLabelledPeaks)) {
        const double x = unit.fromOmega(peak.omega);
        if (std::isfinite(peak.gain))
            gain.marks.push_back(
                {x, peak.gain, roundedText(peak.gain) + " at " + unit.text(peak.omega), {Ink::Role::Text}});
        else
            gain.marks.push_back({.x = x, .label = unit.text(peak.omega)});
    }
}

} // namespace

std::vector<Chart> bodeCharts(const LinearAnalysis& analysis, const NamedResponse& response,
                              FrequencyUnit unit, const PinnedRuns& pins, const PointChoice& choice) {
    Chart gain{"bode-gain", "Gain, " + response.name(), {}, {"Gain", gainUnit(response), true}};
    Chart phase{"bode-phase", "Phase, " + response.name(), {}, {"Phase", "°"}};

    const PinnedRuns family = linearlyDistinct(pins, analysis.setup);
    const std::vector<PinStyle> styles = familyStyles(family, analysis.setup);
    std::vector<BodeCurve> curves{{response.transfer,
                                   {.name = pins.empty() ? RichText() : styles.back().label,
                                    .ink = {Ink::Role::Accent},
                                    .inLegend = !pins.empty()}}};
    for (std::size_t k = 0; k < family.size(); ++k) {
        if (const auto transfer = pinnedTransfer(family[k]->setup, response, choice);
            transfer && !transfer->isZero())
            curves.push_back(
                {*transfer, {.name = styles[k].label, .ink = styles[k].ink, .dash = styles[k].dash}});
        else
            addRemark(gain, "no response for " + styles[k].label);
    }
    addBodeCurves(gain, phase, curves, unit);
    if (gain.series.empty())
        gain.notice = phase.notice = response.unreachedNotice();
    else
        fitBodeAxes(gain, phase);
    markResonances(gain, response.transfer, unit);
    if (curves.size() > 1) // The label of a low peak would hide the pinned ones above it.
        std::erase_if(gain.marks, [](const Mark& peak) { return peak.y.has_value(); });
    return {std::move(gain), std::move(phase)};
}

} // namespace oscilla::ui

#include "core/analysis/sweep/tally.h"

#include "core/simulation/run/time_grid.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// The numbers that the sections of a whole sweep may hold: 400 MB.
constexpr std::size_t maxSectionNumbers = 50'000'000;

} // namespace

Tally::Tally(const SweepPlan& plan, double dt, std::vector<const double*> probes,
             std::span<const double> periods)
    : plan_(plan), probes_(std::move(probes)), runCount_(periods.size()),
      measuredCount_(
          std::ranges::count_if(plan.measures, [](const Measure& m) { return !m.column.empty(); })),
      firstSettled_(plan.settle - TimeGrid::sliver * dt),
      firstWanted_(firstSettled_ - (plan.section ? 3 * dt : 0)), sums_(measuredCount_ * runCount_) {
    if (!plan.section)
        return;
    const std::size_t keptCount = probes_.size() - measuredCount_ - 1;
    const std::size_t maxSamples =
        maxSectionNumbers / (plan.pointCount() * plan.passes().size() * (keptCount + 1));
    for (const double period : periods)
        recorders_.emplace_back(SectionRecorder::Settings{plan.section->kind, plan.section->level, period,
                                                          plan.settle, keptCount, maxSamples});
}

void Tally::take(double time) {
    for (std::size_t run = 0; run < recorders_.size(); ++run) {
        const std::span<double> row = recorders_[run].nextRow();
        row[0] = time;
        for (std::size_t column = 1; column < row.size(); ++column)
            row[column] = probes_[measuredCount_ + column - 1][run];
        recorders_[run].takeRow();
    }
    if (!isSettled(time))
        return;
    ++rowCount_;
    Sums* sums = sums_.data();
    for (const double* probe : std::span(probes_).first(measuredCount_)) {
        for (const double value : std::span(probe, runCount_)) {
            *sums = {std::max(sums->max, value), std::min(sums->min, value), sums->total + value,
                     sums->squares + value * value};
            ++sums;
        }
    }
}

PointResult Tally::finish(std::size_t run, bool blownUp, double lyapunovExponent) {
    if (blownUp)
        return {PointResult::Status::BlownUp, std::vector<double>(plan_.measures.size(), NAN)};
    PointResult result{PointResult::Status::Done};
    std::size_t probe = 0;
    for (const auto& [kind, column] : plan_.measures)
        result.measures.push_back(!column.empty()                   ? measure(kind, probe++, run)
                                  : kind == Measure::Kind::Lyapunov ? lyapunovExponent
                                                                    : NAN);
    if (plan_.section) {
        result.samples = recorders_[run].finish();
        result.swings = recorders_[run].swings();
    }
    return result;
}

double Tally::measure(Measure::Kind kind, std::size_t probe, std::size_t run) const {
    const Sums& sums = sums_[probe * runCount_ + run];
    if (kind == Measure::Kind::Final)
        return probes_[probe][run];
    if (std::isnan(sums.squares)) // The extremes pass over NaN.
        return NAN;
    switch (kind) {
    case Measure::Kind::Max: return sums.max;
    case Measure::Kind::Min: return sums.min;
    case Measure::Kind::Rms: return std::sqrt(sums.squares / rowCount_);
    case Measure::Kind::Mean: return sums.total / rowCount_;
    default: return sums.max / 2 - sums.min / 2;
    }
}

} // namespace oscilla

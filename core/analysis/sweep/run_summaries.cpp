#include "core/analysis/sweep/run_summaries.h"

#include "core/analysis/sweep/sweep_equations.h"

#include "core/simulation/run/time_grid.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// The numbers that the sections of a whole sweep may hold: 400 MB.
constexpr std::size_t maxSectionNumbers = 50'000'000;

} // namespace

RunSummaries::RunSummaries(const SweepPlan& plan, std::span<Run> runs, std::vector<const double*> probes)
    : plan_(plan), probes_(std::move(probes)), runCount_(runs.size()),
      firstSettled_(plan.settle - TimeGrid::sliver * runs.front().grid().dt), samples_(runCount_) {
    const Model& model = *runs.front().system().setup().model;
    keptCount_ = plan.section ? keptColumns(*plan.section, model).size() : 0;
    if (plan.section && plan.section->kind == SweepSection::Kind::Event)
        sampledEvent_ = sectionOccurrence(*plan.section, model);
    probes_.resize(probedColumnCount(plan, model));
    sums_.resize(probes_.size() * ((runCount_ + 1) / 2));
    for (std::size_t index = 0;
         index < runCount_ && plan.section && plan.section->kind == SweepSection::Kind::Strobe; ++index) {
        requireRoomFor((runs[index].grid().end - plan.settle) / runs[index].nextClock());
        sample(index, runs[index]);
    }
}

void RunSummaries::requireRoomFor(double samples) const {
    const std::size_t most =
        maxSectionNumbers / (plan_.pointCount() * plan_.passes().size() * (keptCount_ + 1));
    if (samples > static_cast<double>(most))
        throw InputError({"‹section›"}, "a run gives more than " + std::to_string(most) + " samples",
                         "Settle for longer, end sooner, keep fewer columns or take fewer points.");
}

void RunSummaries::sample(std::size_t index, Run& run) {
    if (run.time() < plan_.settle * (1 - 1e-12))
        return;
    requireRoomFor(static_cast<double>(samples_[index].size()) / static_cast<double>(keptCount_ + 1) + 1);
    samples_[index].push_back(run.time());
    std::ranges::copy(run.probes().first(probes_.size()).last(keptCount_),
                      std::back_inserter(samples_[index]));
}

bool RunSummaries::take(double time) {
    if (!isSettled(time))
        return false;
    lastTime_ = time;
    ++rowCount_;
    Sums* sums = sums_.data();
    for (const double* probe : probes_) {
        for (std::size_t run = 0; run < runCount_; run += 2, ++sums) {
            const std::array values{probe[run], probe[std::min(run + 1, runCount_ - 1)]};
#pragma GCC unroll 2
            for (std::size_t k = 0; k < 2; ++k) {
                const double value = values[k];
                sums->max[k] = value > sums->max[k] ? value : sums->max[k];
                sums->min[k] = value < sums->min[k] ? value : sums->min[k];
                sums->total[k] += value;
                sums->squares[k] += value * value;
            }
        }
    }
    return true;
}

PointResult RunSummaries::finish(std::size_t run, bool blownUp, double lyapunovExponent) {
    if (blownUp)
        return {PointResult::Status::Failed, std::vector<double>(plan_.measures.size(), NAN)};
    PointResult result{PointResult::Status::Done};
    std::size_t probe = 0;
    for (const auto& [kind, column] : plan_.measures)
        result.measures.push_back(!column.empty()                   ? measure(kind, probe++, run)
                                  : kind == Measure::Kind::Lyapunov ? lyapunovExponent
                                                                    : NAN);
    result.samples = std::move(samples_[run]);
    // A run that never peaks gives its last row.
    const bool takesLastRow =
        plan_.section && plan_.section->kind == SweepSection::Kind::Peak && result.samples.empty();
    if (takesLastRow)
        result.samples.push_back(lastTime_);
    for (; probe < probes_.size(); ++probe) {
        const Sums& sums = sumsOf(probe, run);
        result.swings.push_back({sums.min[run % 2], sums.max[run % 2]});
        if (takesLastRow)
            result.samples.push_back(probes_[probe][run]);
    }
    return result;
}

double RunSummaries::measure(Measure::Kind kind, std::size_t probe, std::size_t run) const {
    const Sums& sums = sumsOf(probe, run);
    if (kind == Measure::Kind::Final && rowCount_ > 0)
        return probes_[probe][run];
    if (std::isnan(sums.squares[run % 2]) || rowCount_ == 0) // The extremes pass over NaN.
        return NAN;
    switch (kind) {
    case Measure::Kind::Max: return sums.max[run % 2];
    case Measure::Kind::Min: return sums.min[run % 2];
    case Measure::Kind::Rms: return std::sqrt(sums.squares[run % 2] / rowCount_);
    case Measure::Kind::Mean: return sums.total[run % 2] / rowCount_;
    case Measure::Kind::Peak: return std::max(std::abs(sums.max[run % 2]), std::abs(sums.min[run % 2]));
    default: return sums.max[run % 2] / 2 - sums.min[run % 2] / 2;
    }
}

} // namespace oscilla

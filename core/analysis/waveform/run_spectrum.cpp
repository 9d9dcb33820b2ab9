#include "core/analysis/waveform/run_spectrum.h"

#include "core/simulation/compile/model_system.h"
#include "core/simulation/replay.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

double rowSpacingOf(const Frame& frame) {
    return frame.lanes.front().spec.dt.value_or(frame.setup.dt);
}

TimeSpan spectrumSpanOf(const Frame& frame) {
    const double end = frame.lanes.front().time;
    return {end - std::max(100.0, 8192 * rowSpacingOf(frame)), end};
}

bool isOneRowApart(double earlier, double later, double dt) {
    return std::abs(later - earlier - dt) < 1e-3 * dt;
}

bool hasLoopWithMemory(const Setup& setup) {
    return setup.controller && setup.controller->loop.remembers();
}

/// What such a controller keeps is not in a row, so only rates that hold no input are taken.
Setup withoutMemory(Setup setup) {
    if (hasLoopWithMemory(setup))
        setup.controller.reset();
    return setup;
}

/// Tells whether rows follow the motion, by holding the states' true rates against their changes from row to
/// row. For a sine that turns by θ a row, their ratio is (θ/2) / |sin(θ/2)|: near 1, and vast once it
/// aliases.
class SamplingCheck {
public:
    SamplingCheck(const Setup& setup, std::vector<std::size_t> states, double dt)
        : system_(withoutMemory(setup)), states_(std::move(states)), dt_(dt),
          rates_(setup.model->states.size()), sums_(states_.size()) {}

    void add(double time, std::span<const double> state, std::span<const double> next) {
        system_.rates(time, state, rates_);
        for (std::size_t k = 0; k < states_.size(); ++k) {
            const std::size_t i = states_[k];
            Sums& sums = sums_[k];
            sums.rates += rates_[i] * rates_[i];
            sums.changes += std::pow((next[i] - state[i]) / dt_, 2);
            sums.low = std::min(sums.low, state[i]);
            sums.high = std::max(sums.high, state[i]);
        }
        ++count_;
    }

    std::optional<double> neededDt() const {
        constexpr double threeRowsACycle = 1.2;
        std::optional<double> needed;
        for (const Sums& sums : sums_) {
            const double rate = std::sqrt(sums.rates / count_);
            const bool isRounding = rate * dt_ <= 1e-9 * std::max(-sums.low, sums.high);
            if (count_ < 16 || isRounding || !(sums.rates > threeRowsACycle * threeRowsACycle * sums.changes))
                continue;
            // A sine's rms rate over its range is ω / √8, and a dozen rows a cycle are plenty.
            const double omega = std::sqrt(8.0) * rate / (sums.high - sums.low);
            needed = std::min(needed.value_or(dt_ / 4), std::isfinite(omega) ? 0.5 / omega : dt_ / 10);
        }
        return needed;
    }

private:
    struct Sums {
        double rates = 0;
        double changes = 0;
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
    };

    ModelSystem system_;
    std::vector<std::size_t> states_;
    double dt_;
    std::vector<double> rates_;
    std::vector<Sums> sums_;
    double count_ = 0;
};

/// The states among the columns; or all, since any may move an output.
std::vector<std::size_t> statesBehind(const Setup& setup, std::span<const RowReader> columns) {
    const Model& model = *setup.model;
    std::vector<std::size_t> states;
    for (const RowReader& column : columns)
        if (const auto state = indexOf(model.states, column.name))
            states.push_back(*state);
    if (states.size() < columns.size()) {
        states.resize(model.states.size());
        for (std::size_t i = 0; i < states.size(); ++i)
            states[i] = i;
    }
    // Whether a contact or a friction acts is not in a row, so an acceleration is not known from one.
    if (!model.reactions.empty() || hasLoopWithMemory(setup))
        for (const StatePair& pair : model.pairs)
            std::ranges::replace(states, pair.velocity, pair.position);
    if (hasLoopWithMemory(setup))
        std::erase_if(states,
                      [&](std::size_t i) { return model.graph[model.states[i].rate].dependence.inputs; });
    return states;
}

/// Takes rows that begin with the time and the states, and keeps the latest stretch that is evenly spaced.
class RowAnalyser {
public:
    RowAnalyser(const Frame& frame, std::span<const RowReader> columns)
        : span_(spectrumSpanOf(frame)), dt_(rowSpacingOf(frame)),
          stateCount_(frame.setup.model->states.size()),
          expected_(static_cast<std::size_t>((span_.to - std::max(span_.from, 0.0)) / dt_)),
          lastEdit_(frame.edits.empty() ? -HUGE_VAL : frame.edits.back().time + frame.setup.until / 100),
          check_(frame.setup, statesBehind(frame.setup, columns), dt_), columns_(columns) {}

    void add(std::span<const double> row) {
        const double time = row[0];
        if (time < span_.from || time > span_.to || (!before_.empty() && time == before_[0]))
            return;
        // The run's last step may be short, so an odd gap ends a stretch only once an even one follows.
        if (!before_.empty() && isOneRowApart(before_[0], time, dt_)) {
            if (std::exchange(isBroken_, false)) {
                analysers_.assign(columns_.size(), {dt_, expected_});
                count_ = 0;
                take(before_);
            }
            take(row);
            checkSampling(row);
        } else {
            isBroken_ = true;
        }
        before_.assign(row.begin(), row.end());
    }

    RunSpectrum result() const {
        RunSpectrum spectrum{std::vector<Spectrum>(columns_.size()), static_cast<double>(count_) * dt_, dt_,
                             check_.neededDt()};
        for (std::size_t k = 0; k < analysers_.size(); ++k)
            spectrum.columns[k] = analysers_[k].spectrum();
        return spectrum;
    }

private:
    void take(std::span<const double> row) {
        for (std::size_t k = 0; k < columns_.size(); ++k)
            analysers_[k].add(columns_[k].valueIn(row));
        ++count_;
    }

    /// In bursts, since single rows at even intervals could all fall on one phase of the motion.
    void checkSampling(std::span<const double> row) {
        constexpr std::size_t burst = 64;
        if (before_[0] > lastEdit_ && count_ / burst % (1 + expected_ / (64 * burst)) == 0)
            check_.add(before_[0], std::span(before_).subspan(1, stateCount_), row.subspan(1, stateCount_));
    }

    TimeSpan span_;
    double dt_;
    std::size_t stateCount_;
    std::size_t expected_;
    double lastEdit_; ///< Before it the equations may have had other values.
    SamplingCheck check_;
    std::span<const RowReader> columns_;
    std::vector<SpectrumAnalyser> analysers_;
    std::vector<double> before_;
    std::size_t count_ = 0;
    bool isBroken_ = true;
};

} // namespace

bool hasRowsForSpectrum(const Frame& frame) {
    // A recording holds the corners at cuts too, between the even rows.
    if (const Model& model = *frame.setup.model;
        !possibleOccurrences(model).empty() || frame.lanes.front().statistics.cuts > 0)
        return false;
    const Recording& recording = frame.lanes.front().recording;
    const double dt = rowSpacingOf(frame);
    const std::vector<double> times = recording.values(0, spectrumSpanOf(frame));
    const auto isGap = [dt](double earlier, double later) { return later - earlier > 1.001 * dt; };
    return std::ranges::adjacent_find(times, isGap) == times.end() &&
           std::ranges::all_of(frame.setup.model->states,
                               [&](const State& state) { return recording.find(state.name).has_value(); });
}

RunSpectrum spectrumOfRun(const Frame& frame, std::span<const RowReader> columns,
                          const Experiment* experiment, const Progress& progress) {
    const Recording& recording = frame.lanes.front().recording;
    const TimeSpan span = spectrumSpanOf(frame);
    const std::vector<Column> layout = Columns(*frame.setup.model).all;
    RowAnalyser analyser(frame, columns);
    if (!hasRowsForSpectrum(frame)) {
        if (!experiment)
            throw InputError("the recording has lost rows, and a spectrum needs them all");
        Experiment sofar = *experiment;
        sofar.end = frame.time;
        replayRows(sofar, {.lane = 0, .progress = progress},
                   [&](const Row& row) { analyser.add(row.values); });
        return analyser.result();
    }
    std::vector<std::vector<double>> values;
    for (const Column& column : layout) {
        const auto kept = recording.find(column.name); // Of very many outputs only some are.
        values.push_back(kept ? recording.values(*kept, span) : std::vector<double>());
    }
    std::vector<double> row(layout.size());
    for (std::size_t i = 0; i < values.front().size(); ++i) {
        for (std::size_t k = 0; k < row.size(); ++k)
            row[k] = values[k].empty() ? std::nan("") : values[k][i];
        analyser.add(row);
    }
    return analyser.result();
}

} // namespace oscilla

#pragma once

#include "core/analysis/sweep/sweep_result.h"
#include "core/simulation/run/run.h"

#include <limits>

namespace oscilla {

/// Sums up the rows and the samples of some instrumented runs that step together.
class RunSummaries {
public:
    /// The runs are at their start. Each of the `probes` points to one number a run.
    RunSummaries(const SweepPlan& plan, std::span<Run> runs, std::vector<const double*> probes);

    bool isSettled(double time) const { return time >= firstSettled_; }
    /// Reads the probes as the row at this time. Returns false before the settling time.
    bool take(double time);
    void sample(std::size_t index, Run& run);
    bool samplesAt(const Occurrence& occurrence) const {
        return sampledEvent_ && sampledEvent_->isLike(occurrence);
    }

    /// Leaves NaN for linear stability, which needs no run.
    PointResult finish(std::size_t run, bool blownUp, double lyapunovExponent);

private:
    /// One column of two neighbouring runs, which the compiler can then work on at once.
    struct Sums {
        static constexpr double endless = std::numeric_limits<double>::infinity();
        std::array<double, 2> max{-endless, -endless};
        std::array<double, 2> min{endless, endless};
        std::array<double, 2> total{};
        std::array<double, 2> squares{};
    };

    const Sums& sumsOf(std::size_t probe, std::size_t run) const {
        return sums_[probe * ((runCount_ + 1) / 2) + run / 2];
    }
    void requireRoomFor(double samples) const;
    double measure(Measure::Kind kind, std::size_t probe, std::size_t run) const;

    const SweepPlan& plan_;
    std::vector<const double*> probes_;
    std::size_t runCount_;
    std::size_t keptCount_;
    double firstSettled_;
    double lastTime_ = 0;
    double rowCount_ = 0;
    std::optional<Occurrence> sampledEvent_;
    std::vector<Sums> sums_;
    std::vector<std::vector<double>> samples_;
};

/// Samples a run at the moments of the section.
class SectionSampler : public Run::Observer {
public:
    SectionSampler(RunSummaries& summaries, std::size_t index) : summaries_(summaries), index_(index) {}

    void atClock(Run& run, std::size_t clock) override {
        if (run.system().driven().clocks[clock].updates.empty())
            summaries_.sample(index_, run);
    }
    void atGuard(Run& run, std::size_t, bool nowAbove) override {
        if (!nowAbove)
            summaries_.sample(index_, run);
    }
    void atEvent(Run& run, const Occurrence& occurrence) override {
        if (summaries_.samplesAt(occurrence))
            summaries_.sample(index_, run);
    }

private:
    RunSummaries& summaries_;
    std::size_t index_;
};

} // namespace oscilla

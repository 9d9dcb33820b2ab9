#pragma once

#include "core/analysis/sweep/section_recorder.h"
#include "core/analysis/sweep/sweep_result.h"

#include <limits>

namespace oscilla {

/// Makes measures and sections of the rows of some runs that step together.
class Tally {
public:
    /// `probes` point to the values of SweepEquations::probes, each with one number a run, and `periods` has
    /// one a run too.
    Tally(const SweepPlan& plan, double dt, std::vector<const double*> probes,
          std::span<const double> periods);

    /// Whether the row at this time matters; a section needs a few before the settling time.
    bool wants(double time) const { return time >= firstWanted_; }
    bool isSettled(double time) const { return time >= firstSettled_; }

    /// Reads the probes as the row at this time.
    void take(double time);

    /// Leaves NaN for linear stability, which needs no run.
    PointResult finish(std::size_t run, bool blownUp, double lyapunovExponent);

private:
    /// One column of one run.
    struct Sums {
        double max = -std::numeric_limits<double>::infinity();
        double min = std::numeric_limits<double>::infinity();
        double total = 0;
        double squares = 0;
    };

    double measure(Measure::Kind kind, std::size_t probe, std::size_t run) const;

    const SweepPlan& plan_;
    std::vector<const double*> probes_;
    std::size_t runCount_;
    std::size_t measuredCount_; ///< The probes that belong to measures.
    double firstSettled_;
    double firstWanted_;
    double rowCount_ = 0;
    std::vector<Sums> sums_;
    std::vector<SectionRecorder> recorders_;
};

} // namespace oscilla

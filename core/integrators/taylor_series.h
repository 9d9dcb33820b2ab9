#pragma once

#include "core/integrators/method_options.h"
#include "core/integrators/probe.h"

namespace oscilla {

inline constexpr int highestTaylorOrder = 22;

/// The order that takes the least work at these tolerances.
int taylorOrder(const MethodOptions& options);

inline constexpr const char* noSeriesCause = "it needs the equations themselves, and has only their values";

/// The Taylor polynomial of a solution about one moment, with the margins of the branches that it follows.
class TaylorSeries {
public:
    explicit TaylorSeries(int order) : order_(order) {}

    /// Call this after any change of the equations. Returns false for a system that has no series.
    bool prepare(System& system);
    void expand(Probe& probe, double time, std::span<const double> states);

    int order() const { return order_; }
    /// The order, or less where the later coefficients are not finite, as those of √t at 0 are.
    int degree() const { return degree_; }
    void truncate(int degree) { degree_ = std::min(degree_, degree); }
    std::size_t width() const { return shape_.width; }
    /// The states, then the work, then the margins.
    const double* coefficients(int order) const { return &table_[static_cast<std::size_t>(order) * width()]; }

    /// The states and the work done since the start, or the first of those.
    void valuesAt(double elapsed, std::span<double> values) const;
    void slopesAt(double elapsed, std::span<double> slopes);

    /// The first time within `length` at which a margin is below 0; infinity if there is none.
    double firstCorner(double length) const;

private:
    int order_;
    int degree_ = 0;
    std::size_t integralCount_ = 0;
    SeriesShape shape_;
    std::vector<double> table_, slopeTable_;
    bool hasSlopes_ = false;
};

} // namespace oscilla

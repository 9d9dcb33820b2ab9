#pragma once

#include "core/integrators/integrator.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

inline bool allFinite(std::span<const double> values) {
    bool isFinite = true; // With no early way out, and so no branch that waits for each number.
    for (const double value : values)
        isFinite &= std::isfinite(value);
    return isFinite;
}

/// The system as a stepper uses it during one call: evaluations are counted, and can be watched.
class Probe {
public:
    Probe(System& system, Statistics& statistics) : system_(system), statistics_(statistics) {}

    System& system() const { return system_; }

    double rates(double time, std::span<const double> state, std::span<double> rates) {
        ++statistics_.evaluations;
        return uncountedRates(time, state, rates);
    }

    /// For a spot check, which is no part of the method and so is not counted.
    double uncountedRates(double time, std::span<const double> state, std::span<double> rates) {
        const double power = system_.rates(time, state, rates);
        if (watching_)
            inspect(time, state, rates, power);
        return power;
    }

    /// System::series(), which stands for `cost` evaluations.
    void series(int order, int cost, double time, std::span<const double> state, std::span<double> table) {
        statistics_.evaluations += cost;
        system_.series(order, time, state, table);
    }

    /// System::evaluateStages(), which stands for `count` evaluations.
    bool stages(const Tableau& tableau, std::size_t count, double time, std::span<const double> state,
                std::span<const double> inputs, std::span<double> results) {
        if (watching_ || !system_.evaluateStages(tableau, time, state, inputs, results))
            return false;
        statistics_.evaluations += static_cast<std::int64_t>(count);
        return true;
    }

    /// An entry that is not finite, as for sqrt(x) at 0, becomes 0: it only guides Newton's method.
    void jacobian(double time, std::span<const double> state, std::span<double> values);

    /// From now on, looks for the first evaluation that is not finite. A failed step is repeated this way,
    /// so that good steps pay nothing for the explanation.
    void watch() { watching_ = true; }
    /// What was found, as a Failure's cause; empty if all was finite.
    const std::string& finding() const { return finding_; }
    /// While watching: the state that had the largest rate at the last evaluation.
    std::size_t fastestState() const { return fastestState_; }

private:
    void inspect(double time, std::span<const double> state, std::span<const double> rates, double power);

    System& system_;
    Statistics& statistics_;
    bool watching_ = false;
    std::string finding_;
    std::size_t fastestState_ = 0;
};

/// The cause when every equation was finite, but a sum of them is not.
inline constexpr const char* overflowCause = "the state grows beyond the largest number";

} // namespace oscilla

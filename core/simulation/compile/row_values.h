#pragma once

#include "core/eval/evaluator.h"
#include "core/expr/force_rows.h"
#include "core/linalg/semidefinite_solver.h"
#include "core/system/system.h"

#include <cmath>

namespace oscilla {

/// How far rounding may have moved a value whose terms have this magnitude.
inline double noiseOf(double magnitude) {
    return std::isfinite(magnitude) ? 8 * std::numeric_limits<double>::epsilon() * magnitude : 0;
}

/// ForceRows as numbers at one point, and the moves along their responses that bring rows to 0.
class RowValues {
public:
    /// Measures are changed by moving the positions of the states that respond, and speeds by moving those
    /// states.
    enum Level { Measures, Speeds };

    RowValues() = default;
    RowValues(Graph& graph, const ForceRows& rows, std::span<const StatePair> pairs, Engine engine);
    void setParameters(std::span<const double> parameters);
    std::size_t count() const { return count_; }

    /// Reads values, gradients and responses. The last may be kept from the reading before.
    void readGeometry(double time, std::span<const double> state, bool keepsResponses = false);
    double value(Level level, std::size_t row) const { return geometry_[level * count_ + row]; }
    double noise(Level level, std::size_t row) const {
        return noiseOf(geometry_[(2 + level) * count_ + row]);
    }
    /// A value beyond this is no rounding, however ill the conditioning.
    double slack(Level level, std::size_t row, std::span<const double> state) const;

    void findCouplings();
    double coupling(std::size_t row, std::size_t force) const { return couplings_[row * count_ + force]; }

    void readLoads(double time, std::span<const double> state) {
        loadReader_.evaluate(time, state, {}, loads_);
    }
    double drift(std::size_t row) const { return loads_[row]; }
    double restitution(std::size_t row) const { return loads_[count_ + row]; }
    double level(bool isStatic, std::size_t row) const { return loads_[(isStatic ? 3 : 2) * count_ + row]; }
    double driftNoise(std::size_t row) const { return noiseOf(loads_[4 * count_ + row]); }
    /// Calls `take(force, slope)` for each force in the row's level.
    template <class Take>
    void forLevelSlopes(bool isStatic, std::size_t row, Take take) const {
        const std::vector<Partial>& slopes =
            isStatic ? pattern_->rows.staticSlopes : pattern_->rows.kineticSlopes;
        const std::size_t first = 5 * count_ + (isStatic ? pattern_->rows.kineticSlopes.size() : 0);
        for (std::size_t k = 0; k < slopes.size(); ++k)
            if (slopes[k].row == row)
                take(slopes[k].column, loads_[first + k]);
    }

    /// Moves the state by each row's response times its amount.
    void push(Level level, std::span<const double> amounts, std::span<double> state);
    /// Brings the rows to 0 by the least move in the metric of the masses. Returns one that it could not.
    std::optional<std::size_t> hold(Level level, double time, std::span<double> state,
                                    std::span<const std::size_t> rows, bool keepsResponses = false);
    /// Solves coupling × amounts = -values among these rows, at the last reading.
    const SemidefiniteSolver& solveFor(Level level, std::span<const std::size_t> rows);

private:
    struct Pattern {
        ForceRows rows;
        std::vector<std::pair<std::size_t, std::size_t>> couplingTerms;
        std::vector<std::size_t> positions; ///< Of the state of each response.
    };

    std::size_t count_ = 0;
    std::shared_ptr<const Pattern> pattern_;
    Evaluator geometryReader_, loadReader_;
    std::vector<double> geometry_, responses_, loads_, couplings_, amounts_, changes_;
    SemidefiniteSolver solver_;
};

} // namespace oscilla

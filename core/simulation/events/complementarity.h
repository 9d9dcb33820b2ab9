#pragma once

#include "core/model/mechanism/reaction_rows.h"
#include "core/simulation/compile/row_values.h"

#include <random>

namespace oscilla {

/// Finds modes in which no contact pulls or is entered, and no friction exceeds its level or pushes the way
/// it slips. It serves for forces and accelerations, and for impulses and speeds alike.
class Complementarity {
public:
    struct Row {
        ReactionPhase<double> phase; ///< The first to be tried, and then the result.
        bool isFree = false;         ///< To change its mode.
        double drift = 0;            ///< The row's result with no force at all.
        double noise = 0;

        ReactionMode mode() const { return static_cast<ReactionMode>(phase.mode); }
        void setMode(ReactionMode mode) { phase.mode = static_cast<double>(mode); }
    };

    std::vector<Row> rows;

    /// The couplings and loads are read already. Against an impulse only the part of a level that follows a
    /// force counts. Returns false if no modes were found.
    bool solve(std::span<const Reaction> reactions, const RowValues& values, bool ofImpulses);
    /// The same for the modes as they stand.
    void solveAsItStands(std::span<const Reaction> reactions, const RowValues& values, bool ofImpulses);

    std::span<const double> forces() const { return forces_; }
    double result(std::size_t row) const { return results_[row]; }

private:
    void solveLinear();
    bool carries(std::size_t row) const;
    double levelOf(std::size_t row, bool isStatic) const;
    std::optional<Row> correctionOf(std::size_t row) const;
    void change(std::size_t row, const Row& corrected, bool atRandom);
    bool releaseOneAtLimit();
    void tidy();

    std::span<const Reaction> reactions_; ///< These three hold during a call.
    const RowValues* values_ = nullptr;
    bool ofImpulses_ = false;
    SemidefiniteSolver solver_;
    std::vector<std::size_t> order_, involved_, places_, faulty_;
    std::vector<double> forces_, results_, slacks_;
    std::vector<char> isDependent_;
    std::minstd_rand random_;
};

} // namespace oscilla

#pragma once

#include "core/analysis/branches/families/solution_family.h"

namespace oscilla {

/// f(x, p) = 0. The unknowns are the states and the value.
///
/// Where the equations conserve a sum of states, or none of them holds some state, equilibria come in whole
/// lines. The one that keeps that sum or that state is taken.
class EquilibriumFamily final : public SolutionFamily {
public:
    EquilibriumFamily(VariedField& field, const BranchPlan& plan, std::span<const double> near,
                      std::span<const double> scales, std::span<const double> totalsOf);

    /// A guess whose tangent leads to higher values.
    static Solution guessAt(std::vector<double> states, double value, std::vector<double> scales);

    bool hasOrbits() const override { return false; }
    double margin() const override { return 0; } // polesOf() has taken rounding out.
    std::vector<double> sideDirection(const Solution& at) override;

protected:
    std::vector<double> weights(const Solution& at) const override;
    std::optional<NewtonStep> newtonStep(const Solution& at, std::span<const double> normal) override;
    void describe(Solution& solution) override;

private:
    struct KeptSum {
        std::vector<double> factors;
        double total = 0;
    };
    /// In the unknowns over their scales, with rows of one size. The normal's row is the last.
    struct LinearSystem {
        Matrix slopes;
        std::vector<double> right;
        std::vector<double> units;
    };

    /// A row that is smaller than this share of its usual size stays small.
    LinearSystem linearSystem(const Solution& at, std::span<const double> normal, double leastRow);

    std::vector<KeptSum> kept_;
    std::vector<double> usualRowSizes_;
};

} // namespace oscilla

#pragma once

#include "core/analysis/branches/families/cyclic_system.h"
#include "core/analysis/branches/families/orbit_curve.h"
#include "core/linalg/lu.h"

namespace oscilla {

/// Periodic orbits by collocation; orbit_curve.h tells of the unknowns. A driven orbit lasts a whole number
/// of the drive's periods. A free one has its duration as an unknown, and no change may slide it along
/// itself.
class OrbitFamily final : public SolutionFamily {
public:
    using SolutionFamily::SolutionFamily;

    /// A guess whose tangent leads to higher values.
    static Solution guessAt(std::vector<double> mesh, std::vector<double> unknowns,
                            std::vector<double> scales);

    bool hasOrbits() const override { return true; }
    double margin() const override { return 1e-7; }
    Solution guessAhead(const Solution& from, double length) const override;
    Solution onMeshOf(const Solution& like, Solution solution) const override;
    std::vector<double> sideDirection(const Solution& at) override;

protected:
    std::vector<double> weights(const Solution& at) const override;
    std::optional<NewtonStep> newtonStep(const Solution& at, std::span<const double> normal) override;
    bool fitMesh(Solution& solution) override;
    void describe(Solution& solution) override;

private:
    void condense(const Solution& at);
    void condenseInterval(const Solution& at, std::size_t interval);
    void addBorder(const Solution& at, std::size_t row, std::span<const double> factors);
    std::optional<NewtonStep> solveWith(const Solution& at, std::span<const double> normal);

    /// Changes of states are over their scales here.
    CyclicSystem system_;
    /// For each interval, how its Gauss points change: a column for each state at its start, for the duration
    /// and the value, and for the residual.
    std::vector<Matrix> responses_;
    std::vector<double> rates_; ///< At the nodes.
    Lu block_;
};

} // namespace oscilla

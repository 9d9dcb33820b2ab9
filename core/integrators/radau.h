#pragma once

#include "core/integrators/adaptive_scheme.h"
#include "core/integrators/stage_solver.h"
#include "core/integrators/tableau.h"

#include <array>

namespace oscilla {

/// Radau IIA of order 5. Its dense output is the collocation cubic u, and its error estimate is that cubic's
/// defect f(u) - u', filtered by (I - h J/μ)⁻¹ so that a stiff component counts by its error and not its
/// rate. The defect at the start of the step is Hairer and Wanner's estimate. A second one within the step
/// keeps the rows right: on a stiff model the ends of a long step can be exact while the cubic between them
/// is not.
class Radau final : public AdaptiveScheme {
public:
    Radau(const Tableau& tableau, const MethodOptions& options);

    std::unique_ptr<AdaptiveScheme> clone() const override { return std::make_unique<Radau>(*this); }
    int errorOrder() const override { return tableau_->errorOrder; }
    bool isImplicit() const override { return true; }
    std::string begin(System& system, std::span<const double> slope) override;
    double attempt(Probe& probe, const TrialStep& step, std::span<const double> start,
                   std::span<double> end) override;
    void interpolate(Probe& probe, const TrialStep& step, std::span<const double> start, double fraction,
                     std::span<double> result) override;

private:
    using StageWeights = std::array<double, 3>;

    /// u(θ) = y₀ + Σ valuesᵢ Zᵢ, and du/dθ = Σ slopesᵢ Zᵢ.
    struct Basis {
        StageWeights values;
        StageWeights slopes;
    };

    Basis basisAt(double fraction) const;
    double combination(const StageWeights& weights, std::span<const double> increments,
                       std::size_t state) const;
    void guessIncrements(double h);
    bool updateFilter(double h);
    double defectNorm(double h, const Basis& basis, std::span<const double> start,
                      std::span<const double> end);
    double estimate(Probe& probe, const TrialStep& step, std::span<const double> start,
                    std::span<const double> end);

    const Tableau* tableau_;
    StageSolver solver_;
    NewtonMatrix filter_;
    std::int64_t filterFactoring_ = -1;
    double takenStep_ = 0; ///< 0 before the first.
    StageWeights takenWork_{};
    std::vector<double> takenIncrements_, increments_, slope_, point_, defect_;
};

} // namespace oscilla

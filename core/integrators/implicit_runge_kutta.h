#pragma once

#include "core/integrators/fixed_step.h"
#include "core/integrators/stage_solver.h"
#include "core/integrators/tableau.h"

namespace oscilla {

/// The part of `a` that couples unknown stages: all of it, less a first stage that is explicit.
Matrix implicitBlock(const Tableau& tableau);

/// An implicit Runge-Kutta method. Its first stage may be explicit if, as for the trapezoid, its last stage
/// is the result.
class ImplicitRungeKutta final : public FixedStepper {
public:
    explicit ImplicitRungeKutta(const Tableau& tableau);

    std::unique_ptr<Stepper> clone() const override { return std::make_unique<ImplicitRungeKutta>(*this); }

private:
    std::string prepare(const System& system) override;
    bool formula(Probe& probe, const Stride& stride, std::span<const double> state,
                 std::span<double> next) override;

    const Tableau* tableau_;
    StageSolver solver_;
    /// d = b A⁻¹. The step is Σ dᵢ Zᵢ, as h Σ bᵢ fᵢ would multiply the rounding in Z by a stiff Jacobian.
    std::vector<double> incrementWeights_;
    std::vector<double> times_, base_, increments_;
};

} // namespace oscilla

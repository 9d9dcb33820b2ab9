#pragma once

#include "core/integrators/catalogue.h"
#include "core/integrators/fixed_step.h"
#include "core/integrators/stage_solver.h"

namespace oscilla {

struct NewmarkRule {
    double beta = 0;
    double gamma = 0.5;
    double alphaM = 0;
    double alphaF = 0;
    std::vector<double> fractions{1}; ///< Of the step, for a composition.

    /// Whether the method's acceleration differs from the true one, and so is part of its state.
    bool remembers() const { return alphaM != alphaF; }
};

/// The Newmark family, in Arnold and Brüls's form, which keeps its order under a varying mass matrix:
///
///     q' = q + h v + h² ((1/2 - β) a + β a')
///     v' = v + h ((1 - γ) a + γ a')
///     (1 - αm) a' + αm a = (1 - αf) f(t', x') + αf f(t, x)
///
/// First-order states and the work advance as velocities do. Velocity Verlet is β = 0, γ = 1/2: it is
/// explicit where forces depend on positions alone, and otherwise solves for v', which keeps it symmetric.
class Newmark final : public FixedStepper {
public:
    explicit Newmark(NewmarkRule rule);

    std::unique_ptr<Stepper> clone() const override { return std::make_unique<Newmark>(*this); }

    /// After a step: a for every state, then for the work; empty unless the method remembers it. The entries
    /// of positions are not used.
    std::span<double> memory() { return rule_.remembers() ? accelerations_ : std::span<double>(); }

private:
    std::string prepare(const System& system) override;
    bool formula(Probe& probe, const Stride& stride, std::span<const double> state,
                 std::span<double> next) override;

    void recall(const FixedStepper& other) override;
    void carryOn(Probe& probe, const Stride& stride, std::span<const double> state);
    std::optional<double> substep(Probe& probe, StageSolver& solver, double endTime, double h);
    bool kickExplicitly(Probe& probe, double endTime, double h, double weight);

    NewmarkRule rule_;
    std::vector<StageSolver> solvers_; ///< One a fraction, so that each keeps its factors.
    bool explicit_ = false;
    bool conservative_ = false;
    double lastStep_ = 0; ///< 0 before the first.
    std::vector<double> state_;
    std::vector<double> slope_; ///< f at state_, then the rate of work.
    std::vector<double> accelerations_, base_, increments_;
    std::vector<double> openingLead_; ///< a - f as the last step began, if the method remembers a.
    bool recalled_ = false;
};

std::unique_ptr<Stepper> makeVerlet(const Method&, const MethodOptions&);
std::unique_ptr<Stepper> makeYoshida(const Method&, const MethodOptions&);
std::unique_ptr<Stepper> makeNewmark(const Method&, const MethodOptions& options);
std::unique_ptr<Stepper> makeGeneralizedAlpha(const Method&, const MethodOptions& options);

} // namespace oscilla

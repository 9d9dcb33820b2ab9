#pragma once

#include "core/integrators/fixed_step.h"
#include "core/integrators/slopes.h"
#include "core/integrators/tableau.h"

namespace oscilla {

/// An explicit Runge-Kutta method. Compiled steps must round exactly as this does, with h = Stride::step:
///
///     k₀ = f(from, x)
///     kᵢ = f(stageTime(stride, cᵢ), x + h * Σ aᵢⱼ kⱼ)
///     x ← x + h * Σ bⱼ kⱼ            work ← work + h * Σ bⱼ powerⱼ
///
/// Each Σ adds its products from the left, starts with the first product, and omits weights that are 0.
class ExplicitRungeKutta final : public FixedStepper {
public:
    explicit ExplicitRungeKutta(const Tableau& tableau) : tableau_(&tableau) {}

    std::unique_ptr<Stepper> clone() const override { return std::make_unique<ExplicitRungeKutta>(*this); }
    bool march(System& system, March& march) override;
    bool overshoots() const override { return tableau_->b.size() == 1; }

private:
    std::string prepare(const System& system) override;
    bool formula(Probe& probe, const Stride& stride, std::span<const double> state,
                 std::span<double> next) override;
    void stageByStage(Probe& probe, const Stride& stride, std::span<const double> state,
                      std::span<double> next);

    const Tableau* tableau_;
    Slopes slopes_;
    std::vector<double> marched_; ///< Two points, which take turns.
};

} // namespace oscilla

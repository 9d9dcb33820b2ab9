#pragma once

#include "core/integrators/adaptive_integrator.h"
#include "core/integrators/exact.h"

namespace oscilla {

/// `exact` whenever it applies, which an edit can change. Otherwise DOP853 at a tight tolerance; and when a
/// stride takes that many steps, Radau races it over the stride, and the winner goes on.
class TrueSolution final : public Integrator {
public:
    TrueSolution();

    std::unique_ptr<Integrator> clone() const override { return std::make_unique<TrueSolution>(*this); }
    void restart() override;
    std::optional<Failure> advance(System& system, const Stride& stride, std::span<double> state,
                                   double& work) override;
    Statistics statistics() const override;

private:
    std::optional<Failure> race(System& system, const Stride& stride, std::span<double> state, double& work);

    std::optional<bool> isExact_;
    Exact exact_;
    std::array<AdaptiveIntegrator, 2> runners_;
    std::size_t leader_ = 0;
    std::int64_t allowance_ = 0; ///< The attempts that the leader has for a stride before it is challenged.
};

} // namespace oscilla

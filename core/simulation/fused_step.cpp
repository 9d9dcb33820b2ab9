#include "core/simulation/fused_step.h"

#include "core/integrators/explicit_runge_kutta.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

class FusedStep final : public Integrator {
public:
    FusedStep(const Tableau& tableau, const Evaluator& step, std::size_t stateCount)
        : tableau_(&tableau), step_(step), next_(stateCount + 1) {}

    std::unique_ptr<Integrator> clone() const override { return std::make_unique<FusedStep>(*this); }
    void restart() override {}
    Statistics statistics() const override { return statistics_; }

    std::optional<Failure> advance(System& system, const Stride& stride, std::span<double> state,
                                   double& work) override {
        step_.evaluate(stride.from, state, std::array{stride.to, stride.step}, next_);
        next_.back() += work;
        statistics_.evaluations += std::ssize(tableau_->b);
        if (!std::ranges::all_of(next_, [](double value) { return std::isfinite(value); })) {
            // Stage by stage, the same step finds out which equation failed.
            if (auto failure = ExplicitRungeKutta(*tableau_).advance(system, stride, state, work))
                return failure;
        } else {
            // One number at a time: a wider load would have to wait for the stores just made.
            const volatile double* next = next_.data();
            for (double& value : state)
                value = *next++;
            work = *next;
        }
        ++statistics_.steps;
        statistics_.lastStep = stride.step;
        return std::nullopt;
    }

private:
    const Tableau* tableau_;
    Evaluator step_;
    std::vector<double> next_; ///< The next state, then the work.
    Statistics statistics_;
};

} // namespace

std::unique_ptr<Integrator> makeFastIntegrator(const Method& method, const MethodOptions& options,
                                               ModelSystem& system) {
    if (method.family == Family::Explicit)
        if (const Evaluator* step = system.fusedStep(*method.tableau))
            return std::make_unique<FusedStep>(*method.tableau, *step, system.structure().stateCount);
    return makeIntegrator(method, options, system);
}

} // namespace oscilla

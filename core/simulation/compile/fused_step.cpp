#include "core/simulation/compile/fused_step.h"

#include "core/integrators/adaptive_integrator.h"
#include "core/integrators/embedded_pair.h"
#include "core/integrators/explicit_runge_kutta.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// Returns the end of what was read. It copies one number at a time: a wider load would have to wait until
/// the stores just made have reached the cache.
const volatile double* copyFresh(const volatile double* source, std::span<double> target) {
    for (double& value : target)
        value = *source++;
    return source;
}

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
            work = *copyFresh(next_.data(), state);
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

class FusedAttempt {
public:
    FusedAttempt(const Tableau& tableau, const Evaluator& attempt, std::size_t stateCount)
        : tableau_(&tableau), attempt_(attempt), inputs_(tableau.error.size() + stateCount + 1),
          results_(tableau.error.size() * (stateCount + 1) + stateCount) {}

    void operator()(const TrialStep& step, std::span<const double> start, Slopes& slopes,
                    std::span<double> end, std::span<double> error) {
        const std::size_t stageCount = tableau_->error.size();
        inputs_[0] = step.length;
        for (std::size_t stage = 1; stage < stageCount; ++stage)
            inputs_[stage] = step.timeAt(tableau_->c[stage]);
        copyFresh(slopes[0].data(), std::span(inputs_).subspan(stageCount));
        attempt_.evaluate(0, start, inputs_, results_);
        const std::size_t slopeNumbers = (stageCount - 1) * end.size();
        copyFresh(copyFresh(results_.data() + slopeNumbers, end), error);
        std::copy_n(results_.data(), slopeNumbers, slopes[1].data()); // They lie one after another.
    }

private:
    const Tableau* tableau_;
    Evaluator attempt_;
    std::vector<double> inputs_;
    std::vector<double> results_;
};

} // namespace

std::unique_ptr<Integrator> makeFastIntegrator(const Method& method, const MethodOptions& options,
                                               ModelSystem& system) {
    const Evaluator* fused = method.tableau && !method.implicit ? system.fusedStep(*method.tableau) : nullptr;
    if (!fused)
        return makeIntegrator(method, options, system);
    const Tableau& tableau = *method.tableau;
    const std::size_t stateCount = system.structure().stateCount;
    if (!method.adaptive)
        return std::make_unique<FusedStep>(tableau, *fused, stateCount);
    return std::make_unique<AdaptiveIntegrator>(
        std::make_unique<EmbeddedPair>(tableau, options, FusedAttempt(tableau, *fused, stateCount)), options);
}

} // namespace oscilla

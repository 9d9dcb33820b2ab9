#include "core/base/cloned.h"
#include "core/base/interruption.h"
#include "core/integrators/true_solution.h"

#include <algorithm>
#include <utility>

// The library's Integrator, for programs that bring their own System and their own loop. Oscilla's own runs
// use steppers, in Run.
namespace oscilla {
namespace {

class StepperIntegrator final : public Integrator {
public:
    StepperIntegrator(std::unique_ptr<Stepper> stepper, bool adaptive)
        : stepper_(std::move(stepper)), adaptive_(adaptive) {}

    std::unique_ptr<Integrator> clone() const override { return std::make_unique<StepperIntegrator>(*this); }
    void restart() override { started_ = false; }
    Statistics statistics() const override { return stepper_->statistics(); }

    std::optional<Failure> advance(System& system, const Stride& stride, std::span<double> state,
                                   double& work) override {
        if (!started_ || !adaptive_) {
            point_.assign(state.begin(), state.end());
            point_.push_back(0);
            (*stepper_.*(started_ ? &Stepper::resume : &Stepper::start))(stride.from, point_);
        }
        for (int steps = 0; adaptive_ ? stepper_->reached() < stride.to : steps == 0;
             steps = steps % 64 + 1) {
            if (steps == 64)
                checkInterruption();
            if (auto failure = stepper_->step(system, stride)) {
                started_ = false;
                return failure;
            }
        }
        started_ = true;
        const double reportedWork = point_.back();
        if (stepper_->reached() == stride.to)
            std::ranges::copy(stepper_->end(), point_.begin());
        else
            stepper_->interpolate(system, stride.to, point_);
        std::copy_n(point_.begin(), state.size(), state.begin());
        work += point_.back() - reportedWork;
        return std::nullopt;
    }

private:
    Cloned<Stepper> stepper_;
    bool adaptive_;
    bool started_ = false;
    std::vector<double> point_;
};

} // namespace

std::unique_ptr<Integrator> makeIntegrator(const Method& method, const MethodOptions& options,
                                           const System&) {
    return std::make_unique<StepperIntegrator>(method.make(method, options), method.adaptive);
}

std::unique_ptr<Integrator> makeFixedStepIntegrator(const Method& method, const MethodOptions& options) {
    return std::make_unique<StepperIntegrator>(makeFixedStepper(method, options), false);
}

std::unique_ptr<Integrator> makeTrueSolution(const System&) {
    return std::make_unique<StepperIntegrator>(std::make_unique<TrueSolution>(), true);
}

} // namespace oscilla

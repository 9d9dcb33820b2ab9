#include "core/analysis/comparison/accuracy_study.h"

#include "core/analysis/comparison/model_modes.h"
#include "core/base/platform.h"
#include "core/integrators/true_solution.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/run/run.h"

namespace oscilla {
namespace {

constexpr int checkpointCount = 4;
constexpr int refinementCount = 23;

using Checkpoints = std::vector<std::vector<double>>;

class AccuracyMeter {
public:
    AccuracyMeter(const Setup& setup, double stretch, const Progress& progress) : system_(setup) {
        const double rate = modesOf(setup, system_, 48).fastestRate();
        until_ = std::min(setup.until, stretch * std::max(12 / rate, 32 * setup.dt));
        // A model that waits at rest for a signal has shown nothing by then.
        if (const double jump = system_.nextJump(0); jump < setup.until)
            until_ = std::min(setup.until, until_ + jump);

        Run truth(system_, std::make_unique<TrueSolution>(), {until_ / checkpointCount, until_},
                  {.progress = {progress.stop}});
        truth_ = checkpointsOf(truth);
        if (truth.failure() &&
            !truth.failure()->isFault()) { // The study ends well before the event that ends the run.
            until_ = 0.8 * truth.time();
            truth = Run(system_, std::make_unique<TrueSolution>(), {until_ / checkpointCount, until_},
                        {.progress = {progress.stop}});
            truth_ = checkpointsOf(truth);
        }
        if (const auto& failure = truth.failure())
            throw MathError(describeFailure("The true solution", *failure));
        for (const std::vector<double>& state : truth_)
            scale_ = std::max(scale_, lengthOf(state));
    }

    double until() const { return until_; }

    AccuracyCurve curveOf(const LaneSpec& lane, Refinement refinement, const Progress& progress) {
        const Method& method = methodNamed(lane.method);
        AccuracyCurve curve;
        if (verdictFor(method, system_).kind == Verdict::Kind::Unavailable)
            return curve;
        Run::Budget budget{std::max<std::int64_t>(3000, 10'000'000 / (std::ssize(truth_.front()) + 10)),
                           {progress.stop}};
        const bool choosesSteps = method.adaptive && refinement == Refinement::StepOrTolerance;
        for (int level = 0, steps = 0; level < refinementCount && budget.evaluations > 0; ++level) {
            progress.update(static_cast<double>(level) / refinementCount);
            steps =
                std::max(steps + checkpointCount, checkpointCount * static_cast<int>(std::exp2(level / 2.0)));
            Run run(system_,
                    choosesSteps ? method.make(method, tightened(lane.options, level))
                                 : makeFixedStepper(method, lane.options),
                    {until_ / (choosesSteps ? checkpointCount : steps), until_}, budget);
            const auto point = measure(run);
            budget.evaluations -= run.statistics().evaluations;
            if (!point)
                continue;
            curve.points.push_back(*point);
            if (point->error <= 1e-13 * scale_)
                break;
        }
        curve.order = orderOf(curve.points);
        return curve;
    }

private:
    static MethodOptions tightened(MethodOptions options, int level) {
        const double rtol = std::pow(10.0, -2 - level / 2.0);
        options.atol *= rtol / options.rtol;
        options.rtol = rtol;
        return options;
    }

    static Checkpoints checkpointsOf(Run& run) {
        Checkpoints states;
        const std::int64_t rows = run.grid().tickAt(run.grid().end);
        for (int k = 1; k <= checkpointCount && run.advanceTo(k * rows / checkpointCount); ++k)
            states.emplace_back(run.states().begin(), run.states().end());
        return states;
    }

    /// Nothing for a run that failed or blew up.
    std::optional<AccuracyPoint> measure(Run& run) const {
        run.compileAhead();
        const double started = platform::threadSeconds();
        Checkpoints states = checkpointsOf(run);
        if (run.failure())
            return std::nullopt;
        const double taken = platform::threadSeconds() - started;
        double error = 0;
        for (std::size_t k = 0; k < states.size(); ++k) {
            std::ranges::transform(states[k], truth_[k], states[k].begin(), std::minus());
            error = std::max(error, lengthOf(states[k]));
        }
        if (error > 100 * scale_)
            return std::nullopt;
        const Statistics& statistics = run.statistics();
        return AccuracyPoint{until_ / static_cast<double>(statistics.steps), error,
                             static_cast<double>(statistics.evaluations), taken};
    }

    std::optional<double> orderOf(std::vector<AccuracyPoint> points) const {
        std::erase_if(points, [this](const AccuracyPoint& point) { return point.error <= 2e-12 * scale_; });
        if (points.size() < 3)
            return std::nullopt;
        const AccuracyPoint& coarse = points[points.size() - 3];
        return std::log(coarse.error / points.back().error) / std::log(coarse.step / points.back().step);
    }

    ModelSystem system_;
    double until_ = 0;
    double scale_ = 0;
    Checkpoints truth_;
};

} // namespace

AccuracyStudy studyAccuracy(const Setup& setup, Refinement refinement, const Progress& progress) {
    // The cautious first steps of an adaptive method must not weigh much in its cost.
    AccuracyMeter meter(setup, refinement == Refinement::Step ? 1 : 4, progress);
    AccuracyStudy study{meter.until()};
    const auto share = [&](std::size_t lane) {
        return static_cast<double>(lane) / static_cast<double>(setup.lanes.size());
    };
    for (std::size_t lane = 0; lane < setup.lanes.size(); ++lane) {
        study.curves.push_back(
            meter.curveOf(setup.lanes[lane], refinement, progress.part(share(lane), share(lane + 1))));
        study.curves.back().lane = lane;
    }
    return study;
}

} // namespace oscilla

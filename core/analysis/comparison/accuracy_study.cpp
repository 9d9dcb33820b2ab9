#include "core/analysis/comparison/accuracy_study.h"

#include "core/analysis/comparison/model_modes.h"
#include "core/base/platform.h"
#include "core/integrators/catalogue.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/frame.h"

namespace oscilla {
namespace {

constexpr int checkpointCount = 4;
constexpr int refinementCount = 23;

using Checkpoints = std::vector<std::vector<double>>;

struct BudgetSpent {};

/// Lets a run be cancelled, or given up, within a stride.
class MeteredSystem final : public System {
public:
    MeteredSystem(System& inner, const Progress& progress, std::size_t budget)
        : inner_(inner), progress_(progress), budget_(budget) {}

    const Structure& structure() const override { return inner_.structure(); }
    Traits traits() const override { return inner_.traits(); }
    double nextJump(double time) const override { return inner_.nextJump(time); }

    double rates(double time, std::span<const double> state, std::span<double> rates) override {
        if (budget_-- == 0)
            throw BudgetSpent();
        progress_.check();
        return inner_.rates(time, state, rates);
    }

    void jacobian(double time, std::span<const double> state, std::span<double> values) override {
        inner_.jacobian(time, state, values);
    }

    std::string explainNonFinite(double time, std::span<const double> state) override {
        return inner_.explainNonFinite(time, state);
    }

private:
    System& inner_;
    const Progress& progress_;
    std::size_t budget_;
};

class AccuracyBench {
public:
    AccuracyBench(const Setup& setup, double stretch, const Progress& progress)
        : system_(setup), start_(initialState(setup)) {
        const double rate = modesOf(setup, system_, 48).fastestRate();
        until_ = std::min(setup.until, stretch * std::max(12 / rate, 32 * setup.dt));
        // A model that waits at rest for a signal has shown nothing by then.
        if (const double jump = system_.nextJump(0); jump < setup.until)
            until_ = std::min(setup.until, until_ + jump);

        MeteredSystem metered(system_, progress, std::numeric_limits<std::size_t>::max());
        if (const auto failure = run(*makeTrueSolution(system_), metered, checkpointCount, truth_))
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
        const std::size_t budget = std::max<std::size_t>(3000, 10'000'000 / (start_.size() + 10));
        MeteredSystem metered(system_, progress, budget);
        try {
            for (int level = 0, steps = 0; level < refinementCount; ++level) {
                progress.update(static_cast<double>(level) / refinementCount);
                steps = std::max(steps + checkpointCount,
                                 checkpointCount * static_cast<int>(std::exp2(level / 2.0)));
                const auto point =
                    method.adaptive && refinement == Refinement::StepOrTolerance
                        ? measure(*makeIntegrator(method, tightened(lane.options, level), system_), metered,
                                  checkpointCount)
                        : measure(*makeFixedStepIntegrator(method, lane.options), metered, steps);
                if (!point)
                    continue;
                curve.points.push_back(*point);
                if (point->error <= 1e-13 * scale_)
                    break;
            }
        } catch (const BudgetSpent&) {
            // The points so far stand.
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

    std::optional<Failure> run(Integrator& integrator, System& system, int rows, Checkpoints& states) const {
        std::vector<double> state = start_;
        double work = 0;
        const double step = until_ / rows;
        for (int row = 1; row <= rows; ++row) {
            const Stride stride{(row - 1) * step, row == rows ? until_ : row * step, step, until_};
            if (auto failure = integrator.advance(system, stride, state, work))
                return failure;
            if (row % (rows / checkpointCount) == 0)
                states.push_back(state);
        }
        return std::nullopt;
    }

    /// Nothing for a run that failed or blew up.
    std::optional<AccuracyPoint> measure(Integrator& integrator, System& system, int rows) const {
        Checkpoints states;
        const double started = platform::threadSeconds();
        if (run(integrator, system, rows, states))
            return std::nullopt;
        const double taken = platform::threadSeconds() - started;
        double error = 0;
        for (std::size_t k = 0; k < states.size(); ++k) {
            std::ranges::transform(states[k], truth_[k], states[k].begin(), std::minus());
            error = std::max(error, lengthOf(states[k]));
        }
        if (error > 100 * scale_)
            return std::nullopt;
        const Statistics statistics = integrator.statistics();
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
    std::vector<double> start_;
    double until_ = 0;
    double scale_ = 0;
    Checkpoints truth_;
};

} // namespace

AccuracyStudy studyAccuracy(const Setup& setup, Refinement refinement, const Progress& progress) {
    // The cautious first steps of an adaptive method must not weigh much in its cost.
    AccuracyBench bench(setup, refinement == Refinement::Step ? 1 : 4, progress);
    AccuracyStudy study{bench.until()};
    const auto share = [&](std::size_t lane) {
        return static_cast<double>(lane) / static_cast<double>(setup.lanes.size());
    };
    for (std::size_t lane = 0; lane < setup.lanes.size(); ++lane) {
        study.curves.push_back(
            bench.curveOf(setup.lanes[lane], refinement, progress.part(share(lane), share(lane + 1))));
        study.curves.back().lane = lane;
    }
    return study;
}

} // namespace oscilla

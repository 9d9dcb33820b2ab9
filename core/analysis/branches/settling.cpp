#include "core/analysis/branches/settling.h"

#include "core/analysis/branches/equations/state_scales.h"
#include "core/analysis/branches/families/orbit_mesh.h"
#include "core/analysis/sweep/sweep_result.h"
#include "core/base/number_text.h"
#include "core/expr/calculus.h"
#include "core/integrators/catalogue.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/compile/block.h"
#include "core/simulation/run/run.h"

#include <numbers>

// The run goes on in rounds, each twice as long as the last. It notes its state once a period of the drive,
// or else at each peak of its liveliest state, and after each round looks back for a state like the last.
namespace oscilla {
namespace {

constexpr double wholeTurn = 2 * std::numbers::pi;
constexpr std::size_t mostPassagesInOrbit = 32;
constexpr int rowsInPeriod = 8;

/// A guard that is the rate of one state, or the sine of one angle; the factors choose which.
class PassageGuard final : public Block {
public:
    explicit PassageGuard(std::vector<double> factors) : factors_(std::move(factors)) {}

    Numbers numbers() const override { return {factors_}; }
    void watch(Wiring& wiring) const override {
        Graph& graph = wiring.graph;
        std::vector<Expr> terms;
        for (std::size_t i = 0; i < factors_.size(); ++i)
            terms.push_back(graph.multiply(wiring.slot(factors_[i]),
                                           i % 2 == 0 ? wiring.driven.rates[i / 2]
                                                      : graph.apply(Op::Sin, graph.state(i / 2))));
        wiring.driven.guards.push_back(balancedSum(graph, terms));
    }

private:
    std::vector<double> factors_;
};

std::vector<double> magnitudesOfStates(std::vector<double> states) {
    for (double& state : states)
        state = std::abs(state);
    return states;
}

class Settler final : Run::Observer {
public:
    Settler(BranchProblem& problem, OrbitFamily& family, const Progress& progress)
        : problem_(problem), family_(family), field_(problem.field), value_(problem.plan.from),
          scales_(stateScales(field_, problem.plan, problem.start, magnitudesOfStates(problem.start))),
          options_{.rtol = 1e-9, .atol = 1e-12 * std::ranges::min(scales_)},
          mostEvaluations_(static_cast<std::int64_t>(2e7 / static_cast<double>(field_.size() + 6))),
          progress_(progress), run_(runOf(ModelSystem(watching(0)), {"dop853", options_},
                                          {8 * mostEvaluations_, {progress.stop}})) {}

    Solution settle() {
        double length = firstRound();
        for (int round = 0; round < 80 && run_.statistics().evaluations < mostEvaluations_;
             ++round, length *= 2) {
            progress_.update(static_cast<double>(run_.statistics().evaluations) /
                             static_cast<double>(mostEvaluations_));
            runRound(length);
            if (!field_.isDriven() && isAtRest())
                fail("comes to rest. Follow its equilibria instead, or start where it swings");
            if (auto orbit = repeatingOrbit())
                return std::move(*orbit);
            prepareNextRound();
        }
        if (auto orbit = field_.isDriven() ? undampedOrbit() : std::nullopt)
            return std::move(*orbit);
        fail("has not settled on a periodic motion by t = " + roundedText(run_.time(), 3) +
             ", and may be chaotic or quasi-periodic. Start where it is periodic");
    }

private:
    struct Passage {
        double time = 0;
        std::vector<double> states;
    };

    [[noreturn]] void fail(const std::string& what) const {
        throw MathError("at " + problem_.plan.name + " = " + roundedText(value_, 6) + " the run " + what);
    }

    Setup watching(std::size_t choice) const {
        Setup setup = problem_.running;
        std::vector<double> factors(2 * field_.size());
        factors[choice] = 1;
        if (!field_.isDriven())
            setup.blocks.push_back(std::make_shared<PassageGuard>(std::move(factors)));
        return setup;
    }

    std::vector<double> pointNow() const {
        std::vector<double> point(run_.states().begin(), run_.states().end());
        point.push_back(value_);
        return point;
    }

    std::vector<Complex> polesNow() {
        const Matrix a = field_.stateMatrix(0, pointNow());
        return std::isfinite(largestMagnitude(a.values())) ? eigenvalues((1 / field_.timeUnit(value_)) * a)
                                                           : std::vector<Complex>(1);
    }

    double fastestRate() {
        return std::abs(std::ranges::max(polesNow(), {}, [](Complex pole) { return std::abs(pole); }));
    }

    /// It outlasts all steps and pulses.
    double firstRound() {
        double quiet = 0;
        for (const Signal& signal : problem_.running.inputs)
            if (signal.kind == SignalKind::Step || signal.kind == SignalKind::Pulse)
                quiet = std::max(quiet, 1.5 * (signal.start + signal.width));
        if (!field_.isDriven())
            return quiet + (fastestRate() > 0 ? 40 / fastestRate() : problem_.running.until);
        const double period = field_.timeUnit(value_);
        if (!std::isnormal(period))
            fail("has a drive with no period. Start where its frequency is above 0");
        return period * (4 + std::ceil(quiet / period));
    }

    void runRound(double length) {
        const double rows =
            field_.isDriven() ? rowsInPeriod * std::round(length / field_.timeUnit(value_)) : 200;
        passages_.clear();
        swings_.assign(field_.size(), {});
        stepsBefore_ = run_.statistics().steps;
        run_.regrid({.dt = length / rows, .origin = run_.time()}, 0);
        if (!run_.advanceTo(static_cast<std::int64_t>(rows), this))
            fail("stops at t = " + roundedText(run_.failure()->time) + ": " + run_.failure()->cause);
    }

    void atRow(Run& run) override {
        for (std::size_t i = 0; i < swings_.size(); ++i)
            swings_[i].cover(run.states()[i]);
        if (field_.isDriven() && run.tick() % rowsInPeriod == 0)
            atGuard(run, 0, false);
    }

    void atGuard(Run& run, std::size_t, bool nowAbove) override {
        if (!nowAbove)
            passages_.push_back({run.time(), {run.states().begin(), run.states().end()}});
    }

    void prepareNextRound() {
        const double meanStep =
            (run_.time() - run_.grid().origin) / static_cast<double>(run_.statistics().steps - stepsBefore_);
        if (!isStiff_ && run_.statistics().steps > 3000 && fastestRate() * meanStep > 3) {
            isStiff_ = true;
            const Method& method = methodNamed("radau5");
            run_.replaceStepper(method.make(method, options_));
        }
        std::size_t choice = 2 * liveliestState();
        for (const std::size_t angle : problem_.angles)
            if (swings_[angle].size() > 2 * wholeTurn)
                choice = 2 * angle + 1;
        if (!field_.isDriven())
            run_.edit([&](ModelSystem& system, std::span<double>) { system.update(watching(choice)); });
    }

    std::size_t liveliestState() const {
        return std::ranges::max(indexRange(0, swings_.size()), {},
                                [&](std::size_t i) { return swings_[i].size() / scales_[i]; });
    }
    double widestSwing() const { return swings_[liveliestState()].size() / scales_[liveliestState()]; }

    /// A slow creep hardly moves either, but has no equilibrium close by.
    bool isAtRest() {
        if (widestSwing() == 0 || widestSwing() > 1e-5)
            return widestSwing() == 0;
        const std::vector<double> way =
            minimumNormSolution(field_.stateMatrix(0, pointNow()), field_.rates(0, pointNow()));
        for (std::size_t i = 0; i < way.size(); ++i)
            if (!(std::abs(way[i]) < 1e-5 * scales_[i]))
                return false;
        return polesNow().back().real() <= 1e-12 * fastestRate();
    }

    /// How far apart two states are, in shares of the motion's swing, but for whole turns.
    double distanceBetween(std::span<const double> a, std::span<const double> b,
                           std::span<const double> turns) const {
        double distance = 0;
        for (std::size_t i = 0; i < swings_.size(); ++i) {
            const double swing = turns[i] != 0 ? wholeTurn : swings_[i].size();
            const double least = (1e-3 * std::min(1.0, widestSwing()) + 1e-7) * scales_[i];
            distance = std::max(distance, std::abs(a[i] - b[i] - turns[i]) / std::max(swing, least));
        }
        return distance;
    }

    std::vector<double> turnsBetweenStates(std::span<const double> later,
                                           std::span<const double> earlier) const {
        std::vector<double> turns(field_.size());
        for (const std::size_t angle : problem_.angles)
            turns[angle] = wholeTurn * std::round((later[angle] - earlier[angle]) / wholeTurn);
        return turns;
    }

    std::optional<Solution> repeatingOrbit() {
        int tries = 0;
        for (std::size_t back = 1; back <= mostPassagesInOrbit && back < passages_.size() && tries < 3;
             ++back) {
            const Passage& last = passages_.back();
            const Passage& earlier = passages_[passages_.size() - 1 - back];
            const std::vector<double> turns = turnsBetweenStates(last.states, earlier.states);
            const double distance = distanceBetween(last.states, earlier.states, turns);
            if (distance > 0.01)
                continue;
            ++tries;
            const Solution guess =
                sampledOrbit(field_.isDriven() ? static_cast<double>(back) : last.time - earlier.time, turns);
            auto orbit = family_.corrected(guess, SolutionFamily::Keeping::Value, 12);
            if (distance < 1e-6 && widestSwing() > 1e-5)
                requireIsolated(orbit);
            // A symmetry may keep the run on an orbit that is unstable.
            if (orbit && (orbit->point.isStable || distance < 1e-8) && liesNear(*orbit, guess) &&
                goesRoundOnce(*orbit, back))
                return orbit;
        }
        return std::nullopt;
    }

    void requireIsolated(const std::optional<Solution>& orbit) const {
        if (!family_.obstacle().empty())
            fail("repeats, but " + family_.obstacle());
        if (!orbit || std::ranges::any_of(orbit->exponents, [](Complex z) { return std::abs(z) < 1e-6; }))
            fail("is on one of a whole family of periodic motions, as where there is no damping or a "
                 "coordinate is "
                 "free. Only an orbit that stands alone has a branch");
    }

    bool liesNear(const Solution& orbit, const Solution& guess) const {
        std::vector<double> start = pointAtPhase(orbit, 0);
        std::ranges::transform(orbit.turns, start, start.begin(), std::plus());
        return distanceBetween(start, pointAtPhase(guess, 0), orbit.turns) < 0.05;
    }

    bool goesRoundOnce(const Solution& orbit, std::size_t passages) const {
        const std::vector<double> start = pointAtPhase(orbit, 0);
        for (std::size_t parts = 2; parts <= passages; ++parts) {
            const std::vector<double> later = pointAtPhase(orbit, 1 / static_cast<double>(parts));
            if (passages % parts == 0 &&
                distanceBetween(later, start, turnsBetweenStates(later, start)) < 1e-5)
                return false;
        }
        return true;
    }

    /// With no damping the start is never forgotten, but there may be an orbit in the midst of the motion.
    std::optional<Solution> undampedOrbit() {
        Solution guess = sampledOrbit(1, std::vector<double>(field_.size()));
        for (std::size_t k = 0; k + 2 < guess.unknowns.size(); ++k)
            guess.unknowns[k] = (swings_[k % swings_.size()].low + swings_[k % swings_.size()].high) / 2;
        auto orbit = family_.corrected(guess, SolutionFamily::Keeping::Value, 30);
        if (!orbit ||
            std::ranges::any_of(orbit->exponents, [](Complex z) { return std::abs(z.real()) > 1e-2; }))
            return std::nullopt;
        problem_.notices.emplace_back(
            "With so little damping the run does not settle, so the branch starts from a "
            "motion that has the period of the drive.");
        return orbit;
    }

    /// The run's next `duration`, on a mesh that suits it.
    Solution sampledOrbit(double duration, const std::vector<double>& turns) {
        std::optional<std::vector<double>> mesh = evenMesh(12);
        Solution orbit;
        for (int round = 0; mesh && round < 10; ++round) {
            Run copy = run_;
            orbit = OrbitFamily::guessAt(
                *mesh,
                sampledOnMesh(*mesh, field_.size(), duration, value_,
                              [&](double phase) {
                                  copy.reach(run_.time() + phase * duration * field_.timeUnit(value_));
                                  return std::vector(copy.states().begin(), copy.states().end());
                              }),
                scales_);
            orbit.turns = turns;
            for (std::size_t i = 0; i < scales_.size(); ++i)
                orbit.scales[i] = std::max(scales_[i], turns[i] == 0 ? swings_[i].size() / 2 : wholeTurn);
            try {
                mesh = betterMesh(field_, orbit);
            } catch (const MathError& error) {
                fail("repeats, but " + std::string(error.what()));
            }
        }
        return orbit;
    }

    BranchProblem& problem_;
    OrbitFamily& family_;
    VariedField& field_;
    double value_;
    std::vector<double> scales_;
    MethodOptions options_;
    std::int64_t mostEvaluations_;
    const Progress& progress_;
    Run run_;
    std::vector<Passage> passages_;
    std::vector<Swing> swings_;
    std::int64_t stepsBefore_ = 0;
    bool isStiff_ = false;
};

} // namespace

Solution settledOrbit(BranchProblem& problem, OrbitFamily& family, const Progress& progress) {
    Solution orbit = Settler(problem, family, progress).settle();
    std::vector<double> sizes;
    for (std::size_t i = 0; i < orbit.scales.size(); ++i) {
        orbit.origin[i] = (orbit.point.low[i] + orbit.point.high[i]) / 2;
        sizes.push_back(std::max(-orbit.point.low[i], orbit.point.high[i]));
    }
    orbit.scales = stateScales(problem.field, problem.plan, orbit.origin, sizes);
    return orbit;
}

} // namespace oscilla

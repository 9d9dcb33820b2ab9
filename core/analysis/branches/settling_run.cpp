#include "core/analysis/branches/settling_run.h"

#include "core/analysis/branches/equations/state_scales.h"
#include "core/base/number_text.h"
#include "core/integrators/catalogue.h"
#include "core/linalg/least_squares.h"
#include "core/linalg/matrix_parts.h"
#include "core/simulation/compile/block.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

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

} // namespace

SettlingRun::SettlingRun(BranchProblem& problem, const Progress& progress)
    : problem_(problem), field_(problem.field), value_(problem.plan.from),
      scales_(stateScales(field_, problem.plan, problem.start, problem.start)),
      options_{.rtol = 1e-9, .atol = 1e-12 * std::ranges::min(scales_)},
      mostEvaluations_(static_cast<std::int64_t>(2e7 / static_cast<double>(field_.size() + 6))),
      run_(runOf(ModelSystem(watching(0)), {"dop853", options_}, {8 * mostEvaluations_, {progress.stop}})) {}

double SettlingRun::shareSpent() const {
    return static_cast<double>(run_.statistics().evaluations) / static_cast<double>(mostEvaluations_);
}

void SettlingRun::fail(const std::string& what) const {
    throw MathError("at " + problem_.name + " = " + roundedText(value_, 6) + " the run " + what);
}

Setup SettlingRun::watching(std::size_t choice) const {
    Setup setup = problem_.running;
    std::vector<double> factors(2 * field_.size());
    factors[choice] = 1;
    if (!field_.isDriven())
        setup.blocks.push_back(std::make_shared<PassageGuard>(std::move(factors)));
    return setup;
}

std::vector<double> SettlingRun::pointNow() const {
    std::vector<double> point(run_.states().begin(), run_.states().end());
    point.push_back(value_);
    return point;
}

std::vector<Complex> SettlingRun::polesNow() {
    const Matrix a = field_.stateMatrix(0, pointNow());
    return std::isfinite(largestMagnitude(a.values())) ? eigenvalues((1 / field_.timeUnit(value_)) * a)
                                                       : std::vector<Complex>(1);
}

double SettlingRun::fastestRate() {
    return std::abs(std::ranges::max(polesNow(), {}, [](Complex pole) { return std::abs(pole); }));
}

// It outlasts all steps and pulses.
double SettlingRun::firstRound() {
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

void SettlingRun::runRound() {
    if (length_ > 0)
        prepareNextRound();
    length_ = length_ > 0 ? 2 * length_ : firstRound();
    const double rows =
        field_.isDriven() ? rowsInPeriod * std::round(length_ / field_.timeUnit(value_)) : 200;
    passages_.clear();
    swings_.assign(field_.size(), {});
    stepsBefore_ = run_.statistics().steps;
    run_.regrid({.dt = length_ / rows, .origin = run_.time()}, 0);
    if (!run_.advanceTo(static_cast<std::int64_t>(rows), this))
        fail("stops at t = " + roundedText(run_.failure()->time) + ": " + run_.failure()->cause);
}

void SettlingRun::atRow(Run& run) {
    for (std::size_t i = 0; i < swings_.size(); ++i)
        swings_[i].cover(run.states()[i]);
    if (field_.isDriven() && run.tick() % rowsInPeriod == 0)
        atGuard(run, 0, false);
}

void SettlingRun::atGuard(Run& run, std::size_t, bool nowAbove) {
    if (!nowAbove)
        passages_.push_back({run.time(), {run.states().begin(), run.states().end()}});
}

void SettlingRun::prepareNextRound() {
    const double meanStep =
        (run_.time() - run_.grid().origin) / static_cast<double>(run_.statistics().steps - stepsBefore_);
    if (!isStiff_ && run_.statistics().steps > 3000 && fastestRate() * meanStep > 3) {
        isStiff_ = true;
        const Method& method = methodNamed("radau5");
        run_.replaceStepper(method.make(method, options_));
    }
    std::size_t choice = 2 * liveliestState();
    for (const std::size_t angle : problem_.angles)
        if (swings_[angle].size() > 4 * std::numbers::pi)
            choice = 2 * angle + 1;
    if (!field_.isDriven())
        run_.edit([&](ModelSystem& system, std::span<double>) { system.update(watching(choice)); });
}

std::size_t SettlingRun::liveliestState() const {
    return std::ranges::max(indexRange(0, swings_.size()), {},
                            [&](std::size_t i) { return swings_[i].size() / scales_[i]; });
}
double SettlingRun::widestSwing() const {
    return swings_[liveliestState()].size() / scales_[liveliestState()];
}

// A slow creep hardly moves either, but has no equilibrium close by.
bool SettlingRun::isAtRest() {
    if (widestSwing() == 0 || widestSwing() > 1e-5)
        return widestSwing() == 0;
    const std::vector<double> way =
        minimumNormSolution(field_.stateMatrix(0, pointNow()), field_.rates(0, pointNow()));
    for (std::size_t i = 0; i < way.size(); ++i)
        if (!(std::abs(way[i]) < 1e-5 * scales_[i]))
            return false;
    return polesNow().back().real() <= 1e-12 * fastestRate();
}

} // namespace oscilla

#include "core/analysis/branches/backbones.h"

#include "core/analysis/branches/families/equilibrium_family.h"
#include "core/analysis/branches/families/orbit_family.h"
#include "core/analysis/branches/following/hopf.h"
#include "core/analysis/branches/following/tracer.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <numbers>
#include <utility>

// Free oscillations come in families, so none stands alone. With a damping λ added as the varied value, they
// are the branch that is born at the Hopf point λ = 0, and stays there.
namespace oscilla {
namespace {

constexpr std::size_t mostBackbones = 6;

/// The mean over four phases takes the drive out of the accelerations, and that over ±v the damping.
FieldEquations undampedEquations(const FieldEquations& driven, std::span<const StatePair> pairs,
                                 double value) {
    FieldEquations free{driven.graph, driven.rates};
    Graph& graph = free.graph;
    const Expr varied = graph.state(free.rates.size());
    std::vector<Expr> accelerations;
    for (const StatePair& pair : pairs)
        accelerations.push_back(graph.divide(driven.rates[pair.velocity], *driven.period));
    std::vector<Expr> sums(pairs.size(), Graph::zero);
    for (int sample = 0; sample < 8; ++sample) {
        std::vector<std::pair<Expr, Expr>> changes{
            {varied, graph.constant(value)}, {graph.time(), graph.constant(0.125 + 0.25 * (sample % 4))}};
        for (const StatePair& pair : sample < 4 ? pairs : pairs.first(0))
            changes.emplace_back(graph.state(pair.velocity), graph.negate(graph.state(pair.velocity)));
        std::ranges::transform(sums, substitute(graph, accelerations, changes), sums.begin(),
                               [&](Expr sum, Expr term) { return graph.add(sum, term); });
    }
    for (std::size_t k = 0; k < pairs.size(); ++k) {
        const Expr velocity = graph.state(pairs[k].velocity);
        free.rates[pairs[k].position] = velocity;
        free.rates[pairs[k].velocity] =
            graph.subtract(graph.divide(sums[k], graph.constant(8)), graph.multiply(varied, velocity));
    }
    free.observed = driven.observed;
    return free;
}

bool isOfStatesAlone(const FieldEquations& equations) {
    return std::ranges::none_of(equations.graph.reachableFrom({&equations.observed, 1}), [&](Expr expr) {
        const Node& node = equations.graph[expr];
        return node.op == Op::Time || (node.op == Op::State && node.index == equations.rates.size());
    });
}

/// The value that gives the drive this period, by the secant method on its frequency.
double valueWithPeriod(VariedField& field, const BranchPlan& plan, double period) {
    double before = std::lerp(plan.from, plan.to, 0.3);
    double value = std::lerp(plan.from, plan.to, 0.7);
    const auto miss = [&](double at) { return period / field.timeUnit(at) - 1; };
    for (int step = 0; step < 50 && std::abs(miss(value)) > 1e-13; ++step) {
        const double next = value - miss(value) * (value - before) / (miss(value) - miss(before));
        before = std::exchange(value, next * value > 0 ? next : value / 2);
    }
    return std::abs(miss(value)) < 1e-10 ? value : NAN;
}

struct BranchExtent {
    std::vector<double> middle; ///< Of the first orbit.
    std::vector<double> swings; ///< The widest of each state.
};

BranchExtent extentOfBranch(const Branch& forced, std::size_t states) {
    std::vector<double> middle(states);
    std::vector<double> swings(states);
    for (std::size_t i = 0; i < middle.size(); ++i) {
        middle[i] = (forced.points[0].low[i] + forced.points[0].high[i]) / 2;
        for (const BranchPoint& point : forced.points)
            swings[i] = std::max(swings[i], point.high[i] - point.low[i]);
    }
    const double widest = largestMagnitude(swings);
    for (double& swing : swings)
        swing = std::max(swing, 1e-9 * widest);
    return {middle, swings};
}

/// Of the modes whose periods are near those that the drive takes.
std::vector<double> undampedFrequencies(const Solution& rest, double shortest, double longest) {
    std::vector<double> omegas;
    for (const Complex pole : rest.exponents)
        if (const double period = 2 * std::numbers::pi / pole.imag();
            std::abs(pole.real()) < 1e-6 * pole.imag() && period > shortest / 2 && period < 2 * longest)
            omegas.push_back(pole.imag());
    std::ranges::sort(omegas);
    omegas.resize(std::min(omegas.size(), mostBackbones));
    return omegas;
}

} // namespace

std::vector<std::vector<BranchPoint>> backbonesOf(BranchProblem& problem, const Branch& forced,
                                                  const Progress& progress) {
    VariedField& driven = problem.field;
    const BranchPlan& plan = problem.plan;
    const std::vector<StatePair>& pairs = problem.setup.model->pairs;
    const std::array periods{driven.timeUnit(plan.from), driven.timeUnit(plan.to)};
    if (periods[0] == periods[1] || 2 * pairs.size() != driven.size() || !problem.pullRates.empty() ||
        !forced.isOrbit || !isOfStatesAlone(driven.equations()))
        return {};

    const BranchExtent extent = extentOfBranch(forced, driven.size());
    const std::vector<double>& middle = extent.middle;
    const std::vector<double>& swings = extent.swings;
    VariedField field(undampedEquations(driven.equations(), pairs, plan.from));
    std::vector<double> probe = unevenlyMoved(forced.points[0].high);
    probe.push_back(0);
    const std::vector<double> rates = field.rates(0, probe);
    VariedField atOtherEnd(undampedEquations(driven.equations(), pairs, plan.to));
    if (!(largestMagnitude(differenceOf(rates, atOtherEnd.rates(0, probe))) <=
          1e-9 * largestMagnitude(rates)))
        return {};

    const auto [shortest, longest] = std::ranges::minmax(periods);
    const BranchPlan damping{.from = -1 / shortest, .to = 1 / shortest, .measure = plan.measure};
    const auto rest =
        EquilibriumFamily(field, damping, middle, swings, middle)
            .corrected(EquilibriumFamily::guessAt(middle, 0, swings), SolutionFamily::Keeping::Value, 30);
    if (!rest)
        return {};

    const auto isFarEnough = [&](const Solution& orbit) {
        for (std::size_t i = 0; i < swings.size(); ++i)
            if (orbit.point.high[i] - orbit.point.low[i] > 1.1 * swings[i])
                return true;
        return false;
    };
    std::vector<std::vector<BranchPoint>> backbones;
    OrbitFamily family(field, damping);
    for (const double omega : undampedFrequencies(*rest, shortest, longest)) {
        const Solution birth = orbitOfMode(field, *rest, omega);
        const auto first = leaveBirth(family, birth);
        if (!first)
            continue;
        std::vector<BranchPoint> points{birth.point};
        for (Solution& orbit :
             traceFrom(family, *first, {birth.point, {progress.stop}, isFarEnough}).solutions)
            points.push_back(std::move(orbit.point));
        for (BranchPoint& point : points)
            point.value = valueWithPeriod(driven, plan, point.period);
        backbones.push_back(std::move(points));
    }
    return backbones;
}

} // namespace oscilla

#include "core/integrators/radau.h"

#include "core/integrators/implicit_runge_kutta.h"

#include <cmath>
#include <numeric>

namespace oscilla {
namespace {

/// μ, the real eigenvalue of the inverse of the tableau's matrix: 3 + ∛9 - ∛3.
constexpr double radauEigenvalue = 3.6378342527444957;
/// Where the cubic strays furthest from a smooth solution.
constexpr double radauCheckpoint = 0.86;

} // namespace

Radau::Radau(const Tableau& tableau, const MethodOptions& options)
    : AdaptiveScheme(options), tableau_(&tableau), solver_(implicitBlock(tableau), 15) {}

std::string Radau::begin(System& system, std::span<const double> slope) {
    const Structure& structure = system.structure();
    slope_.assign(slope.begin(), slope.end() - 1);
    point_.resize(structure.stateCount);
    defect_.resize(structure.stateCount);
    increments_.resize(3 * structure.stateCount);
    takenIncrements_.resize(3 * structure.stateCount);
    takenStep_ = 0;
    filter_.prepare(structure);
    return solver_.prepare(structure);
}

Radau::Basis Radau::basisAt(double fraction) const {
    const Tableau::Row& c = tableau_->c;
    Basis basis{};
    for (std::size_t i = 0; i < 3; ++i) {
        const double second = c[(i + 1) % 3];
        const double third = c[(i + 2) % 3];
        const double scale = c[i] * (c[i] - second) * (c[i] - third);
        const double product = (fraction - second) * (fraction - third);
        basis.values[i] = fraction * product / scale;
        basis.slopes[i] = (product + fraction * (2 * fraction - second - third)) / scale;
    }
    return basis;
}

double Radau::combination(const StageWeights& weights, std::span<const double> increments,
                          std::size_t state) const {
    const std::size_t count = point_.size();
    return weights[0] * increments[state] + weights[1] * increments[count + state] +
           weights[2] * increments[2 * count + state];
}

void Radau::guessIncrements(double h) {
    if (takenStep_ == 0) {
        std::ranges::fill(increments_, 0.0);
        return;
    }
    for (std::size_t stage = 0; stage < 3; ++stage) {
        StageWeights ahead = basisAt(1 + tableau_->c[stage] * h / takenStep_).values;
        ahead[2] -= 1;
        for (std::size_t i = 0; i < point_.size(); ++i)
            increments_[stage * point_.size() + i] = combination(ahead, takenIncrements_, i);
    }
}

double Radau::attempt(Probe& probe, const TrialStep& step, std::span<const double> start,
                      std::span<double> end) {
    constexpr double incomplete = std::numeric_limits<double>::infinity();
    const std::size_t count = point_.size();
    const double h = step.length;
    const StageWeights times{step.timeAt(tableau_->c[0]), step.timeAt(tableau_->c[1]), step.timeAt(1)};
    guessIncrements(h);
    if (!solver_.solve(probe, {start.first(count), times, {}, h, h}, increments_) || !updateFilter(h))
        return incomplete;

    for (std::size_t stage = 0; stage < 3; ++stage) {
        const Tableau::Row& row = tableau_->a[stage];
        takenWork_[stage] = h * std::inner_product(row.begin(), row.end(), solver_.powers().begin(), 0.0);
    }
    for (std::size_t i = 0; i < count; ++i)
        end[i] = start[i] + increments_[2 * count + i];
    end[count] = start[count] + takenWork_[2];
    if (!allFinite(end))
        return incomplete;

    const double error = estimate(probe, step, start, end);
    if (error <= 1) {
        takenStep_ = h;
        takenIncrements_ = increments_;
        std::ranges::copy(solver_.rates(2), slope_.begin());
    }
    return error;
}

bool Radau::updateFilter(double h) {
    if (filterFactoring_ == solver_.factorings())
        return true;
    std::ranges::fill(point_, h / radauEigenvalue);
    static const Matrix oneStage = Matrix::identity(1);
    if (!filter_.factor(oneStage, point_, solver_.jacobian()))
        return false;
    filterFactoring_ = solver_.factorings();
    return true;
}

/// `defect_` holds f on entry.
double Radau::defectNorm(double h, const Basis& basis, std::span<const double> start,
                         std::span<const double> end) {
    for (std::size_t i = 0; i < defect_.size(); ++i)
        defect_[i] = (h * defect_[i] - combination(basis.slopes, increments_, i)) / radauEigenvalue;
    filter_.solve(defect_);
    return errorNorm(defect_, start, end, options_);
}

double Radau::estimate(Probe& probe, const TrialStep& step, std::span<const double> start,
                       std::span<const double> end) {
    defect_ = slope_;
    const double atStart = defectNorm(step.length, basisAt(0), start, end);
    if (!(atStart <= 1))
        return atStart;
    const auto pointAt = [&](double fraction) {
        const Basis basis = basisAt(fraction);
        for (std::size_t i = 0; i < point_.size(); ++i)
            point_[i] = start[i] + combination(basis.values, increments_, i);
        return basis;
    };
    const Basis basis = pointAt(radauCheckpoint);
    probe.rates(step.timeAt(radauCheckpoint), point_, defect_);
    const double within = defectNorm(step.length, basis, start, end);
    for (int check = 0; check < step.spotChecks && within <= 1; ++check) {
        const Basis spot = pointAt(step.spotAt(check));
        probe.uncountedRates(step.timeAt(step.spotAt(check)), point_, defect_);
        if (const double error = defectNorm(step.length, spot, start, end) / spotAllowance; error > 1)
            return error;
    }
    return within <= atStart ? atStart : within;
}

void Radau::interpolate(Probe&, const TrialStep&, std::span<const double> start, double fraction,
                        std::span<double> result) {
    const StageWeights weights = basisAt(fraction).values;
    for (std::size_t i = 0; i < point_.size(); ++i)
        result[i] = start[i] + combination(weights, takenIncrements_, i);
    result.back() =
        start.back() + std::inner_product(weights.begin(), weights.end(), takenWork_.begin(), 0.0);
}

} // namespace oscilla

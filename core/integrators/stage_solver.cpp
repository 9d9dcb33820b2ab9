#include "core/integrators/stage_solver.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

constexpr double newtonRounding = 4 * std::numeric_limits<double>::epsilon();
/// Factors that shrink the correction by less than this are renewed.
constexpr double slowContraction = 0.02;
constexpr int mostHalvings = 10;

} // namespace

std::string StageSolver::prepare(const Structure& structure) {
    const std::size_t stageCount = a_.rows();
    const bool resized =
        point_.size() != structure.stateCount || jacobians_.size() != stageCount * structure.pattern.size();
    if (resized && !NewtonMatrix::affordable(structure, stageCount))
        return denseCouplingCause;
    matrix_.prepare(structure);
    factored_ = false;
    largestState_ = 0;
    weights_.resize(structure.stateCount);
    point_.resize(structure.stateCount);
    powers_.resize(stageCount);
    jacobians_.resize(stageCount * structure.pattern.size());
    for (std::vector<double>* stages : {&rates_, &guess_, &residual_, &correction_, &lastMove_})
        stages->resize(stageCount * structure.stateCount);
    return {};
}

bool StageSolver::solve(Probe& probe, const StageEquations& equations, std::span<double> increments) {
    setWeights(probe.system().structure(), equations);
    if (factored_) {
        std::ranges::copy(increments, guess_.begin());
        if (iterate(probe, equations, increments))
            return true;
        std::ranges::copy(guess_, increments.begin());
        factored_ = false;
    }
    return iterate(probe, equations, increments);
}

void StageSolver::setWeights(const Structure& structure, const StageEquations& equations) {
    std::ranges::fill(weights_, equations.weight);
    for (const StatePair& pair : structure.pairs)
        weights_[pair.position] = equations.positionWeight;
    if (std::abs(equations.weight - factoredWeight_) > 1e-6 * std::abs(factoredWeight_))
        factored_ = false;
}

bool StageSolver::iterate(Probe& probe, const StageEquations& equations, std::span<double> increments) {
    constexpr double unknown = std::numeric_limits<double>::infinity();
    Size last{unknown, unknown, unknown};
    bool lastWasFresh = false; // Whether the last move came from factors made at its own start.
    int halvings = 0;
    const double noise =
        probe.system().outline().hasConstraints ? std::max(1e-7, probe.system().accuracyFloor()) : 1e-10;
    const auto retreat = [&] {
        ++halvings;
        for (std::size_t i = 0; i < increments.size(); ++i)
            increments[i] -= lastMove_[i] /= 2;
    };

    for (int iteration = 0; iteration < iterationLimit_; ++iteration) {
        if (!findResidual(probe, equations, increments)) {
            if (!lastWasFresh || halvings == mostHalvings)
                return false;
            retreat();
            continue;
        }
        bool fresh = !factored_;
        if (fresh && !factor(probe, equations, increments))
            return false;
        Size size = findCorrection(equations.state, increments);

        const bool rounded = size.relative <= newtonRounding;
        const bool stalled = size.overall > last.overall / 2;
        // Newton's method proper stalls this close to a solution only on the rounding in f.
        const bool noisy =
            lastWasFresh && stalled && (size.relative <= noise || size.overall <= 1e-14 * largestState_);
        // At the contraction just seen, what is left after this move is below rounding in every state.
        const bool settled = std::isfinite(last.byState) && size.byState <= 1e-9 &&
                             size.byState * size.byState <= newtonRounding * last.byState;
        const bool solved =
            noisy || (rounded && (size.byState <= 1e-13 || settled || size.byState > last.byState / 2));
        if (!solved && !rounded) {
            if (lastWasFresh && size.overall > last.overall && halvings < mostHalvings) {
                retreat();
                continue;
            }
            // Old factors that fail at once may have led toward another root.
            if (iteration == 1 && !lastWasFresh && stalled && size.relative > 1e-10)
                return false;
            if (!fresh && size.overall > slowContraction * last.overall) {
                if (!factor(probe, equations, increments))
                    return false;
                fresh = true;
                size = findCorrection(equations.state, increments);
            }
        }
        for (std::size_t i = 0; i < increments.size(); ++i)
            increments[i] += correction_[i];
        if (solved)
            return true;
        std::swap(lastMove_, correction_);
        last = size;
        lastWasFresh = fresh;
        halvings = 0;
    }
    // At rest at the origin between forces that cancel, the whole state is rounding error.
    return last.overall <= newtonRounding;
}

std::span<const double> StageSolver::stagePoint(std::span<const double> state,
                                                std::span<const double> increments, std::size_t stage) {
    for (std::size_t i = 0; i < state.size(); ++i)
        point_[i] = state[i] + increments[stage * state.size() + i];
    return point_;
}

bool StageSolver::findResidual(Probe& probe, const StageEquations& equations,
                               std::span<const double> increments) {
    const std::size_t count = point_.size();
    for (std::size_t stage = 0; stage < a_.rows(); ++stage)
        powers_[stage] = probe.rates(equations.times[stage], stagePoint(equations.state, increments, stage),
                                     std::span(rates_).subspan(stage * count, count));
    for (std::size_t stage = 0; stage < a_.rows(); ++stage)
        for (std::size_t i = 0; i < count; ++i) {
            double sum = 0;
            for (std::size_t j = 0; j < a_.rows(); ++j)
                sum += a_(stage, j) * rates_[j * count + i];
            const std::size_t at = stage * count + i;
            residual_[at] =
                weights_[i] * sum + (equations.base.empty() ? 0 : equations.base[at]) - increments[at];
        }
    return allFinite(residual_);
}

bool StageSolver::factor(Probe& probe, const StageEquations& equations, std::span<const double> increments) {
    const std::size_t entries = jacobians_.size() / a_.rows();
    for (std::size_t stage = 0; stage < a_.rows(); ++stage)
        probe.jacobian(equations.times[stage], stagePoint(equations.state, increments, stage),
                       std::span(jacobians_).subspan(stage * entries, entries));
    ++factorings_;
    factoredWeight_ = equations.weight;
    factored_ = matrix_.factor(a_, weights_, jacobians_);
    return factored_;
}

StageSolver::Size StageSolver::findCorrection(std::span<const double> state,
                                              std::span<const double> increments) {
    correction_ = residual_;
    matrix_.solve(correction_);
    constexpr double tiny = 1e-290;
    Size size;
    double largest = tiny;
    for (std::size_t start = 0; start < increments.size(); start += state.size())
        for (std::size_t i = 0; i < state.size(); ++i) {
            const double move = std::abs(correction_[start + i]);
            const double scale = std::abs(state[i]) + std::abs(increments[start + i]) + tiny;
            largest = std::max(largest, scale);
            largestState_ = std::max(largestState_, std::abs(state[i]));
            size.overall = std::max(size.overall, move);
            if (move > size.byState * scale)
                size.byState = move / scale;
        }
    size.relative = size.overall / largest;
    return size;
}

} // namespace oscilla

#pragma once

#include "core/integrators/newton_matrix.h"
#include "core/integrators/probe.h"

namespace oscilla {

/// The equations of every implicit method here, for the increments Z of its stages:
///
///     Zᵢ = baseᵢ + W Σⱼ aᵢⱼ f(tⱼ, x + Zⱼ)
///
/// W is diagonal. For a Runge-Kutta method it is the step; Newmark's has another weight for positions.
struct StageEquations {
    std::span<const double> state;
    std::span<const double> times;
    std::span<const double> base; ///< Empty for zero.
    double weight = 0;
    double positionWeight = 0;
};

/// Solves stage equations to rounding, by Newton's method with the exact Jacobian. The factors are kept from
/// step to step for as long as they converge quickly: on a linear model, for good.
class StageSolver {
public:
    StageSolver(Matrix a, int iterationLimit) : a_(std::move(a)), iterationLimit_(iterationLimit) {}

    /// Forgets the factors. Returns why the system can't be solved, if it can't.
    std::string prepare(const Structure& structure);

    /// `increments` holds a guess for one stage after another, and receives the solution.
    bool solve(Probe& probe, const StageEquations& equations, std::span<double> increments);

    /// At the solution.
    std::span<const double> rates(std::size_t stage) const {
        return std::span(rates_).subspan(stage * point_.size(), point_.size());
    }
    std::span<const double> powers() const { return powers_; }

    /// The last stage's Jacobian as it was factored, and a count that changes when it does.
    std::span<const double> jacobian() const {
        return std::span(jacobians_).last(jacobians_.size() / a_.rows());
    }
    std::int64_t factorings() const { return factorings_; }

private:
    /// How large a correction is: against the largest state, and against each state's own size.
    struct Size {
        double overall = 0;
        double relative = 0;
        double byState = 0;
    };

    void setWeights(const Structure& structure, const StageEquations& equations);
    std::span<const double> stagePoint(std::span<const double> state, std::span<const double> increments,
                                       std::size_t stage);
    bool findResidual(Probe& probe, const StageEquations& equations, std::span<const double> increments);
    bool factor(Probe& probe, const StageEquations& equations, std::span<const double> increments);
    Size findCorrection(std::span<const double> state, std::span<const double> increments);
    bool iterate(Probe& probe, const StageEquations& equations, std::span<double> increments);

    Matrix a_;
    int iterationLimit_;
    NewtonMatrix matrix_;
    bool factored_ = false;
    double factoredWeight_ = 0;
    double largestState_ = 0;
    std::int64_t factorings_ = 0;
    std::vector<double> weights_, point_, rates_, powers_, jacobians_;
    std::vector<double> guess_, residual_, correction_, lastMove_;
};

} // namespace oscilla

#include "core/analysis/fit/levenberg_marquardt.h"

#include <unsupported/Eigen/LevenbergMarquardt>

namespace oscilla {
namespace {

/// Eigen's unknown is the way gone from the start, since it sizes its first trust region by that vector.
struct TetheredFunctor : Eigen::DenseFunctor<double> {
    TetheredFunctor(const SumOfSquares& problem, const std::vector<double>& start, double tether)
        : DenseFunctor(static_cast<int>(start.size()),
                       static_cast<int>(problem.residualCount + start.size())),
          problem(problem), start(start), tether(tether) {}

    std::vector<double> pointAt(const InputType& way) const {
        std::vector<double> z = start;
        for (std::size_t i = 0; i < z.size(); ++i)
            z[i] += way[static_cast<Eigen::Index>(i)];
        return z;
    }

    int operator()(const InputType& way, ValueType& residuals) {
        failed = !problem.residuals(pointAt(way), {residuals.data(), problem.residualCount});
        residuals.tail(inputs()) = tether * way;
        if (failed)
            residuals.setConstant(1e100);
        return 0;
    }

    int df(const InputType& way, JacobianType& jacobian) const {
        const std::vector<double> z = pointAt(way);
        jacobian.bottomRows(inputs()).setZero();
        for (int i = 0; i < inputs(); ++i) {
            problem.derivative(z, {current->data(), problem.residualCount}, i,
                               {jacobian.col(i).data(), problem.residualCount});
            jacobian(values() - inputs() + i, i) = tether;
        }
        return 0;
    }

    const SumOfSquares& problem;
    const std::vector<double>& start;
    double tether;
    const ValueType* current = nullptr; ///< The solver's residuals at its present point.
    bool failed = false;
};

} // namespace

Descent levenbergMarquardt(const SumOfSquares& problem, const std::vector<double>& start,
                           const DescentOptions& options) {
    using namespace Eigen::LevenbergMarquardtSpace;
    TetheredFunctor functor(problem, start, options.tether);
    Eigen::LevenbergMarquardt<TetheredFunctor> solver(functor);
    functor.current = &solver.fvec();
    solver.setExternalScaling(true);
    solver.diag().setOnes(functor.inputs());
    solver.setFactor(options.firstStep);
    solver.setFtol(options.tolerance);
    solver.setMaxfev(10 * options.iterations + 20);

    Eigen::VectorXd way = Eigen::VectorXd::Zero(functor.inputs());
    if (solver.minimizeInit(way) == ImproperInputParameters || functor.failed)
        return {start, INFINITY};
    Status status = Running;
    for (int iteration = 0; iteration < options.iterations && status == Running; ++iteration) {
        const Eigen::VectorXd before = way;
        status = solver.minimizeOneStep(way);
        if (status == Running && (way - before).norm() < 1e-11)
            status = RelativeErrorTooSmall;
    }
    return {functor.pointAt(way),
            solver.fvec().head(static_cast<Eigen::Index>(problem.residualCount)).squaredNorm(),
            status != Running && status != TooManyFunctionEvaluation};
}

} // namespace oscilla

#include "core/linalg/least_squares.h"

#include "core/base/errors.h"
#include "core/linalg/eigen_view.h"
#include "core/linalg/matrix_parts.h"

#include <Eigen/QR>
#include <Eigen/SVD>

#include <algorithm>

// One pivoted QR serves all three: it is the slow part to compile.
namespace oscilla {
namespace {

/// A P = Q R, with the first `columnsOfQ` columns of Q.
struct PivotedFactors {
    Matrix q;
    Matrix rTimesPermutation; ///< R Pᵀ, so that A = Q (R Pᵀ); min(rows, columns) rows.
    std::vector<double> pivots;
    std::vector<std::size_t> order; ///< The column of A that each pivot came from.
};

PivotedFactors pivotedFactors(const Matrix& a, std::size_t columnsOfQ) {
    const std::size_t steps = std::min(a.rows(), a.columns());
    PivotedFactors factors{{}, Matrix(steps, a.columns()), {}, {}};
    Eigen::MatrixXd q = Eigen::MatrixXd::Identity(a.rows(), columnsOfQ);
    // Householder's sums of squares would overflow or vanish for entries far from 1.
    const double largest = largestMagnitude(a.values());
    const double scale = std::isnormal(largest) ? std::exp2(std::ilogb(largest)) : 1;
    if (steps > 0) {
        const Eigen::MatrixXd dense = view(a) / scale;
        const Eigen::ColPivHouseholderQR<Eigen::MatrixXd> qr(dense);
        Eigen::VectorXd workspace(columnsOfQ);
        for (auto i = static_cast<Eigen::Index>(steps) - 1; i >= 0; --i) {
            const Eigen::Index height = dense.rows() - i;
            // The earlier columns are still those of the identity, and so 0 in these rows.
            q.bottomRightCorner(height, std::max<Eigen::Index>(q.cols() - i, 0))
                .applyHouseholderOnTheLeft(qr.matrixQR().col(i).tail(height - 1), qr.hCoeffs()[i],
                                           workspace.data());
        }
        for (std::size_t i = 0; i < steps; ++i) {
            factors.pivots.push_back(scale * std::abs(qr.matrixQR()(i, i)));
            factors.order.push_back(qr.colsPermutation().indices()[i]);
            for (std::size_t j = i; j < a.columns(); ++j)
                factors.rTimesPermutation(i, qr.colsPermutation().indices()[j]) = scale * qr.matrixQR()(i, j);
        }
    }
    factors.q = toMatrix(q);
    return factors;
}

std::size_t countAbove(std::span<const double> values, double threshold) {
    return std::ranges::count_if(values, [&](double value) { return value > threshold; });
}

} // namespace

SingularValueDecomposition singularValueDecomposition(const Matrix& a) {
    if (!std::isfinite(largestMagnitude(a.values())))
        throw MathError("a matrix whose entries are not finite has no singular values");
    if (a.rows() < a.columns()) {
        auto wide = singularValueDecomposition(transposed(a));
        std::swap(wide.u, wide.v);
        return wide;
    }
    if (a.columns() == 0)
        return {a, {}, {}};
    const PivotedFactors factors = pivotedFactors(a, a.columns());
    const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner> svd(
        view(factors.rTimesPermutation), Eigen::ComputeFullU | Eigen::ComputeFullV);
    const double* values = svd.singularValues().data();
    return {factors.q * toMatrix(svd.matrixU()), {values, values + a.columns()}, toMatrix(svd.matrixV())};
}

std::vector<double> minimumNormSolution(const Matrix& a, std::span<const double> b, double tolerance) {
    const PivotedFactors first = pivotedFactors(a, std::min(a.rows(), a.columns()));
    const std::size_t rank = countAbove(first.pivots, tolerance * largestMagnitude(first.pivots));
    const std::vector<double> target = transposed(first.q) * b;

    // The rows that count are (Z W)ᵀ with Z orthonormal, and the shortest solution is Z y with Wᵀ y = Qᵀ b.
    const PivotedFactors second =
        pivotedFactors(transposed(selectedRows(first.rTimesPermutation, indexRange(0, rank))), rank);
    const Matrix& w = second.rTimesPermutation;
    std::vector<double> y(rank);
    for (std::size_t i = 0; i < rank; ++i) {
        const std::size_t equation = second.order[i];
        double rest = target[equation];
        for (std::size_t j = 0; j < i; ++j)
            rest -= w(j, equation) * y[j];
        y[i] = rest / w(i, equation);
    }
    return second.q * std::span<const double>(y);
}

std::size_t RangeBasis::rank(double threshold) const {
    return countAbove(pivots, threshold);
}

RangeBasis rangeBasis(const Matrix& a) {
    PivotedFactors factors = pivotedFactors(a, a.rows());
    return {std::move(factors.q), std::move(factors.pivots)};
}

} // namespace oscilla

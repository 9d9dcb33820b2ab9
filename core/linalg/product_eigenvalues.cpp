#include "core/linalg/product_eigenvalues.h"

#include "core/base/interruption.h"
#include "core/linalg/eigen_view.h"
#include "core/linalg/matrix_parts.h"

#include <Eigen/QR>

#include <algorithm>
#include <cmath>

// Orthogonal iteration round the cycle of factors: Q_j R_j = F_j Q_(j-1). The product is then similar to
// W R_k ⋯ R_1, with W = Q_0ᵀ Q_k. Each round shrinks the part of W that couples two eigenvalues by their
// ratio, so W soon splits into blocks of eigenvalues of like size, and only those are multiplied out.
namespace oscilla {
namespace {

constexpr int maxCycleRounds = 60;

/// Returns Q, and leaves R in `a`.
Matrix triangulate(Matrix& a) {
    const Eigen::HouseholderQR<Eigen::MatrixXd> qr(view(a));
    view(a) = qr.matrixQR().triangularView<Eigen::Upper>();
    return toMatrix(Eigen::MatrixXd(qr.householderQ()));
}

/// An orthogonal matrix in no special position, so that the iteration sorts uncoupled parts too.
Matrix skewBasis(std::size_t size) {
    Matrix a(size, size);
    double angle = 0;
    for (double& entry : a.values()) {
        ++angle;
        entry = std::sin(angle * angle);
    }
    return triangulate(a);
}

bool splitsBefore(const Matrix& w, std::size_t index) {
    return largestMagnitude(submatrix(w, indexRange(index, w.rows()), indexRange(0, index)).values()) < 1e-14;
}

double logOfDiagonalProduct(std::span<const Matrix> triangles, std::size_t index) {
    double sum = 0;
    for (const Matrix& triangle : triangles)
        sum += std::log(std::abs(triangle(index, index)));
    return sum;
}

/// Whether the eigenvalues within each block are within three decades or so.
bool blocksAreNarrow(const Matrix& w, std::span<const Matrix> triangles) {
    double least = 0;
    double most = 0;
    for (std::size_t i = 0; i < w.rows(); ++i) {
        const double size = logOfDiagonalProduct(triangles, i);
        if (i == 0 || splitsBefore(w, i))
            least = most = size;
        least = std::min(least, size);
        most = std::max(most, size);
        if (most - least > 7)
            return false;
    }
    return true;
}

void appendLogsOfBlock(std::span<const Matrix> factors, std::span<const std::size_t> indices,
                       std::vector<Complex>& logs) {
    Matrix product = Matrix::identity(indices.size());
    double logScale = 0;
    for (const Matrix& factor : factors) {
        product = submatrix(factor, indices, indices) * product;
        if (const double size = largestMagnitude(product.values()); std::isnormal(size)) {
            product = (1 / size) * product;
            logScale += std::log(size);
        }
    }
    for (const Complex value : eigenvalues(product))
        logs.push_back(logScale + std::log(Complex(value.real(), value.imag() + 0.0)));
}

std::vector<Complex> logsByBlocks(std::span<const Matrix> factors) {
    const std::size_t n = factors.front().rows();
    std::vector<Matrix> reduced; // R_1 … R_k, then W.
    Matrix basis = skewBasis(n);
    for (int round = 0; round < maxCycleRounds; ++round) {
        const Matrix start = basis;
        reduced.clear();
        for (const Matrix& factor : factors) {
            checkInterruption();
            basis = triangulate(reduced.emplace_back(factor * basis));
        }
        reduced.push_back(transposed(start) * basis);
        if (round > 0 && blocksAreNarrow(reduced.back(), std::span(reduced).first(factors.size())))
            break;
    }
    std::vector<Complex> logs;
    for (std::size_t end = 1; end <= n; ++end)
        if (end == n || splitsBefore(reduced.back(), end))
            appendLogsOfBlock(reduced, indexRange(logs.size(), end), logs);
    return logs;
}

} // namespace

std::vector<Complex> logEigenvaluesOfProduct(std::span<const Matrix> factors) {
    std::vector<Complex> logs;
    if (factors.size() == 1)
        appendLogsOfBlock(factors, indexRange(0, factors.front().rows()), logs);
    else
        logs = logsByBlocks(factors);
    sortByRealPart(logs);
    std::ranges::reverse(logs);
    return logs;
}

} // namespace oscilla

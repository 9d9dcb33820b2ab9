#include "core/linalg/eigenvalues.h"

#include "core/base/errors.h"
#include "core/linalg/balancing.h"
#include "core/linalg/eigen_view.h"
#include "core/linalg/matrix_parts.h"

#include <Eigen/Eigenvalues>

#include <algorithm>

namespace oscilla {
namespace {

using GeneralEigenSolver = Eigen::EigenSolver<Eigen::MatrixXd>;

bool precedesByRealPart(Complex a, Complex b) {
    return std::pair(a.real(), a.imag()) < std::pair(b.real(), b.imag());
}

void requireFiniteEntries(const Matrix& a) {
    if (!std::isfinite(largestMagnitude(a.values())))
        throw MathError("a matrix whose entries are not finite has no eigenvalues");
}

/// The reflection in a plane that is in no special position.
Eigen::MatrixXd obliqueMirror(Eigen::Index size) {
    Matrix normal(size, 1);
    for (Eigen::Index i = 0; i < size; ++i)
        normal(i, 0) = 1.5 + std::sin(static_cast<double>(i + 1));
    const double length = lengthOf(normal.values());
    return view(Matrix::identity(size) - (2 / (length * length)) * (normal * transposed(normal)));
}

/// Francis's shifts can stall on a spectrum with the symmetry of an undamped model. The same matrix seen
/// in a mirror takes another path. Returns the mirror if it was needed.
template <class Solver>
std::optional<Matrix> iterateToSchurForm(Solver& solver, const Matrix& a, bool withVectors) {
    Eigen::MatrixXd dense = view(a);
    if (solver.compute(dense, withVectors).info() == Eigen::Success)
        return std::nullopt;
    const Matrix mirror = toMatrix(obliqueMirror(dense.rows()));
    dense = view(mirror * a * mirror);
    solver.setMaxIterations(400 * dense.rows());
    if (solver.compute(dense, withVectors).info() != Eigen::Success)
        throw MathError("the QR iteration for the eigenvalues did not converge");
    return mirror;
}

} // namespace

void sortByRealPart(std::vector<Complex>& values) {
    std::ranges::sort(values, precedesByRealPart);
}

std::vector<Complex> eigenvalues(const Matrix& a) {
    requireFiniteEntries(a);
    std::vector<Complex> values;
    GeneralEigenSolver solver;
    for (const auto& indices : irreducibleBlocks(a)) {
        const Matrix block = submatrix(a, indices, indices);
        iterateToSchurForm(solver, rescaled(block, balancingScales(block)), false);
        values.insert(values.end(), solver.eigenvalues().data(), solver.eigenvalues().data() + block.rows());
    }
    sortByRealPart(values);
    return values;
}

std::vector<Eigenpair> eigenpairs(const Matrix& a) {
    requireFiniteEntries(a);
    const std::size_t n = a.rows();
    if (n == 0)
        return {};
    const std::vector<double> scales = balancingScales(a);
    GeneralEigenSolver solver;
    const auto mirror = iterateToSchurForm(solver, rescaled(a, scales), true);
    // A complex pair takes two columns: the real and the imaginary part of the first one's vector.
    Matrix parts = toMatrix(solver.pseudoEigenvectors());
    if (largestMagnitude(a.values()) == 0)
        parts = Matrix::identity(n);
    parts = Matrix::diagonal(scales) * (mirror ? *mirror * parts : parts);

    std::vector<Eigenpair> pairs;
    for (std::size_t k = 0; k < n; ++k) {
        const Complex value = solver.eigenvalues()[static_cast<Eigen::Index>(k)];
        const std::size_t first = value.imag() < 0 ? k - 1 : k;
        const std::vector<double> real = columnOf(parts, first);
        const std::vector<double> imaginary =
            value.imag() == 0 ? std::vector<double>(n) : columnOf(parts, first + 1);
        const double length = std::hypot(lengthOf(real), lengthOf(imaginary));
        pairs.push_back({value, {}});
        for (std::size_t i = 0; i < n; ++i)
            pairs.back().vector.push_back(Complex(real[i], first == k ? imaginary[i] : -imaginary[i]) /
                                          length);
    }
    std::ranges::stable_sort(pairs, precedesByRealPart, &Eigenpair::value);
    return pairs;
}

RealSchurForm realSchurForm(const Matrix& a) {
    requireFiniteEntries(a);
    Eigen::RealSchur<Eigen::MatrixXd> solver;
    const auto mirror = iterateToSchurForm(solver, a, true);
    const Matrix u = toMatrix(solver.matrixU());
    return {mirror ? *mirror * u : u, toMatrix(solver.matrixT())};
}

} // namespace oscilla

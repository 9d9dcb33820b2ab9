#include "core/linalg/complex_matrix.h"

namespace oscilla {
namespace {

void subtractRowMultiple(std::vector<Complex>& row, Complex factor, const std::vector<Complex>& other,
                         std::size_t first = 0) {
    for (std::size_t j = first; j < row.size(); ++j)
        row[j] -= factor * other[j];
}

} // namespace

ComplexMatrix toComplex(const Matrix& a) {
    ComplexMatrix rows;
    for (std::size_t i = 0; i < a.rows(); ++i)
        rows.emplace_back(a.row(i).begin(), a.row(i).end());
    return rows;
}

std::optional<ComplexMatrix> solveComplex(ComplexMatrix a, ComplexMatrix b) {
    const std::size_t n = a.size();
    const auto size = [](Complex value) { return std::abs(value.real()) + std::abs(value.imag()); };
    for (std::size_t k = 0; k < n; ++k) {
        std::size_t pivot = k;
        for (std::size_t i = k + 1; i < n; ++i)
            if (size(a[i][k]) > size(a[pivot][k]))
                pivot = i;
        if (a[pivot][k] == 0.0)
            return std::nullopt;
        std::swap(a[k], a[pivot]);
        std::swap(b[k], b[pivot]);
        for (std::size_t i = k + 1; i < n; ++i) {
            if (a[i][k] == 0.0)
                continue;
            const Complex factor = a[i][k] / a[k][k];
            subtractRowMultiple(a[i], factor, a[k], k + 1);
            subtractRowMultiple(b[i], factor, b[k]);
        }
    }
    for (std::size_t k = n; k-- > 0;) {
        for (std::size_t j = k + 1; j < n; ++j)
            if (a[k][j] != 0.0)
                subtractRowMultiple(b[k], a[k][j], b[j]);
        for (Complex& value : b[k])
            value /= a[k][k];
    }
    return b;
}

} // namespace oscilla

#include "core/linalg/inverse.h"

#include "core/linalg/lu.h"
#include "core/linalg/matrix_parts.h"

#include <cmath>

namespace oscilla {

std::optional<Matrix> inverseOf(const Matrix& a) {
    const Lu factors(a);
    if (factors.singular())
        return std::nullopt;
    Matrix columns = Matrix::identity(a.rows());
    for (std::size_t j = 0; j < a.rows(); ++j)
        factors.solve(columns.values().subspan(j * a.rows(), a.rows()));
    if (!std::isfinite(largestMagnitude(columns.values())))
        return std::nullopt;
    return transposed(columns);
}

} // namespace oscilla

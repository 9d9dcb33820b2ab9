#pragma once

#include "core/integrators/catalogue.h"
#include "core/linalg/matrix.h"

namespace oscilla {

/// The matrix by which one step multiplies the state of x' = A x, found by taking that step from each unit
/// vector. Generalized-α's state goes on with its accelerations. Nothing if the step fails.
std::optional<Matrix> stepMatrix(const Method& method, const MethodOptions& options, const Matrix& a,
                                 const std::vector<StatePair>& pairs, double step);

} // namespace oscilla

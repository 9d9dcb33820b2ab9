#pragma once

#include "core/linalg/matrix.h"

namespace oscilla {

/// The matrix exponential. Slow modes keep their accuracy beside very fast ones. The entries are NaN if `a`
/// is not finite.
Matrix exponential(const Matrix& a);

} // namespace oscilla

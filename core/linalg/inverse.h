#pragma once

#include "core/linalg/matrix.h"

#include <optional>

namespace oscilla {

/// Nothing when a pivot is zero or an entry is not finite.
std::optional<Matrix> inverseOf(const Matrix& a);

} // namespace oscilla

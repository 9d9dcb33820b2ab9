#pragma once

#include "core/base/errors.h"
#include "core/linalg/eigenvalues.h"

namespace oscilla {

/// Reads "-1, -2+3i, -2-3i". j stands for i too, and "-2±3i" is both poles. Throws InputError at `place`,
/// also for a complex pole without its conjugate.
std::vector<Complex> parsePoles(std::string_view text, const Place& place);

/// The text that parsePoles() reads back.
std::string exactPolesText(std::span<const Complex> poles);

} // namespace oscilla

#pragma once

#include "core/base/errors.h"
#include "core/linalg/matrix.h"

#include <string_view>

// Gains and weights as they are typed.
namespace oscilla {

/// Reads "1, 2, pi/2". Throws InputError at `place`.
std::vector<double> parseNumberList(std::string_view text, const Place& place);

/// Throws InputError at `place` unless there is one of `what` for each of the names.
void requireOneForEach(const std::string& what, std::size_t count, std::span<const std::string> names,
                       const Place& place);

/// "1,2,3".
std::string exactListText(std::span<const double> numbers);
/// "1,2;3,4".
std::string exactRowsText(const Matrix& matrix);

} // namespace oscilla

#pragma once

#include "core/base/errors.h"
#include "core/linalg/matrix.h"

#include <string_view>

namespace oscilla {

/// Reads a weight for each of `names`: a diagonal such as "1,1,0,0", rows split by ";", or one number for the
/// whole diagonal. Throws InputError at `place`.
Matrix parseWeights(std::string_view text, std::span<const std::string> names, const Place& place);

/// The text that parseWeights() reads back.
std::string weightsText(const Matrix& weights);

/// Q must be symmetric and positive semidefinite, and R symmetric and positive definite. Throws InputError.
/// The covariances of a Kalman filter are checked likewise, under their own names.
void checkStateWeights(const Matrix& q, const Place& place = {}, const std::string& name = "Q");
void checkInputWeights(const Matrix& r, const Place& place = {}, const std::string& name = "R");

} // namespace oscilla

#pragma once

#include "core/linalg/eigenvalues.h"

#include <string>

namespace oscilla {

/// How much of the state the inputs can steer, or the outputs can see.
struct Coverage {
    std::size_t dimension = 0;
    std::vector<Complex> lostPoles; ///< Those of the rest, as polesOf() gives them.
};

/// By a balanced orthogonal staircase, which never forms a power of A. `poles` are polesOf(a).
Coverage controllabilityOf(const Matrix& a, const Matrix& b, std::span<const Complex> poles);
Coverage observabilityOf(const Matrix& a, const Matrix& c, std::span<const Complex> poles);

/// "The inputs reach 2 of the 3 states of the linearisation. The mode at 0 is lost, …"
/// Of a time-varying system that `isFrozen` at t = 0, it draws no conclusion.
std::string describeControllability(const Coverage& coverage, bool isFrozen = false);
std::string describeObservability(const Coverage& coverage, bool isFrozen = false);

/// [B, AB, …] and [C; CA; …], for display: in floating point their rank cannot be trusted.
Matrix controllabilityMatrix(const Matrix& a, const Matrix& b);
Matrix observabilityMatrix(const Matrix& a, const Matrix& c);

/// The number of independent columns, whatever the units of rows and columns.
std::size_t independentColumns(const Matrix& b);

} // namespace oscilla

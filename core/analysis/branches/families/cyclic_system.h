#pragma once

#include "core/linalg/matrix.h"

namespace oscilla {

/// The linear equations of a periodic boundary value problem, for vectors z_0 … z_(N-1) and two numbers e:
///
///     z_(k+1) = G_k z_k + E_k e + r_k, with z_N = z_0;      Σ C_k z_k + D e = s, in two rows.
///
/// It is solved for two right sides at once, in time linear in N, by reflections, which keep their accuracy
/// however fast the G grow or shrink.
struct CyclicSystem {
    static constexpr std::size_t extras = 2;
    static constexpr std::size_t sides = 2;

    std::vector<Matrix> links;             ///< [G_k E_k r_k]
    std::vector<Matrix> borders;           ///< C_k
    Matrix corner{extras, extras + sides}; ///< [D s]

    /// The rows are those of each z in turn, and then e; a column for each right side. Not finite where the
    /// system is singular. There must be at least two links.
    Matrix solved() const;
};

} // namespace oscilla

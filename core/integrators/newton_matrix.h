#pragma once

#include "core/integrators/band_order.h"
#include "core/linalg/banded_lu.h"
#include "core/linalg/lu.h"

#include <memory>

namespace oscilla {

/// The matrix of Newton's method for coupled stages, in factors. Its block (i, j) is δᵢⱼ I - aᵢⱼ W Jⱼ, with W
/// diagonal. The stages of one state are stored side by side, so a banded Jacobian gives a banded matrix.
class NewtonMatrix {
public:
    /// Whether the factors take no more than some seconds. Only a large, densely coupled model fails this.
    static bool affordable(const Structure& structure, std::size_t stageCount);

    /// Quick when the pattern is the same as before.
    void prepare(const Structure& structure);

    /// `jacobians` holds the pattern's values for one stage after another. Returns false if singular.
    bool factor(const Matrix& a, std::span<const double> weights, std::span<const double> jacobians);

    /// Solves in place. `stages` holds all states of one stage after another.
    void solve(std::span<double> stages);

private:
    struct Layout {
        std::vector<MatrixEntry> pattern;
        BandOrder order;
    };

    template <class Target>
    void fill(Target& target, const Matrix& a, std::span<const double> weights,
              std::span<const double> jacobians) const;

    std::shared_ptr<const Layout> layout_;
    bool isBanded_ = false;
    BandedLu banded_;
    Lu dense_;
    std::vector<double> reordered_;
};

inline constexpr const char* denseCouplingCause =
    "too many states are coupled to one another for Newton's method to be practical; an explicit "
    "method has no such limit";

} // namespace oscilla

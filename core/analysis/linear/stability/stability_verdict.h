#pragma once

#include "core/analysis/linear/poles/poles.h"
#include "core/analysis/linear/poles/repeated_poles.h"
#include "core/analysis/linear/stability/monodromy.h"

#include <optional>

namespace oscilla {

/// Whether small motions about a point die away, and what tells.
struct StabilityVerdict {
    enum class Variation {
        None,     ///< A is constant, and its poles decide.
        Periodic, ///< The Floquet multipliers decide.
        Irregular
    };

    Variation variation = Variation::None;
    Stability stability = Stability::Undecided;
    /// The largest real part of the poles, or the largest Floquet exponent; NaN when undecided.
    double growthRate = NAN;
    std::string kind;                ///< "stable focus", "marginal, grows like t", "unstable, by Floquet".
    std::optional<Floquet> floquet;  ///< Of a periodic A, unless they can't be found.
    std::string obstacle;            ///< Why not.
    std::vector<Eigenspace> defects; ///< The poles that make a marginal motion grow like a power of t.
    /// The inputs whose signals were taken into A, and those left out that would change it too.
    std::vector<std::string> followedInputs;
    std::vector<std::string> heldInputs;

    bool polesDecide() const { return variation == Variation::None; }
    std::size_t growthPower() const;
};

/// `poles` are polesOf(a).
StabilityVerdict verdictOfPoles(const Matrix& a, std::span<const Complex> poles);
StabilityVerdict verdictOfMultipliers(Floquet floquet);

/// Why the poles are not the whole story: A varies, or would with a signal. Empty if they are.
std::string variationNotice(const StabilityVerdict& verdict);

/// "-2.117, -0.345", with each pair named once.
std::string multipliersText(const Floquet& floquet, int digits = 4);

} // namespace oscilla

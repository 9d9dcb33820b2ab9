#include "core/analysis/linear/stability/stability_verdict.h"

#include "core/base/number_text.h"
#include "core/base/text.h"

#include <algorithm>

namespace oscilla {

std::size_t StabilityVerdict::growthPower() const {
    std::size_t power = floquet ? floquet->growthPower : 0;
    for (const Eigenspace& defect : defects)
        power = std::max(power, defect.growthPower());
    return power;
}

StabilityVerdict verdictOfPoles(const Matrix& a, std::span<const Complex> poles) {
    StabilityVerdict verdict{
        .stability = stabilityOf(poles), .growthRate = poles.back().real(), .kind = equilibriumKind(poles)};
    if (verdict.stability == Stability::Marginal)
        verdict.defects = undampedDefectsOf(a, poles);
    if (!verdict.defects.empty())
        verdict.kind = "marginal, grows like " + powerOfTimeText(verdict.growthPower());
    return verdict;
}

StabilityVerdict verdictOfMultipliers(Floquet floquet) {
    const Stability stability = stabilityOf(floquet.logs);
    const std::string growth =
        floquet.growthPower > 0 ? ", grows like " + powerOfTimeText(floquet.growthPower) : "";
    const double growthRate = floquet.growthRate();
    return {.variation = StabilityVerdict::Variation::Periodic,
            .stability = stability,
            .growthRate = growthRate,
            .kind = std::string(nameOf(stability)) + growth + " (Floquet)",
            .floquet = std::move(floquet)};
}

std::string variationNotice(const StabilityVerdict& verdict) {
    if (verdict.polesDecide() && !verdict.followedInputs.empty())
        return "Stability is judged with " + joined(verdict.followedInputs) +
               " at the steady value of its signal, and the poles shown are with it at 0.";
    if (verdict.polesDecide())
        return verdict.heldInputs.empty() ? ""
                                          : "The signal of " + joined(verdict.heldInputs) +
                                                " would move the model off this point and change its poles; "
                                                "these hold with it at 0.";
    const std::string subject =
        "The linearisation " + (verdict.followedInputs.empty()
                                    ? ""
                                    : "follows the signal of " + joined(verdict.followedInputs) + " and ");
    if (verdict.floquet)
        return subject + "repeats every " + roundedText(verdict.floquet->period) +
               " s, so Floquet multipliers decide its stability, and its poles don't." +
               (verdict.growthPower() > 0 ? " A multiplier of size 1 is repeated and lacks eigenvectors, so "
                                            "most motions grow like " +
                                                powerOfTimeText(verdict.growthPower()) + "."
                                          : "");
    return subject +
           (verdict.obstacle.empty() ? "varies in time without a period, so poles don't decide its stability."
                                     : "varies in time, so poles don't decide its stability. Its Floquet "
                                       "multipliers can't be found: " +
                                           verdict.obstacle + ".") +
           " Run the model, or sweep its Lyapunov exponent.";
}

std::string multipliersText(const Floquet& floquet, int digits) {
    return polesText(floquet.multipliers(), digits);
}

} // namespace oscilla

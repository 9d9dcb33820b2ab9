#pragma once

#include "core/integrators/adaptive_scheme.h"
#include "core/integrators/stepper.h"
#include "core/integrators/taylor_series.h"

namespace oscilla {

/// The solution's own Taylor polynomial, which is also the dense output. Its last two terms choose the step,
/// which ends at the first corner of the equations. Those terms may vanish where later ones do not, so the
/// polynomial's slope is held against the equations too.
class Taylor final : public AdaptiveScheme {
public:
    explicit Taylor(const MethodOptions& options) : AdaptiveScheme(options), series_(taylorOrder(options)) {}

    std::unique_ptr<AdaptiveScheme> clone() const override { return std::make_unique<Taylor>(*this); }
    int errorOrder() const override { return series_.order(); }
    bool isImplicit() const override { return false; }
    bool choosesSteps() const override { return true; }
    std::string begin(System& system, std::span<const double> slope) override;
    double chooseStep(Probe& probe, const TrialStep& longest, std::span<const double> start) override;
    double attempt(Probe& probe, const TrialStep& step, std::span<const double> start,
                   std::span<double> end) override;
    void interpolate(Probe& probe, const TrialStep& step, std::span<const double> start, double fraction,
                     std::span<double> result) override;

private:
    struct Sizes {
        double last = 0; ///< The largest coefficient of the last order, over its tolerance.
        double beforeLast = 0;
    };

    double stepFor(Sizes sizes) const;
    Sizes sizesOfStates() const;
    double stepForMargins(double step) const;
    double stepPastCorner(const TrialStep& longest);
    bool isInDoubt(const TrialStep& step) const;
    double largestDefect(Probe& probe, const TrialStep& step, std::span<const double> end);
    double defect(Probe& probe, const TrialStep& step, double fraction, std::span<const double> point);

    TaylorSeries series_;
    std::vector<double> point_, slopes_, rates_;
    bool isExpanded_ = false;
    bool isPlain_ = false; ///< The equations are sums and products of states and waves.
    Sizes sizes_;
    double lastLength_ = 0;
    double ceiling_ = 0;    ///< On the next step.
    double smoothStep_ = 0; ///< What the step would be with no corner.
    double corner_ = 0;     ///< Where one ends the step, or infinity.
    double overshoot_ = 0;
};

/// With `method.adaptive` off, it sums the series over each stride.
std::unique_ptr<Stepper> makeTaylor(const Method& method, const MethodOptions& options);

} // namespace oscilla

#pragma once

#include "core/integrators/adaptive_scheme.h"
#include "core/integrators/slopes.h"
#include "core/integrators/tableau.h"

namespace oscilla {

/// An explicit pair, which advances with its higher order. Its dense output is Hermite's cubic through the
/// ends of the step, and the tableau's further terms.
class EmbeddedPair final : public AdaptiveScheme {
public:
    EmbeddedPair(const Tableau& tableau, const MethodOptions& options)
        : AdaptiveScheme(options), tableau_(&tableau) {}

    std::unique_ptr<AdaptiveScheme> clone() const override { return std::make_unique<EmbeddedPair>(*this); }
    int errorOrder() const override { return tableau_->errorOrder; }
    bool isImplicit() const override { return false; }
    std::string begin(System& system, std::span<const double> slope) override;
    double attempt(Probe& probe, const TrialStep& step, std::span<const double> start,
                   std::span<double> end) override;
    void interpolate(Probe& probe, const TrialStep& step, std::span<const double> start, double fraction,
                     std::span<double> result) override;

private:
    void evaluateStage(Probe& probe, const TrialStep& step, std::span<const double> start, std::size_t stage);
    bool attemptAtOnce(Probe& probe, const TrialStep& step, std::span<const double> start,
                       std::span<double> end);
    double estimate(double h, std::span<const double> start, std::span<const double> end);
    double spotError(Probe& probe, const TrialStep& step, std::span<const double> start,
                     std::span<const double> end);
    void findTerms(Probe& probe, const TrialStep& step, std::span<const double> start);

    const Tableau* tableau_;
    Slopes slopes_;
    Slopes terms_; ///< y = y₀ + θ (T₀ + (1 - θ) (T₁ + θ (T₂ + (1 - θ) (T₃ + …)))).
    std::vector<double> point_, inputs_, results_;
    bool taken_ = false;
    std::size_t termCount_ = 0; ///< 0 until a row falls within the step.
};

} // namespace oscilla

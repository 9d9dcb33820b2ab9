#pragma once

#include "core/analysis/fit/levenberg_marquardt.h"
#include "core/analysis/fit/predictor.h"
#include "core/analysis/fit/unknowns.h"

namespace oscilla {

/// The samples of one match that count at some stage of the fit.
struct Selection {
    std::vector<double> times;
    std::vector<double> values;
    double scatter = 1; ///< Its residuals are divided by this.

    /// Adds at most `most` of the samples from index `first` up to `end`, unevenly so that none alias.
    void add(const Samples& samples, std::size_t first, std::size_t end, std::size_t most);
};

/// How far the model lies from selected samples, as a function of the unknowns. The sum of squares is the
/// mean of (residual / scatter)².
class Misfit {
public:
    Misfit(const FitProblem& problem, std::vector<SignalShape> shapes, const Progress& progress);

    const FitProblem& problem() const { return problem_; }
    const std::vector<SignalShape>& shapes() const { return shapes_; }
    const std::vector<Unknown>& unknowns() const { return unknowns_; }
    Coordinates initialCoordinates() const;
    /// The shortest period among the matches, and their earliest onset and last sample.
    double period() const { return period_; }
    double onset() const { return onset_; }
    double end() const { return end_; }

    /// At most so many samples of each match, from its whole length, against the spread of its values.
    std::vector<Selection> evenSelections(std::size_t most) const;
    void select(std::vector<Selection> selections, double tolerance);
    const std::vector<Selection>& selections() const { return selections_; }
    std::size_t residualCount() const { return residualCount_; }

    /// Model less data, match after match. False when the model fails; failure() then says why.
    bool residuals(const Coordinates& z, std::span<double> residuals);
    const std::optional<Failure>& failure() const { return failure_; }
    /// Infinite when the model fails.
    double sum(const Coordinates& z);
    /// The unknown that is `held` stays where it starts.
    Descent descend(const Coordinates& start, const DescentOptions& options,
                    std::optional<std::size_t> held = {});
    /// By central differences, exact enough to tell a dependent column from a weak one.
    Matrix jacobian(const Coordinates& z);

private:
    void sizeUnknownsToData();
    /// How far the residuals move from `here` when one value grows by `step`; infinite when the model fails.
    double effectOfStep(Coordinates z, std::span<const double> here, std::size_t unknown, double step);
    void forwardDifference(Coordinates z, std::span<const double> here, std::size_t unknown,
                           std::span<double> column);

    FitProblem problem_;
    FitProblem trial_;
    std::vector<SignalShape> shapes_;
    std::vector<Unknown> unknowns_;
    Predictor predictor_;
    double period_;
    double onset_;
    double end_;
    double evaluationRate_ = 0; ///< What a second of the starting model costs.
    std::vector<Selection> selections_;
    std::size_t residualCount_ = 0;
    Predictor::Effort effort_;
    std::optional<Failure> failure_;
};

} // namespace oscilla

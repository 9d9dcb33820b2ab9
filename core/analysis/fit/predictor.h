#pragma once

#include "core/analysis/fit/fit_problem.h"
#include "core/simulation/run/run.h"

namespace oscilla {

/// The unit of a column of the model, of der() of one where that is plain to see, and otherwise nothing.
std::string unitOfExpression(const Model& model, std::string_view expression);

/// The true solution of a model's matched expressions at given times. Whatever method the setup names, it
/// integrates adaptively, so that no integrator's damping ends up in a fitted value.
class Predictor {
public:
    /// Throws InputError for an expression that the model can't give.
    explicit Predictor(const FitProblem& problem, Progress progress = {});

    struct Effort {
        double tolerance = 1e-8;
        double evaluations = 2e8; ///< A trial far from the truth may be endlessly stiff; it is given up.
    };

    using Times = std::vector<std::span<const double>>; ///< One ascending list a match.

    /// Fills values() as far as the run gets. `setup` differs from the problem's in values alone.
    std::optional<Failure> predict(const Setup& setup, const Times& times, Effort effort);

    /// Before scale and offset.
    const std::vector<double>& values(std::size_t match) const { return values_[match]; }
    double evaluations() const { return evaluations_; }

    /// Takes the method for stiff models from now on, if the setup needs it to reach `end` with ease.
    void suitMethodTo(const Setup& setup, double end);
    /// Takes Taylor's series from now on, if they are clearly cheaper for the setup. Their compiling pays
    /// only over many predictions.
    void trySeries(const Setup& setup, double end);

private:
    std::optional<Failure> sample(Run& run, const Times& times);

    std::vector<std::string> expressions_;
    double start_;
    double smallestSize_ = 1; ///< Of the matched quantities; it sets the absolute tolerance.
    Progress progress_;
    std::shared_ptr<const Block> matched_;
    ModelSystem system_;
    std::string method_ = "dop853";
    std::vector<std::vector<double>> values_;
    double evaluations_ = 0;
};

} // namespace oscilla

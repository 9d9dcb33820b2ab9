#include "core/integrators/embedded_pair.h"

#include <cmath>

namespace oscilla {

std::string EmbeddedPair::begin(const Structure& structure, std::span<const double> slope) {
    slopes_.resize(tableau_->a.size(), structure.stateCount);
    terms_.resize(3 + tableau_->dense.size(), structure.stateCount);
    point_.resize(structure.stateCount);
    std::ranges::copy(slope, slopes_[0].begin());
    taken_ = false;
    return {};
}

void EmbeddedPair::evaluateStage(Probe& probe, const TrialStep& step, std::span<const double> start,
                                 std::size_t stage) {
    slopes_.advance(start.first(point_.size()), step.length, tableau_->a[stage], point_);
    slopes_.power(stage) = probe.rates(step.timeAt(tableau_->c[stage]), point_, slopes_.rates(stage));
}

double EmbeddedPair::attempt(Probe& probe, const TrialStep& step, std::span<const double> start,
                             std::span<double> end) {
    const std::size_t endStage = tableau_->b.size();
    if (taken_)
        std::ranges::copy(slopes_[endStage], slopes_[0].begin());
    taken_ = false;
    termCount_ = 0;

    if (compiled_ && !probe.isWatching()) {
        compiled_(step, start, slopes_, end, point_);
        probe.count(tableau_->error.size() - 1);
    } else {
        for (std::size_t stage = 1; stage < tableau_->error.size(); ++stage)
            evaluateStage(probe, step, start, stage);
        slopes_.advance(start, step.length, tableau_->b, end);
        slopes_.advance({}, step.length, tableau_->error, point_);
    }
    const double error = estimate(step.length, start, end);
    if (!(error <= 1))
        return error;
    if (tableau_->error.size() == endStage)
        evaluateStage(probe, step, start, endStage);
    taken_ = allFinite(end) && allFinite(slopes_[endStage]);
    return taken_ ? error : std::numeric_limits<double>::infinity();
}

/// `point_` holds the difference of the pair on entry.
double EmbeddedPair::estimate(double h, std::span<const double> start, std::span<const double> end) {
    const double fine = errorNorm(point_, start, end, options_);
    if (tableau_->coarseError.empty() || fine == 0)
        return fine;
    // Estimates of the orders 5 and 3 combine to one that behaves as if of order 7.
    slopes_.advance({}, h, tableau_->coarseError, point_);
    return fine * (fine / std::hypot(fine, 0.1 * errorNorm(point_, start, end, options_)));
}

void EmbeddedPair::findTerms(Probe& probe, const TrialStep& step, std::span<const double> start) {
    const std::size_t endStage = tableau_->b.size();
    slopes_.advance({}, step.length, tableau_->b, terms_[0]);
    for (std::size_t i = 0; i < start.size(); ++i) {
        terms_[1][i] = step.length * slopes_[0][i] - terms_[0][i];
        terms_[2][i] = terms_[0][i] - step.length * slopes_[endStage][i] - terms_[1][i];
    }
    for (std::size_t stage = endStage + 1; stage < tableau_->a.size(); ++stage)
        evaluateStage(probe, step, start, stage);
    // If a further stage left the model's domain, the cubic has to do.
    termCount_ = 3;
    for (const Tableau::Row& weights : tableau_->dense) {
        slopes_.advance({}, step.length, weights, terms_[termCount_]);
        if (!allFinite(terms_[termCount_]))
            break;
        ++termCount_;
    }
}

void EmbeddedPair::interpolate(Probe& probe, const TrialStep& step, std::span<const double> start,
                               double fraction, std::span<double> result) {
    if (termCount_ == 0)
        findTerms(probe, step, start);
    for (std::size_t i = 0; i < start.size(); ++i) {
        double sum = 0;
        for (std::size_t term = termCount_; term-- > 0;)
            sum = (sum + terms_[term][i]) * (term % 2 == 0 ? fraction : 1 - fraction);
        result[i] = start[i] + sum;
    }
}

} // namespace oscilla

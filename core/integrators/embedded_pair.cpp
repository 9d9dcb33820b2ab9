#include "core/integrators/embedded_pair.h"

#include "core/base/elementary/elementary.h"

#include <cmath>

namespace oscilla {

namespace {

/// Returns the end of what was read. It copies one number at a time: a wider load would have to wait until
/// the stores just made have reached the cache.
const volatile double* copyFresh(const volatile double* source, std::span<double> target) {
    for (double& value : target)
        value = *source++;
    return source;
}

} // namespace

std::string EmbeddedPair::begin(System&, std::span<const double> slope) {
    const std::size_t count = slope.size() - 1;
    slopes_.resize(tableau_->a.size(), count);
    terms_.resize(3 + tableau_->dense.size(), count);
    point_.resize(count);
    inputs_.resize(tableau_->error.size() + slope.size());
    results_.resize(tableau_->error.size() * slope.size() + count);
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

    if (!attemptAtOnce(probe, step, start, end)) {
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
    if (!allFinite(end) || !allFinite(slopes_[endStage]))
        return std::numeric_limits<double>::infinity();
    const double missed = step.spotChecks > 0 ? spotError(probe, step, start, end) : 0;
    taken_ = missed <= 1;
    return taken_ ? error : missed;
}

/// The first error above 1 that the defect f(u) - u' of the dense output u would make around a spot, or 0.
double EmbeddedPair::spotError(Probe& probe, const TrialStep& step, std::span<const double> start,
                               std::span<const double> end) {
    findTerms(probe, step, start);
    const std::span<double> slope = std::span(results_).first(point_.size());
    const std::span<double> defect = std::span(results_).last(point_.size());
    for (int check = 0; check < step.spotChecks; ++check) {
        const double fraction = step.spotAt(check);
        for (std::size_t i = 0; i < point_.size(); ++i) {
            double sum = slope[i] = 0;
            for (std::size_t term = termCount_; term-- > 0;) {
                sum += terms_[term][i];
                slope[i] = term % 2 == 0 ? slope[i] * fraction + sum : slope[i] * (1 - fraction) - sum;
                sum *= term % 2 == 0 ? fraction : 1 - fraction;
            }
            point_[i] = start[i] + sum;
        }
        probe.uncountedRates(step.timeAt(fraction), point_, defect);
        for (std::size_t i = 0; i < point_.size(); ++i)
            defect[i] = (step.length * defect[i] - slope[i]) / step.spotChecks;
        if (const double error = errorNorm(defect, start, end, options_) / spotAllowance; error > 1)
            return error;
    }
    return 0;
}

bool EmbeddedPair::attemptAtOnce(Probe& probe, const TrialStep& step, std::span<const double> start,
                                 std::span<double> end) {
    const std::size_t stageCount = tableau_->error.size();
    inputs_[0] = step.length;
    for (std::size_t stage = 1; stage < stageCount; ++stage)
        inputs_[stage] = step.timeAt(tableau_->c[stage]);
    copyFresh(slopes_[0].data(), std::span(inputs_).subspan(stageCount));
    if (!probe.stages(*tableau_, stageCount - 1, 0, start, inputs_, results_))
        return false;
    const std::size_t slopeNumbers = (stageCount - 1) * end.size();
    copyFresh(copyFresh(results_.data() + slopeNumbers, end), point_);
    std::copy_n(results_.data(), slopeNumbers, slopes_[1].data()); // They lie one after another.
    return true;
}

/// `point_` holds the difference of the pair on entry.
double EmbeddedPair::estimate(double h, std::span<const double> start, std::span<const double> end) {
    const double fine = errorNorm(point_, start, end, options_);
    if (tableau_->coarseError.empty() || fine == 0)
        return fine;
    // Estimates of the orders 5 and 3 combine to one that behaves as if of order 7.
    slopes_.advance({}, h, tableau_->coarseError, point_);
    return fine * (fine / elementary::hypot(fine, 0.1 * errorNorm(point_, start, end, options_)));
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

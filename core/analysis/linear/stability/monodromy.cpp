#include "core/analysis/linear/stability/monodromy.h"

#include "core/analysis/linear/poles/repeated_poles.h"
#include "core/base/interruption.h"
#include "core/base/number_text.h"
#include "core/integrators/catalogue.h"
#include "core/linalg/balancing.h"
#include "core/linalg/matrix_parts.h"
#include "core/linalg/product_eigenvalues.h"

#include <algorithm>
#include <cmath>
#include <numbers>

// The period is cut into pieces, over each of which no motion that matters grows or shrinks by many decades.
// The monodromy is the product of their transition matrices, and is kept as those factors.
namespace oscilla {
namespace {

constexpr double transitionTolerance = 1e-12;
constexpr double stiffTolerance = 1e-11;
constexpr int frozenSamples = 7;
constexpr double maxRadians = 1e6;
/// Over this many pieces, any multiplier that a double can hold shrinks by less than e^-6 a piece.
constexpr double maxDampingPieces = 128;
constexpr std::size_t maxStoredEntries = 50'000'000;

/// What A looks like at a few moments.
struct FrozenSurvey {
    FrozenSurvey(const PeriodicMatrix& a, Multipliers wanted) {
        Matrix mean(a.size, a.size);
        Matrix sizes(a.size, a.size);
        std::vector<Matrix> samples;
        std::vector<double> values(a.pattern.size());
        for (int sample = 0; sample < frozenSamples; ++sample) {
            a.evaluate(a.period * (sample + 0.382) / frozenSamples, values);
            if (!std::isfinite(largestMagnitude(values)))
                throw MathError("its slopes are not finite at all times");
            Matrix& frozen = samples.emplace_back(a.size, a.size);
            for (std::size_t k = 0; k < values.size(); ++k) {
                const auto [i, j] = a.pattern[k];
                frozen(i, j) = values[k];
                mean(i, j) += values[k] / frozenSamples;
                sizes(i, j) += std::abs(values[k]);
                fastestDecay = std::max(fastestDecay, i == j ? -values[k] : 0);
            }
        }
        // The period's own rate stands for motions that A leaves free, so that they too get a scale.
        scales = balancingScales(sizes + (1 / a.period) * Matrix::identity(a.size));
        const std::vector<Complex> poles = eigenvalues(mean);
        for (const Complex pole : poles)
            if (std::abs(pole.imag()) > 10 * (poles.back().real() - pole.real()))
                fastestSwing = std::max(fastestSwing, std::abs(pole.imag()));
        if (wanted == Multipliers::Largest && std::abs(poles.back().real()) * a.period < 4)
            return;
        for (const Matrix& frozen : samples) {
            const std::vector<Complex> present = eigenvalues(frozen);
            shift += present.back().real() / frozenSamples;
            if (wanted == Multipliers::All)
                spread = std::max(spread, present.back().real() - present.front().real());
        }
        if (std::abs(shift) * a.period < 4)
            shift = 0;
    }

    std::vector<double> scales;
    double shift = 0;  ///< A growth rate to take out of every motion.
    double spread = 0; ///< Between the real parts of the poles.
    double fastestDecay = 0;
    double fastestSwing = 0;
};

/// Φ' = (D⁻¹ A D - shift) Φ. The state is one column of Φ after another.
class TransitionSystem final : public System {
public:
    TransitionSystem(const PeriodicMatrix& a, const FrozenSurvey& survey)
        : a_(a), shift_(survey.shift), values_(a.pattern.size()),
          structure_{.stateCount = a.size * a.size, .mayHideFeatures = a.mayHideFeatures} {
        for (const auto [i, j] : a.pattern)
            ratios_.push_back(survey.scales[j] / survey.scales[i]);
    }

    /// Only an implicit method reads the pattern, which is long.
    void listPattern() {
        auto entry = a_.pattern.begin();
        for (std::size_t i = 0; i < a_.size; ++i) {
            const auto take = [&](auto columnFits) {
                for (; entry != a_.pattern.end() && entry->row == i && columnFits(entry->column); ++entry)
                    block_.push_back({*entry, entry - a_.pattern.begin()});
            };
            take([&](std::size_t j) { return j <= i; });
            if (block_.empty() || block_.back().entry.row != i || block_.back().entry.column != i)
                block_.push_back({{i, i}, std::nullopt});
            take([](std::size_t) { return true; });
        }
        for (std::size_t first = 0; first < structure_.stateCount; first += a_.size)
            for (const auto& [place, source] : block_)
                structure_.pattern.push_back({first + place.row, first + place.column});
    }

    const Structure& structure() const override { return structure_; }
    Traits traits() const override { return {.affine = true}; }
    double nextJump(double time) const override { return a_.nextJump(time); }

    double rates(double time, std::span<const double> state, std::span<double> rates) override {
        load(time);
        for (std::size_t i = 0; i < state.size(); ++i)
            rates[i] = -shift_ * state[i];
        for (std::size_t first = 0; first < state.size(); first += a_.size)
            for (std::size_t k = 0; k < values_.size(); ++k)
                rates[first + a_.pattern[k].row] += values_[k] * state[first + a_.pattern[k].column];
        return 0;
    }

    void jacobian(double time, std::span<const double>, std::span<double> values) override {
        load(time);
        for (std::size_t k = 0; k < values.size(); ++k) {
            const auto& [entry, source] = block_[k % block_.size()];
            values[k] = (source ? values_[*source] : 0) - (entry.row == entry.column ? shift_ : 0);
        }
    }

    std::string explainNonFinite(double time, std::span<const double>) override {
        load(time);
        return std::isfinite(largestMagnitude(values_)) ? "" : "its slopes are not finite at all times";
    }

private:
    struct BlockEntry {
        MatrixEntry entry;
        std::optional<std::size_t> source; ///< In A's pattern, which may lack the diagonal.
    };

    void load(double time) {
        a_.evaluate(time, values_);
        for (std::size_t k = 0; k < values_.size(); ++k)
            values_[k] *= ratios_[k];
    }

    const PeriodicMatrix& a_;
    double shift_;
    std::vector<double> ratios_;
    std::vector<double> values_;
    std::vector<BlockEntry> block_;
    Structure structure_;
};

/// Integrates piece after piece, each from the identity.
class TransitionFactors {
public:
    TransitionFactors(const PeriodicMatrix& a, const FrozenSurvey& survey)
        : size_(a.size), system_(a, survey), longestStride_(a.shortestPeriod / 8), stride_(longestStride_) {
        const bool stiff = survey.fastestDecay * a.shortestPeriod > 2e4;
        tolerance_ = stiff ? stiffTolerance : transitionTolerance;
        if (stiff)
            system_.listPattern();
        integrator_ = makeIntegrator(methodNamed(stiff ? "radau5" : "dop853"),
                                     {.rtol = tolerance_, .atol = tolerance_ / 10}, system_);
    }

    void cover(double from, double to) {
        while (from < to)
            from = addPiece(from, to);
    }

    const std::vector<Matrix>& factors() const { return factors_; }
    /// A generous bound on the error in the logarithm of a simple multiplier.
    double error() const { return 10 * tolerance_ * static_cast<double>(steps_ + 10); }

private:
    /// Goes on until `limit`, or until the motions have changed in size a hundredfold. Returns that time.
    double addPiece(double from, double limit) {
        Matrix columns = Matrix::identity(size_);
        const std::int64_t stepsBefore = integrator_->statistics().steps;
        integrator_->restart();
        double time = from;
        for (double size = 1; time < limit && size > 1e-2 && size < 1e2;) {
            checkInterruption();
            const double next = time + 1.01 * stride_ >= limit ? limit : time + stride_;
            Matrix reached = columns;
            double work = 0;
            const auto failure = integrator_->advance(system_,
                                                      {.from = time,
                                                       .to = next,
                                                       .step = next - time,
                                                       .limit = limit,
                                                       .featureWidth = longestStride_ / 64},
                                                      reached.values(), work);
            const double newSize = largestMagnitude(reached.values());
            if (failure || newSize < 1e-3 * size || newSize > 1e3 * size) {
                stride_ /= 4;
                if (stride_ < 1e-6 * longestStride_)
                    throw MathError(failure ? failure->cause
                                            : "its motions change in size too fast to follow");
                integrator_->restart();
                continue;
            }
            if (newSize > size / 3 && newSize < 3 * size)
                stride_ = std::min(2 * stride_, longestStride_);
            columns = std::move(reached);
            size = newSize;
            time = next;
        }
        steps_ += integrator_->statistics().steps - stepsBefore;
        if (factors_.size() * (size_ * size_ + 1000) > maxStoredEntries)
            throw MathError("its motions change in size by too many decades in a period");
        factors_.push_back(transposed(columns));
        return time;
    }

    std::size_t size_;
    TransitionSystem system_;
    double longestStride_;
    double stride_;
    double tolerance_;
    std::unique_ptr<Integrator> integrator_;
    std::vector<Matrix> factors_;
    std::int64_t steps_ = 0;
};

/// Puts multipliers that lie on the unit circle to within the error on it. An error splits a double one,
/// such as a free body's 1, by its square root, but leaves the product of the two alone.
void settleOnUnitCircle(std::vector<Complex>& logs, double error) {
    const std::vector<Complex> found = logs;
    for (Complex& log : logs) {
        if (std::abs(log.real()) > 1e-3)
            continue;
        Complex sum;
        double count = 0;
        for (const Complex other : found) {
            if (std::abs(std::exp(other) - std::exp(log)) < std::sqrt(error) / 4) {
                sum += std::exp(other);
                ++count;
            }
        }
        if (const Complex mean = std::log(sum / count); std::abs(mean.real()) <= error)
            log = {0, mean.imag()};
        else if (std::abs(log.real()) <= error)
            log.real(0);
    }
}

/// The highest power of t in the motions of the multipliers that were `found` and then `settled` on the
/// circle.
std::size_t growthPowerOnCircle(const TransitionFactors& transitions, double logScale,
                                std::span<const Complex> found, std::span<const Complex> settled) {
    const std::vector<Matrix>& factors = transitions.factors();
    std::optional<Matrix> monodromy;
    std::size_t power = 0;
    for (const Complex log : settled) {
        const Complex multiplier = std::exp(log);
        std::size_t multiplicity = 0;
        double spread = 0;
        for (const Complex other : found)
            if (const double gap = std::abs(std::exp(other) - multiplier);
                gap < std::sqrt(transitions.error()) / 4) {
                ++multiplicity;
                spread = std::max(spread, gap);
            }
        if (log.real() != 0 || multiplicity <= power + 1)
            continue;
        if (!monodromy) {
            monodromy = Matrix::identity(found.size());
            for (const Matrix& factor : factors)
                monodromy = std::exp(logScale / static_cast<double>(factors.size())) * (factor * *monodromy);
        }
        // A coupling c splits the multipliers by only √(c ε), and with none they are as far apart as it is
        // large.
        const double error = (10 * transitions.error() + 100 * spread) * lengthOf(monodromy->values());
        const bool isReal = std::abs(multiplier.imag()) <= spread + transitions.error();
        if (std::isfinite(error))
            power = std::max(power, defectPowerOf(*monodromy, isReal ? multiplier.real() : multiplier,
                                                  multiplicity, std::min(error, 1e-2)));
    }
    return power;
}

} // namespace

std::vector<Complex> Floquet::multipliers() const {
    std::vector<Complex> values;
    for (const Complex log : logs) {
        const double size = std::exp(log.real());
        const bool negative = std::abs(log.imag()) == std::numbers::pi;
        values.push_back(log.imag() == 0 ? size : negative ? -size : std::polar(size, log.imag()));
    }
    return values;
}

Floquet floquetOf(const PeriodicMatrix& a, Multipliers wanted) {
    const FrozenSurvey survey(a, wanted);
    if (survey.fastestSwing * a.period > maxRadians)
        throw MathError("a period holds " +
                        roundedText(survey.fastestSwing * a.period / (2 * std::numbers::pi), 2) +
                        " swings of its fastest mode, which are too many to follow");
    const auto pieces =
        static_cast<int>(std::clamp(std::ceil(survey.spread * a.period / 5), 1.0, maxDampingPieces));
    TransitionFactors transitions(a, survey);
    for (int piece = 0; piece < pieces; ++piece)
        transitions.cover(a.period * piece / pieces, a.period * (piece + 1) / pieces);

    Floquet floquet{a.period, logEigenvaluesOfProduct(transitions.factors())};
    const double unresolved = floquet.logs.front().real() - 12 * maxDampingPieces;
    for (Complex& log : floquet.logs)
        log = log.real() < unresolved ? Complex(-HUGE_VAL) : log + survey.shift * a.period;
    const std::vector<Complex> found = floquet.logs;
    settleOnUnitCircle(floquet.logs, transitions.error());
    std::ranges::stable_sort(floquet.logs, std::greater(), [](Complex log) { return log.real(); });
    if (floquet.growthRate() == 0)
        floquet.growthPower = growthPowerOnCircle(transitions, survey.shift * a.period, found, floquet.logs);
    if (wanted == Multipliers::Largest)
        floquet.logs.resize(1);
    return floquet;
}

} // namespace oscilla

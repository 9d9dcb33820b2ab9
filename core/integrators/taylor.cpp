#include "core/integrators/taylor.h"

#include "core/base/elementary/rough.h"
#include "core/integrators/adaptive_stepper.h"
#include "core/integrators/fixed_step.h"

#include <cmath>
#include <utility>

namespace oscilla {
namespace {

constexpr double taylorSafety = 0.9;
constexpr double taylorGrowth = 10;
/// A series that ends early may be the whole solution, or one that has not yet begun, as t^30 at 0.
constexpr double firstBlindStep = 1e-3;
constexpr double longestTaylorStep = 1e100; ///< Its square is finite.
constexpr int orderNearLostRank = 10;
constexpr double timeUlp = std::numeric_limits<double>::epsilon();

class FixedTaylor final : public FixedStepper {
public:
    explicit FixedTaylor(int order) : series_(order) {}

    std::unique_ptr<Stepper> clone() const override { return std::make_unique<FixedTaylor>(*this); }

private:
    std::string prepare(const System& system) override {
        isPrepared_ = false;
        return system.hasSeries() ? "" : noSeriesCause;
    }

    bool formula(Probe& probe, const Stride& stride, std::span<const double> state,
                 std::span<double> next) override {
        isPrepared_ = isPrepared_ || series_.prepare(probe.system());
        series_.expand(probe, stride.from, state);
        series_.valuesAt(stride.step, next);
        return true;
    }

    TaylorSeries series_;
    bool isPrepared_ = false;
};

} // namespace

std::string Taylor::begin(System& system, std::span<const double> slope) {
    if (!series_.prepare(system))
        return noSeriesCause;
    for (std::vector<double>* each : {&point_, &slopes_, &rates_})
        each->resize(slope.size());
    isExpanded_ = false;
    ceiling_ = HUGE_VAL;
    overshoot_ = lastLength_ = 0;
    isPlain_ = !system.outline().mayHideFeatures && !system.outline().hasEvents &&
               !system.outline().hasConstraints && series_.width() == slope.size();
    return {};
}

/// The step at which terms with these coefficients, over the tolerance, are 1.
double Taylor::stepFor(Sizes sizes) const {
    const int degree = series_.degree();
    double exponent = elementary::roughLog2(sizes.last) * (-1.0 / degree);
    if (degree > 1)
        exponent = std::min(exponent, elementary::roughLog2(sizes.beforeLast) * (-1.0 / (degree - 1)));
    return taylorSafety * elementary::roughExp2(exponent);
}

Taylor::Sizes Taylor::sizesOfStates() const {
    const double* first = series_.coefficients(0);
    const double* last = series_.coefficients(series_.degree());
    const double* beforeLast = last - series_.width();
    Sizes sizes;
    for (std::size_t i = 0; i + 1 < point_.size(); ++i) {
        const double weight = 1 / (options_.atol + options_.rtol * std::abs(first[i]));
        sizes.last = std::max(sizes.last, weight * std::abs(last[i]));
        sizes.beforeLast = std::max(sizes.beforeLast, weight * std::abs(beforeLast[i]));
    }
    return sizes;
}

/// A margin may move while the states rest, as that of max(0, sin t) does, and must be right over the step
/// too.
double Taylor::stepForMargins(double step) const {
    double sizes[] = {0, 0};
    for (std::size_t i = point_.size(); i < series_.width(); ++i) {
        const double size =
            std::abs(series_.coefficients(0)[i]) + 0.01 * step * std::abs(series_.coefficients(1)[i]);
        for (const int back : {0, 1}) {
            const double term = std::abs(series_.coefficients(series_.degree() - back)[i]);
            if (const double ratio = term / (options_.atol + options_.rtol * size); std::isfinite(ratio))
                sizes[back] = std::max(sizes[back], ratio);
        }
    }
    return stepFor({sizes[0], sizes[1]});
}

/// The step ends a few roundings past the corner, so that the next series takes the other branch. While that
/// is not enough, as when rounding hides the change, it goes ever further.
double Taylor::stepPastCorner(const TrialStep& longest) {
    const double blur = timeUlp * std::abs(longest.timeAt(0));
    const double forStates = smoothStep_;
    smoothStep_ = std::min(forStates, std::max(stepForMargins(forStates), 64 * blur + 0x1p-40 * forStates));
    const double corner = series_.firstCorner(smoothStep_);
    if (corner + 64 * (blur + timeUlp * corner) >= longest.length) // A signal's own jump, or none.
        return smoothStep_;
    const bool isStuck = corner <= overshoot_;
    overshoot_ = std::max(4 * (blur + timeUlp * smoothStep_), isStuck ? 8 * overshoot_ : 0);
    corner_ = corner;
    return std::min(corner + overshoot_, smoothStep_);
}

double Taylor::chooseStep(Probe& probe, const TrialStep& longest, std::span<const double> start) {
    if (!std::exchange(isExpanded_, true))
        series_.expand(probe, longest.timeAt(0), start.first(start.size() - 1));
    // Where constraints are about to lose rank, the higher terms hold nothing but their rounding.
    if (!isPlain_ && probe.system().accuracyFloor() > 0)
        series_.truncate(orderNearLostRank);
    sizes_ = sizesOfStates();
    const bool isBlind = ceiling_ == HUGE_VAL && sizes_.last == 0 && sizes_.beforeLast == 0;
    smoothStep_ = std::min(isBlind ? firstBlindStep : stepFor(sizes_), std::min(ceiling_, longest.length));
    corner_ = HUGE_VAL;
    return series_.width() > start.size() ? stepPastCorner(longest) : smoothStep_;
}

/// The largest error, over what is allowed, that f(u) - u' would make if it held for the whole step.
/// What the rounding of the time and of the slopes does to it is allowed too,
/// unless that is much, as it is next to a pole.
double Taylor::defect(Probe& probe, const TrialStep& step, double fraction, std::span<const double> point) {
    const std::size_t count = point.size() - 1;
    const double time = step.timeAt(fraction);
    rates_.back() = probe.uncountedRates(time, point.first(count), std::span(rates_).first(count));
    series_.slopesAt(fraction * step.length, slopes_);
    const double blur = 64 * timeUlp * (std::abs(time) + step.length);
    const double* start = series_.coefficients(0);
    const double* firstSlope = series_.coefficients(1);
    double largest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double size = std::max(std::abs(start[i]), std::abs(point[i]));
        const double rounding =
            std::min(blur * (std::abs(firstSlope[i]) + std::abs(rates_[i])), 1e-6 * (1 + size));
        const double allowed = spotAllowance * (options_.atol + options_.rtol * size) + rounding;
        largest = std::max(largest, std::abs(rates_[i] - slopes_[i]) / allowed);
    }
    return allFinite(rates_) ? step.length * largest : HUGE_VAL;
}

/// Plain equations are spared the check while their terms fall quickly, in steps that hardly grow.
bool Taylor::isInDoubt(const TrialStep& step) const {
    return !isPlain_ || series_.degree() < series_.order() || step.length > 1.6 * lastLength_ ||
           !(sizes_.last * step.length < 0.7 * sizes_.beforeLast);
}

/// At the end of the step, and at its spots.
double Taylor::largestDefect(Probe& probe, const TrialStep& step, std::span<const double> end) {
    const auto defectAt = [&](double fraction) {
        series_.valuesAt(fraction * step.length, point_);
        return defect(probe, step, fraction, point_);
    };
    // Just past a jump the slope is another, so it is checked just before.
    const bool endsAtCorner = corner_ < HUGE_VAL && step.length - corner_ < 0x1p-20 * step.length;
    double error = endsAtCorner ? defectAt(0.999) : defect(probe, step, 1, end);
    for (int check = 0; check < step.spotChecks && error <= 1; ++check)
        error = defectAt(step.spotAt(check));
    return error;
}

double Taylor::attempt(Probe& probe, const TrialStep& step, std::span<const double> start,
                       std::span<double> end) {
    series_.valuesAt(step.length, end);
    end.back() += start.back();
    const double error = !allFinite(end) ? HUGE_VAL : isInDoubt(step) ? largestDefect(probe, step, end) : 0;
    lastLength_ = error <= 1 ? step.length : 0;
    if (error <= 1) {
        isExpanded_ = false;
        ceiling_ =
            std::clamp(taylorGrowth * step.length, smoothStep_, std::max(smoothStep_, longestTaylorStep));
    } else {
        ceiling_ = step.length * (error < 100 ? 0.7 : 0.2);
    }
    return error;
}

void Taylor::interpolate(Probe&, const TrialStep& step, std::span<const double> start, double fraction,
                         std::span<double> result) {
    series_.valuesAt(fraction * step.length, result);
    result.back() += start.back();
}

std::unique_ptr<Stepper> makeTaylor(const Method& method, const MethodOptions& options) {
    if (method.adaptive)
        return std::make_unique<AdaptiveStepper>(std::make_unique<Taylor>(options), options);
    return std::make_unique<FixedTaylor>(taylorOrder(options));
}

} // namespace oscilla

#include "core/analysis/branches/following/tracer.h"

#include "core/analysis/branches/following/arc.h"
#include "core/analysis/branches/following/end_watch.h"

#include <cmath>

// Keller's pseudo-arclength method: a step along the tangent, and Newton's method square to it. Lengths are
// in units in which the whole range is 1.
namespace oscilla {
namespace {

constexpr double longestBranchStep = 0.025;
/// Exponents that move fast shorten a step down to this. So does a crossing, which might be a near miss.
constexpr double carefulStep = longestBranchStep / 16;
constexpr double usualTurn = 0.1;  ///< Of the tangent in a step, in radians.
constexpr double usualShift = 0.3; ///< Of a multiplier, or of a pole over its size.
constexpr std::size_t mostBranchSteps = 4000;

/// The furthest that an exponent near enough to matter lies from all those of the other solution.
double shiftOfExponents(const SolutionFamily& family, const Solution& a, const Solution& b) {
    double furthest = 0;
    for (const Complex own : a.exponents) {
        if (family.hasOrbits() ? std::abs(own.real()) > 1.5 : own == Complex())
            continue;
        double nearest = HUGE_VAL;
        for (const Complex other : b.exponents)
            nearest = std::fmin(nearest, family.hasOrbits() ? std::abs(std::exp(own) - std::exp(other)) /
                                                                  std::max(1.0, std::exp(own.real()))
                                                            : std::abs(own - other) / std::abs(own));
        furthest = std::max(furthest, nearest);
    }
    return furthest;
}

void widenScales(const SolutionFamily& family, Solution& solution) {
    for (std::size_t i = 0; i < solution.scales.size(); ++i)
        solution.scales[i] = std::max({solution.scales[i], solution.point.high[i] - solution.origin[i],
                                       solution.origin[i] - solution.point.low[i]});
    family.normaliseTangent(solution);
}

class Tracer {
public:
    Tracer(SolutionFamily& family, Solution first, const TraceOptions& options)
        : family_(family), options_(options), low_(std::min(family.plan().from, family.plan().to)),
          high_(std::max(family.plan().from, family.plan().to)),
          watch_(family, options.birth.value_or(first.point), bool(options.isFarEnough)) {
        widenScales(family, first);
        solutions_.push_back(std::move(first));
    }

    Trace trace() {
        std::optional<BranchEnd> end;
        while (!end)
            end = advance();
        // The far end of a runaway would dwarf all else in a picture.
        while (end->kind == BranchEnd::Kind::Runaway && solutions_.size() > 16 &&
               std::abs(last().value() - end->value) < 2e-3 * family_.valueScale(end->value))
            solutions_.pop_back();
        return {std::move(solutions_), *end};
    }

private:
    const Solution& last() const { return solutions_.back(); }
    BranchEnd lost(std::string obstacle) const {
        return {BranchEnd::Kind::Lost, last().value(), std::move(obstacle)};
    }
    bool isAtEndOfRange(double share) const {
        const double way = last().tangent.back() > 0 ? high_ - last().value() : last().value() - low_;
        return way <= share * family_.valueScale(last().value()) && std::abs(family_.leaning(last())) > 1e-9;
    }

    std::optional<BranchEnd> advance() {
        if (isAtEndOfRange(0) || (options_.isFarEnough && options_.isFarEnough(last())))
            return BranchEnd{BranchEnd::Kind::Range, last().value()};
        if (solutions_.size() >= mostBranchSteps)
            return lost("it has not ended after " + std::to_string(mostBranchSteps) + " steps");
        covered_ = std::max(covered_, std::abs(last().value() - solutions_.front().value()) / (high_ - low_));
        options_.progress.update(covered_);

        step_ = clearOfTurn(std::min(step_, watch_.longestStep()));
        std::optional<Solution> next = nextSolution();
        const double taken = step_;
        const double strain = next ? adaptStep(*next) : HUGE_VAL;
        if (strain > 2) {
            step_ = next ? step_ : taken / 3;
            return step_ < shortestStep() ? giveUp() : std::nullopt;
        }
        widenScales(family_, *next);
        solutions_.push_back(std::move(*next));
        return watch_.look(solutions_, taken);
    }

    /// A turn may be a pitchfork, close to which an orbit's least asymmetry leads onto the other branch. So
    /// steps stride across it.
    double clearOfTurn(double step) const {
        if (solutions_.size() < 2 || !family_.hasOrbits())
            return step;
        const Solution& before = solutions_[solutions_.size() - 2];
        const double way = (last().distance - before.distance) * family_.leaning(last()) /
                           (family_.leaning(before) - family_.leaning(last()));
        return std::abs(family_.leaning(last())) > 1e-7 && step > 0.7 * way && step < 1.3 * way ? 0.6 * way
                                                                                                : step;
    }

    double shortestStep() const {
        return !family_.obstacle().empty() ? 1e-4 : family_.hasOrbits() ? 1e-7 : 1e-12;
    }

    /// A step that would leave the range ends exactly at its edge. One that only rounding would take out
    /// stays.
    std::optional<Solution> nextSolution() {
        Solution guess = family_.guessAhead(last(), step_);
        const auto isOutside = [&](const Solution& s) {
            return std::abs(s.value() - std::clamp(s.value(), low_, high_)) > 1e-11 * (high_ - low_);
        };
        if (isOutside(guess)) {
            const double edge = std::clamp(guess.value(), low_, high_);
            step_ = (edge - last().value()) / last().tangent.back();
            guess = family_.guessAhead(last(), step_);
            guess.unknowns.back() = edge;
            return family_.corrected(std::move(guess), SolutionFamily::Keeping::Value);
        }
        std::optional<Solution> next = family_.corrected(std::move(guess));
        if (!next || !isOutside(*next))
            return next;
        next->unknowns.back() = std::clamp(next->value(), low_, high_);
        return family_.corrected(std::move(*next), SolutionFamily::Keeping::Value);
    }

    /// Returns how many times too long the step was, and chooses the next.
    double adaptStep(const Solution& next) {
        const Solution ahead = family_.onMeshOf(next, family_.guessAhead(last(), step_));
        const double turn = family_.length(next, differenceOf(next.tangent, ahead.tangent));
        // After a jump to another branch the tangent may be the same, but the guess is far off. A new mesh
        // moves an orbit too, by a little.
        const double miss = family_.length(next, differenceOf(next.unknowns, ahead.unknowns));
        const double bending =
            std::max(turn, 2 * miss / (step_ + (family_.hasOrbits() ? 1e-5 : 0))) / usualTurn;

        double shift =
            std::max(shiftOfExponents(family_, last(), next), shiftOfExponents(family_, next, last())) /
            usualShift;
        if ((ModeCount(family_, last()).steadily + ModeCount(family_, next).steadily) % 2 == 1 &&
            !turnsBetween(last(), next))
            shift = std::max(shift, 4.0);
        shift = std::min(shift, step_ / carefulStep);
        // Where an orbit begins to graze a corner of the equations, its tangent turns like a square root.
        const bool mayGraze =
            family_.hasOrbits() && family_.field().hasSwitches() && step_ < 1e-5 && miss < 1e-4;
        const double strain = mayGraze ? 0.5 : std::max(bending, shift);
        step_ = std::min(longestBranchStep, step_ / std::clamp(strain, 0.5, 4.0));
        return strain;
    }

    std::optional<BranchEnd> giveUp() {
        const std::string obstacle = family_.obstacle();
        if (isAtEndOfRange(1e-5))
            return BranchEnd{BranchEnd::Kind::Range, last().value()};
        if (!family_.hasOrbits() && turnCorner())
            return std::nullopt;
        return lost(
            !obstacle.empty()
                ? obstacle
                : "Newton's method finds no way on, as where the equations jump or cease to be finite");
    }

    /// Where abs or a table bends the equations, the branch goes on along the tangent of the far side.
    bool turnCorner() {
        constexpr double pastCorner = 1e-6;
        const auto beyond = family_.tangentAt(last().advanced(1e-8));
        for (int side = 0; beyond && side < 2; ++side) {
            Solution guess = last();
            guess.tangent = *beyond;
            guess = (side == 0 ? guess : guess.reversed()).advanced(pastCorner);
            auto next = family_.corrected(guess);
            if (next &&
                family_.length(guess, differenceOf(next->unknowns, guess.unknowns)) < 0.1 * pastCorner &&
                family_.length(guess, differenceOf(next->tangent, guess.tangent)) < 0.01 &&
                std::abs(family_.product(guess, next->tangent, last().tangent)) < 1 - 1e-8) {
                next->isPastCorner = true;
                solutions_.push_back(std::move(*next));
                step_ = carefulStep;
                return true;
            }
        }
        return false;
    }

    SolutionFamily& family_;
    const TraceOptions& options_;
    double low_, high_;
    EndWatch watch_;
    std::vector<Solution> solutions_;
    double step_ = 0.87 * carefulStep; ///< No round number, which might land on a singular point.
    double covered_ = 0;
};

} // namespace

Trace traceFrom(SolutionFamily& family, Solution first, const TraceOptions& options) {
    return Tracer(family, std::move(first), options).trace();
}

std::optional<Solution> leaveBirth(SolutionFamily& family, Solution birth) {
    family.normaliseTangent(birth);
    // Each step with how far off its guess may be. Only a branch that crosses at a slant needs the later
    // ones.
    for (const auto& [step, slack] :
         {std::pair(1e-3, 0.3), {1e-4, 0.3}, {1e-5, 0.3}, {1e-3, 5}, {1e-4, 100}, {1e-2, 5}}) {
        const Solution guess = birth.advanced(step);
        auto first = family.corrected(guess);
        if (first &&
            family.length(*first, differenceOf(first->unknowns, family.onMeshOf(*first, guess).unknowns)) <
                slack * step)
            return first;
    }
    return std::nullopt;
}

} // namespace oscilla

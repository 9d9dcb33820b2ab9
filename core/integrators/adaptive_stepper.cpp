#include "core/integrators/adaptive_stepper.h"

#include "core/base/number_text.h"
#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

constexpr const char* chatterCause = "a switch in the equations may be chattering back and forth, which a "
                                     "smooth one such as tanh(v/0.001) would not";

/// How far rounding may have moved a jump that is said to be at this time.
double jumpMargin(double time) {
    return std::isfinite(time) ? 16 * std::numeric_limits<double>::epsilon() * std::abs(time) : 0;
}

/// Many attempts within one row, of which many fail, in a model whose switches have no guards.
bool seemsToChatter(const System& system, const Statistics& statistics, std::int64_t attempts) {
    return attempts >= 20'000 && 10 * statistics.rejectedSteps > statistics.steps &&
           !system.outline().hasEvents && system.outline().switchesWithState;
}

} // namespace

AdaptiveStepper::AdaptiveStepper(std::unique_ptr<AdaptiveScheme> scheme, const MethodOptions& options)
    : scheme_(std::move(scheme)), options_(options),
      controller_(scheme_->errorOrder(), scheme_->isImplicit()), isControlled_(!scheme_->choosesSteps()) {}

std::optional<Failure> AdaptiveStepper::step(System& system, const Stride& stride) {
    Probe probe(system, statistics_);
    const double limit = std::max(stride.limit, stride.to);
    if (fresh_ || pacedFrom_ < stride.from) {
        pacedFrom_ = stride.from;
        attempts_ = 0;
    }
    if (fresh_ || elapsed_ >= jump_ - piece_.origin)
        if (auto failure = beginPiece(probe, limit))
            return failure;
    if (hasConstraints_) {
        double floor = system.accuracyFloor();
        // A series sees that rounding as a pole ahead. With no early allowance it would creep up to the worst
        // place, and not step over it.
        if (!isControlled_)
            floor = std::max(floor, std::min(1e4 * floor, 1e-9));
        const double size =
            floor > options_.rtol ? largestMagnitude(std::span(end_).first(end_.size() - 1)) : 0;
        scheme_->setTolerances(std::max(options_.rtol, floor), std::max(options_.atol, floor * size));
    }
    const double last = std::min(jump_, limit);
    const double room = last - piece_.origin;
    piece_.latest = last - jumpMargin(last);
    const double shortest = std::max(jumpMargin(elapsed_), 1e-200);
    // Spots lie closer than a feature is wide. Their number is bounded, for a run that rests and has no end.
    const bool checksSpots = stride.featureWidth > 0 && mayHideFeatures_;
    const double spotSpacing = checksSpots ? 0.75 * stride.featureWidth : HUGE_VAL;
    const double longest = std::min(options_.maxStep, 1000 * spotSpacing);
    for (;;) {
        if (++attempts_ >= 2000 && (attempts_ * (std::ssize(end_) + 7) >= 4'000'000 ||
                                    seemsToChatter(system, statistics_, attempts_))) [[unlikely]]
            if (auto failure = checkPace(system, stride))
                return failure;
        wanted_ =
            isControlled_
                ? controller_.step()
                : scheme_->chooseStep(probe, {piece_, elapsed_, std::min(room - elapsed_, longest)}, end_);
        const double wanted = std::max(std::min(wanted_, longest), shortest);
        // A step stretches to spare a sliver after it, but a scheme's own may be meant to end at a corner.
        const double stretched =
            std::min((isControlled_ ? 1.01 : 1 + 1e-15) * wanted, std::max(wanted, longest));
        const bool fills = elapsed_ + (stretched == longest ? longest * (1 + 1e-9) : stretched) >= room;
        const double reached = fills ? room : elapsed_ + wanted;
        const double spots = checksSpots ? (reached - elapsed_) / spotSpacing : 0;
        const TrialStep step{piece_, elapsed_, reached - elapsed_,
                             spots > 1 ? static_cast<int>(std::min(spots, 1e3)) + 1 : 0};
        const double error = scheme_->attempt(probe, step, end_, start_);
        if (error <= 1) {
            if (isControlled_)
                controller_.accept(step.length, error);
            else // A long series can follow more than a whole swing.
                longestLook_ = 0.34 * step.length + jumpMargin(piece_.origin + reached);
            start_.swap(end_);
            elapsed_ = reached;
            reached_ = reached == room ? last : piece_.origin + reached;
            taken_ = step;
            ++statistics_.steps;
            statistics_.lastStep = step.length;
            return std::nullopt;
        }
        ++statistics_.rejectedSteps;
        controller_.reject(step.length, error);
        if (wanted == shortest)
            return explainUnderflow(probe, step);
    }
}

void AdaptiveStepper::interpolate(System& system, double time, std::span<double> point) {
    Probe probe(system, statistics_);
    scheme_->interpolate(probe, taken_, start_, (time - piece_.origin - taken_.start) / taken_.length, point);
}

std::optional<Failure> AdaptiveStepper::beginPiece(Probe& probe, double limit) {
    const double origin = reached_;
    const double earliest = origin + jumpMargin(origin);
    jump_ = probe.system().nextJump(earliest);
    const double last = std::min(jump_, limit);
    piece_ = {origin, earliest, last - jumpMargin(last)};
    elapsed_ = 0;
    hasConstraints_ = probe.system().outline().hasConstraints;
    mayHideFeatures_ = probe.system().outline().mayHideFeatures;
    fresh_ = true;

    const auto state = std::span(end_).first(end_.size() - 1);
    const auto rates = std::span(start_).first(state.size());
    start_.back() = probe.rates(piece_.timeAt(0), state, rates);
    if (!allFinite(start_)) {
        probe.watch();
        probe.rates(piece_.timeAt(0), state, rates);
        return Failure{Failure::Kind::NotFinite, origin, probe.finding()};
    }
    if (std::string obstacle = scheme_->begin(probe.system(), start_); !obstacle.empty())
        return Failure{Failure::Kind::Unavailable, origin, std::move(obstacle)};
    if (isControlled_)
        controller_.begin(probe, piece_, last - origin, state, rates, options_);
    fresh_ = false;
    return std::nullopt;
}

/// Gives up when a moment's work has not reached the next row, and at that pace the run would never end. A
/// run that has no end is taken to last a thousand rows.
std::optional<Failure> AdaptiveStepper::checkPace(const System& system, const Stride& stride) {
    const double mostSteps = seemsToChatter(system, statistics_, attempts_) ? 2e7 : 5e8;
    const double last = std::isfinite(stride.limit) ? stride.limit : stride.from + 1000 * stride.step;
    const double gained = reached_ - std::exchange(pacedFrom_, reached_);
    if ((last - reached_) * static_cast<double>(std::exchange(attempts_, 0)) <= mostSteps * gained)
        return std::nullopt;
    const double step = std::min(wanted_, options_.maxStep);
    std::string cause = scheme_->isImplicit()
                            ? "a motion may be very fast"
                            : "the model may be stiff, which radau5 suits, or a motion may be very fast";
    if (step == options_.maxStep)
        cause = "‹max-step› is too short";
    else if (system.outline().switchesWithState)
        cause = chatterCause;
    return Failure{Failure::Kind::TooManySteps, reached_,
                   "at steps of " + roundedText(step, 2) + " the run would never end: " + cause};
}

Failure AdaptiveStepper::explainUnderflow(Probe& probe, const TrialStep& step) {
    probe.watch();
    scheme_->attempt(probe, step, end_, start_);
    if (!probe.finding().empty())
        return {Failure::Kind::NotFinite, reached_, probe.finding()};
    if (!allFinite(start_))
        return {Failure::Kind::NotFinite, reached_, overflowCause, probe.fastestState()};
    const bool chatters = probe.system().outline().switchesWithState && largestMagnitude(end_) < 1e9;
    return {chatters ? Failure::Kind::NoConvergence : Failure::Kind::StepUnderflow, reached_,
            "the step has shrunk to " + roundedText(step.length, 2) + " and still misses the tolerance: " +
                (chatters ? chatterCause : "the solution or its slope may become infinite here"),
            probe.fastestState()};
}

} // namespace oscilla

#include "core/integrators/adaptive_integrator.h"

#include "core/base/interruption.h"
#include "core/base/number_text.h"

#include <cmath>

namespace oscilla {
namespace {

/// How far rounding may have moved a jump that is said to be at this time.
double jumpMargin(double time) {
    return std::isfinite(time) ? 16 * std::numeric_limits<double>::epsilon() * std::abs(time) : 0;
}

} // namespace

AdaptiveIntegrator::AdaptiveIntegrator(std::unique_ptr<AdaptiveScheme> scheme, const MethodOptions& options)
    : scheme_(std::move(scheme)), options_(options),
      controller_(scheme_->errorOrder(), scheme_->isImplicit()) {}

std::int64_t AdaptiveIntegrator::patience(const System& system) {
    return std::max<std::int64_t>(2000,
                                  4'000'000 / static_cast<std::int64_t>(system.structure().stateCount + 8));
}

// A run that has no end is taken to last a thousand rows.
bool AdaptiveIntegrator::hopeless(const Stride& stride, double earlier, std::int64_t attempts) const {
    constexpr double mostSteps = 5e8;
    const double end = std::isfinite(stride.limit) ? stride.limit : stride.from + 1000 * stride.step;
    return (end - time()) * static_cast<double>(attempts) > mostSteps * (time() - earlier);
}

std::optional<Failure> AdaptiveIntegrator::advance(System& system, const Stride& stride,
                                                   std::span<double> state, double& work) {
    const std::int64_t attempts = patience(system);
    for (double earlier = stride.from;; earlier = time()) {
        auto failure = advanceWithin(attempts, system, stride, state, work);
        if (!failure || failure->kind != Failure::Kind::TooManySteps || hopeless(stride, earlier, attempts))
            return failure;
    }
}

std::optional<Failure> AdaptiveIntegrator::advanceWithin(std::int64_t attempts, System& system,
                                                         const Stride& stride, std::span<double> state,
                                                         double& work) {
    Probe probe(system, statistics_);
    const double limit = std::max(stride.limit, stride.to);
    if (!started_) {
        for (std::vector<double>* values : {&previous_, &current_, &scratch_})
            values->assign(state.size() + 1, 0.0);
        std::ranges::copy(state, current_.begin());
        reportedWork_ = 0;
        if (auto failure = beginPiece(probe, stride.from, limit))
            return failure;
        started_ = true;
    }
    while (elapsed_ < stride.to - piece_.origin) {
        if (attempts-- == 0)
            return Failure{
                Failure::Kind::TooManySteps, time(),
                "at steps of " + roundedText(controller_.step(), 2) + " the run would never end (" +
                    (scheme_->isImplicit() ? "" : "the model may be stiff, which radau5 suits, or ") +
                    "a motion may be very fast, or a force may switch back and forth)"};
        if ((statistics_.steps + statistics_.rejectedSteps) % 64 == 63)
            checkInterruption();
        auto failure =
            elapsed_ < jump_ - piece_.origin ? attemptStep(probe, limit) : beginPiece(probe, jump_, limit);
        if (failure) {
            started_ = false;
            return failure;
        }
    }

    const double sinceOrigin = stride.to - piece_.origin;
    if (sinceOrigin == elapsed_)
        scratch_ = current_;
    else
        scheme_->interpolate(probe, taken_, previous_, (sinceOrigin - taken_.start) / taken_.length,
                             scratch_);
    if (!allFinite(scratch_))
        return Failure{Failure::Kind::NotFinite, stride.from, overflowCause};
    std::copy_n(scratch_.begin(), state.size(), state.begin());
    work += scratch_.back() - reportedWork_;
    reportedWork_ = scratch_.back();
    return std::nullopt;
}

std::optional<Failure> AdaptiveIntegrator::beginPiece(Probe& probe, double origin, double limit) {
    const double earliest = origin + jumpMargin(origin);
    jump_ = probe.system().nextJump(earliest);
    const double end = std::min(jump_, limit);
    piece_ = {origin, earliest, end - jumpMargin(end)};
    elapsed_ = 0;

    const auto state = std::span(current_).first(current_.size() - 1);
    const auto rates = std::span(scratch_).first(state.size());
    scratch_.back() = probe.rates(piece_.timeAt(0), state, rates);
    if (!allFinite(scratch_)) {
        probe.watch();
        probe.rates(piece_.timeAt(0), state, rates);
        return Failure{Failure::Kind::NotFinite, origin, probe.finding()};
    }
    if (std::string obstacle = scheme_->begin(probe.system().structure(), scratch_); !obstacle.empty())
        return Failure{Failure::Kind::Unavailable, origin, std::move(obstacle)};
    controller_.begin(probe, piece_, end - origin, state, rates, options_);
    return std::nullopt;
}

std::optional<Failure> AdaptiveIntegrator::attemptStep(Probe& probe, double limit) {
    const double end = std::min(jump_, limit);
    const double room = end - piece_.origin;
    piece_.latest = end - jumpMargin(end);
    const double shortest = std::max(jumpMargin(elapsed_), 1e-200);
    const double wanted = std::max(controller_.step(), shortest);
    const double reached = elapsed_ + 1.01 * wanted >= room ? room : elapsed_ + wanted;
    const TrialStep step{piece_, elapsed_, reached - elapsed_};

    const double error = scheme_->attempt(probe, step, current_, scratch_);
    if (!(error <= 1)) {
        ++statistics_.rejectedSteps;
        controller_.reject(step.length, error);
        return wanted == shortest ? std::optional(explainUnderflow(probe, step)) : std::nullopt;
    }
    controller_.accept(step.length, error);
    std::swap(previous_, current_);
    std::swap(current_, scratch_);
    elapsed_ = reached;
    taken_ = step;
    ++statistics_.steps;
    statistics_.lastStep = step.length;
    return std::nullopt;
}

Failure AdaptiveIntegrator::explainUnderflow(Probe& probe, const TrialStep& step) {
    probe.watch();
    scheme_->attempt(probe, step, current_, scratch_);
    if (!probe.finding().empty())
        return {Failure::Kind::NotFinite, time(), probe.finding()};
    if (!allFinite(scratch_))
        return {Failure::Kind::NotFinite, time(), overflowCause, probe.fastestState()};
    return {Failure::Kind::StepUnderflow, time(),
            "the step has shrunk to " + roundedText(step.length, 2) +
                " and still misses the tolerance (the solution may become infinite here)",
            probe.fastestState()};
}

} // namespace oscilla

#include "core/analysis/sweep/stability/stability_measure.h"

#include "core/analysis/control/linear_loop.h"
#include "core/analysis/control/lqr.h"
#include "core/analysis/linear/equilibrium/equilibria.h"
#include "core/base/plural.h"

#include <algorithm>

namespace oscilla {
namespace {

using OutcomeKind = StabilityOutcome::Kind;

template <class Test>
std::size_t countOutcomesWhere(const SweepResult& result, Test test) {
    std::size_t count = 0;
    for (const std::vector<PointResult>& pass : result.passes)
        count += std::ranges::count_if(pass, test, &PointResult::stability);
    return count;
}

} // namespace

std::optional<OperatingPoint> StabilityMeasure::placeOf(std::size_t point, const Setup& setup) {
    Lineariser& lineariser = analyser_->lineariser();
    if (equilibrium_.isNeeded())
        return equilibrium_.at(point, lineariser);
    // All motions of linear equations are alike in stability, so any point will do.
    if (analyser_->isAffine() && !setup.model->operatingPoint) {
        OperatingPoint origin = zeroPoint(*setup.model);
        if (analyser_->variesAt(origin) || equilibriumFrom(lineariser, origin))
            return origin;
    }
    return defaultPoint(lineariser, setup);
}

void StabilityMeasure::take(std::size_t point, const Setup& setup, PointResult& result) {
    if (analyser_)
        analyser_->update(setup);
    else
        analyser_.emplace(setup);
    double growthRate = NAN;
    result.stability = {equilibrium_.exists() ? OutcomeKind::Lost : OutcomeKind::NoEquilibrium};
    try {
        if (const auto place = placeOf(point, setup)) {
            const StabilityVerdict verdict = analyser_->verdictAt(*place, Multipliers::Largest);
            growthRate = verdict.growthRate;
            result.stability = {
                .kind = verdict.polesDecide() ? OutcomeKind::Poles
                        : verdict.floquet     ? OutcomeKind::Floquet
                                              : OutcomeKind::Undecided,
                .resonates =
                    std::ranges::any_of(verdict.defects, [](const Eigenspace& e) { return e.pole != 0.0; }),
                .restless = !analyser_->isAffine() && !analyser_->lineariser().staysAt(*place),
                .signalHeld = !verdict.heldInputs.empty()};
        }
    } catch (const MathError&) {
        result.stability = {OutcomeKind::NoEquilibrium};
    }
    for (std::size_t i = 0; i < plan_.measures.size(); ++i)
        if (plan_.measures[i].kind == Measure::Kind::Stability)
            result.measures[i] = growthRate;
}

void takeClosedStability(const SweepPlan& plan, const Setup& setup, PointResult& result) {
    double growthRate = NAN;
    try {
        if (const LinearLoop loop(setup);
            loop.doubt().empty() &&
            (loop.isLinear() || setup.inputs.size() == setup.controller->actuators.size() ||
             !variesWithoutActuators(setup, setup.controller->actuators, loop.point())))
            growthRate = loop.growthRate();
    } catch (const MathError&) {
        // There is no linearisation, and the caveat says so.
    }
    result.stability.loopUndecided = std::isnan(growthRate);
    for (std::size_t i = 0; i < plan.measures.size(); ++i)
        if (plan.measures[i].kind == Measure::Kind::ClosedStability)
            result.measures[i] = growthRate;
}

std::size_t countOutcomes(const SweepResult& result, StabilityOutcome::Kind kind) {
    return countOutcomesWhere(result, [&](const StabilityOutcome& outcome) { return outcome.kind == kind; });
}

std::vector<StabilityCaveat> stabilityCaveats(const SweepResult& result) {
    std::vector<StabilityCaveat> caveats;
    if (const std::size_t count = countOutcomesWhere(result, std::mem_fn(&StabilityOutcome::loopUndecided)))
        caveats.push_back(
            {"blank: no equilibrium, or time-varying",
             "At " + countedNoun(count, "point", "points") +
                 " the closed loop has no equilibrium with a linearisation near its set point, or "
                 "varies in time, so poles don't decide its stability."});
    if (!result.plan.has(Measure::Kind::Stability))
        return caveats;
    const std::size_t total = countOutcomesWhere(
        result, [](const StabilityOutcome& each) { return each.kind != OutcomeKind::Unmeasured; });
    const auto share = [&](std::size_t count) {
        return count == total ? "every point"
                              : std::to_string(count) + " of " + std::to_string(total) + " points";
    };
    if (const std::size_t lost = countOutcomes(result, OutcomeKind::Lost);
        lost > 0 || !result.equilibrium.lostAt.empty()) {
        const std::string where = result.equilibrium.lostAt.empty() ? "" : " at " + result.equilibrium.lostAt;
        caveats.push_back(
            {"equilibrium lost" + where,
             (where.empty() ? "The equilibrium that the sweep follows does not exist everywhere."
                            : "The equilibrium that the sweep follows is lost" + where +
                                  ", where it turns back or ends.") +
                 (lost > 0 ? " There is no stability to give at " + share(lost) + "." : "")});
    }
    if (const std::size_t count = countOutcomes(result, OutcomeKind::NoEquilibrium))
        caveats.push_back({"blank: no equilibrium", "No equilibrium with a linearisation was found at " +
                                                        (count == total ? "any point" : share(count)) + "."});
    if (const std::size_t count = countOutcomes(result, OutcomeKind::Undecided))
        caveats.push_back(
            {"blank: time-varying, so poles don't decide",
             "At " + share(count) +
                 " the linearisation varies in time, with no period that can be followed, so poles "
                 "don't decide its stability. Measure the Lyapunov exponent there."});
    if (const std::size_t count = countOutcomesWhere(result, std::mem_fn(&StabilityOutcome::resonates)))
        caveats.push_back(
            {"repeated poles grow like a power of t",
             "At " + share(count) +
                 " stability is 0, but repeated poles make the motion grow like a power of t."});
    if (const std::size_t count = countOutcomesWhere(result, std::mem_fn(&StabilityOutcome::restless)))
        caveats.push_back(
            {"at a point that is no equilibrium", "At " + share(count) +
                                                      " the model does not stay where it is linearised, so "
                                                      "this is not the stability of its motion."});
    if (countOutcomesWhere(result, std::mem_fn(&StabilityOutcome::signalHeld)) > 0)
        caveats.push_back(
            {"undriven", "Stability is with the inputs at rest; their signals would change it."});
    if (result.setup.controller)
        caveats.push_back({"open loop, without the controller",
                           "Stability is that of the open loop, without the controller."});
    return caveats;
}

} // namespace oscilla

#include "core/analysis/comparison/departure_cause.h"

#include "core/analysis/comparison/model_modes.h"
#include "core/analysis/sweep/drive_period.h"
#include "core/base/number_text.h"
#include "core/linalg/matrix_parts.h"

#include <numbers>

namespace oscilla {
namespace {

double fastestRateDuring(ModelSystem system, const Parting& parting) {
    const bool isSmall = parting.states.size() <= 200;
    const int samples = isSmall ? 500 : 10;
    Run truth = parting.startTruth();
    std::vector<double> entries(isSmall ? system.structure().pattern.size() : 1);
    std::vector<double> stiffest = parting.states;
    double stiffestTime = truth.time();
    double largest = 0;
    const double from = truth.time();
    for (int k = 0; k <= samples && truth.reach(from + (parting.to - from) * k / samples); ++k) {
        if (isSmall)
            system.jacobian(truth.time(), truth.states(), entries);
        else
            entries[0] = modesAt(system, truth.states(), 0, truth.time()).fastestRate();
        if (const double size = largestMagnitude(entries); size > largest) {
            largest = size;
            stiffest.assign(truth.modelStates().begin(), truth.modelStates().end());
            stiffestTime = truth.time();
        }
    }
    return modesAt(system, stiffest, 48, stiffestTime).fastestRate();
}

} // namespace

bool straddlesSamples(const ModelSystem& system, const TimeGrid& grid) {
    double time = 0;
    for (int count = 0; system.outline().jumpsAtSamples && count < 1000; ++count) {
        time = system.nextJump(time * (1 + 1e-12));
        if (time >= grid.end)
            break;
        if (std::abs(std::remainder(time, grid.dt)) > 0x1p-47 * time)
            return true;
    }
    return false;
}

std::string departureCause(const ModelSystem& system, const TimeGrid& grid, const Parting& parting) {
    if (straddlesSamples(system, grid))
        return ", as its steps straddle the samples of a signal";
    DrivenModel driven = system.driven();
    const std::vector<Expr> periodExprs = drivePeriods(driven);
    std::vector<double> periods = evaluateOnce(driven.graph, periodExprs, system.slotValues());
    std::erase_if(periods, [&](double period) { return !(period > 0 && period < 12 * grid.dt); });
    if (!periods.empty())
        return ", as the drive at " + roundedText(2 * std::numbers::pi / std::ranges::min(periods), 3) +
               " rad/s gets only " + roundedText(std::ranges::min(periods) / grid.dt, 2) + " steps a period";
    if (const double rate = fastestRateDuring(system, parting); rate * grid.dt > 0.7)
        return ", where the motion meets a mode at " + roundedText(rate, 3) + " rad/s";
    if (const double jump = system.nextJump(parting.from - grid.dt); jump <= parting.to && jump > 0)
        return ", after a step across the jump of a signal at t = " + roundedText(jump, 4);
    return system.outline().switchesWithState ? ", after steps across a switch in the equations" : "";
}

} // namespace oscilla

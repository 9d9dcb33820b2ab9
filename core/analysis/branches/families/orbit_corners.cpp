#include "core/analysis/branches/families/orbit_corners.h"

#include "core/base/lists.h"

#include <algorithm>
#include <cmath>
namespace oscilla {
namespace {

/// A jump at a fixed phase, as of a square wave, does no harm. One that moves with the orbit would need
/// derivatives that the equations lack.
void requireNoMovingJump(VariedField& field, const Solution& orbit, double phase,
                         std::span<const double> largestRates) {
    const auto timeAt = [&](double shift) { return durationOf(orbit) * (phase + shift); };
    const std::vector<double> jump =
        differenceOf(field.rates(timeAt(1e-11), pointAtPhase(orbit, phase + 1e-11)),
                     field.rates(timeAt(-1e-11), pointAtPhase(orbit, phase - 1e-11)));
    const std::vector<double> elsewhere = unevenlyMoved(pointAtPhase(orbit, phase));
    if (field.sides(timeAt(1e-11), elsewhere) != field.sides(timeAt(-1e-11), elsewhere))
        return;
    for (std::size_t i = 0; i < jump.size(); ++i)
        if (std::abs(jump[i]) > 1e-5 * largestRates[i])
            throw MathError("the orbit meets a jump in the equations, such as sign or a comparison gives; a "
                            "steep tanh in its place can be followed");
}

/// The nodes, and the places between them at which the orbit just dips across a switch; ascending, up to 1.
std::vector<double> phasesToLookAt(VariedField& field, const Solution& orbit) {
    std::vector<double> phases;
    std::vector<std::vector<double>> gaps;
    for (std::size_t node = 0; node < nodeCountOf(orbit); ++node) {
        const double phase = phaseOfNode(orbit.mesh, node);
        phases.push_back(node == 0 ? 1 - 1e-10 : phase);
        gaps.push_back(field.switchGaps(durationOf(orbit) * phase, pointAtNode(orbit, node)));
    }
    for (std::size_t k = 0; k < gaps.front().size(); ++k) {
        const std::vector<double> atNodes =
            listOf(gaps, [k](const std::vector<double>& all) { return all[k]; });
        const auto gapAt = [&](double phase) {
            return field.switchGaps(durationOf(orbit) * phase, pointAtPhase(orbit, phase))[k];
        };
        for (const double sign : {1, -1})
            for (const OrbitPeak& peak : peaksOverOrbit(orbit.mesh, atNodes, sign, -HUGE_VAL, gapAt))
                phases.push_back(std::min(peak.phase - std::floor(peak.phase), 1 - 1e-10));
    }
    std::ranges::sort(phases);
    return phases;
}

} // namespace

std::vector<double> cornerPhases(VariedField& field, const Solution& orbit) {
    const auto sidesAt = [&](double phase) {
        return field.sides(durationOf(orbit) * phase, pointAtPhase(orbit, phase));
    };
    std::vector<double> corners;
    std::vector<double> largestRates(field.size());
    double known = -1e-10;
    std::vector<double> sides = sidesAt(known);
    for (const double end : phasesToLookAt(field, orbit)) {
        const std::span<const double> rates =
            field.linearise(durationOf(orbit) * end, pointAtPhase(orbit, end));
        for (std::size_t i = 0; i < field.size(); ++i)
            largestRates[i] = std::max(largestRates[i], std::abs(rates[i]));
        for (const std::vector<double> last = sidesAt(end); sides != last; sides = sidesAt(known)) {
            double beyond = end;
            while (beyond - known > 1e-13)
                if (const double middle = (known + beyond) / 2; sidesAt(middle) == sides)
                    known = middle;
                else
                    beyond = middle;
            corners.push_back(known = beyond);
            if (corners.size() > 500) // A state that rests on a corner flickers across it.
                return {};
        }
        known = end;
    }
    for (const double corner : corners)
        requireNoMovingJump(field, orbit, corner, largestRates);
    std::erase_if(corners, [](double phase) { return phase < 1e-9 || phase > 1 - 1e-9; });
    corners.erase(
        std::ranges::unique(corners, [](double a, double b) { return std::abs(b - a) < 1e-9; }).begin(),
        corners.end());
    return corners;
}

} // namespace oscilla

#include "core/simulation/events/switch_sides.h"

#include "core/linalg/matrix_parts.h"

#include <algorithm>
#include <array>

namespace oscilla {
namespace {

/// Moves a stair's surface to the nearest whole number, and its side so that the floor stays as it is.
/// Returns whether the floor has had to change all the same.
bool moveStair(Instant& instant, std::size_t surface) {
    ModelSystem& system = instant.system;
    RowValues& values = system.manifold().switches;
    const std::optional<std::size_t> stair = system.driven().switches.stairOf(surface);
    const double distance = values.value(RowValues::Speeds, surface);
    if (!stair || !(std::abs(distance) > 0.75) || std::isinf(distance))
        return false;
    const double shift = std::round(distance);
    double& side = system.mode(system.driven().modes.side(surface));
    const bool keepsFloor = side == shift && std::abs(shift) == 1;
    side = shift > 0 ? -1 : 1;
    system.mode(system.driven().modes.whole(*stair)) += shift;
    system.loadSlots();
    values.readGeometry(instant.time, instant.state);
    values.readLoads(instant.time, instant.state);
    return !keepsFloor;
}

/// The rate of the distance from a surface, on one side of it. The switches that hold this one follow it.
double flowOnSide(Instant& instant, std::size_t surface, double side) {
    ModelSystem& system = instant.system;
    RowValues& values = system.manifold().switches;
    const auto sideOf = [&](std::size_t k) -> double& { return system.mode(system.driven().modes.side(k)); };
    std::array<double, TypedSwitches::most> kept{};
    sideOf(surface) = side;
    system.loadSlots();
    for (std::size_t outer = surface + 1; outer < values.count(); ++outer) {
        kept[outer] = sideOf(outer);
        if (!system.driven().switches.isInside(surface, outer))
            continue;
        values.readGeometry(instant.time, instant.state);
        const double distance = values.value(RowValues::Speeds, outer);
        if (std::abs(distance) > 4 * values.noise(RowValues::Speeds, outer))
            sideOf(outer) = std::copysign(1, distance);
        else if (values.drift(outer) == 0)
            sideOf(outer) = 0;
        system.loadSlots();
    }
    values.readLoads(instant.time, instant.state);
    for (std::size_t outer = surface + 1; outer < values.count(); ++outer)
        sideOf(outer) = kept[outer];
    return values.drift(surface);
}

/// `present` is the side so far, and `distance` that from the surface, which is mere rounding.
double sideOnSurface(Instant& instant, std::size_t surface, double present, double distance) {
    const double above = flowOnSide(instant, surface, 1);
    const double below = flowOnSide(instant, surface, -1);
    const double on = flowOnSide(instant, surface, 0);
    // The equations as typed may keep the state there, as x' = sign(x) does at 0.
    if (on == 0 && (above != 0 || below != 0 || distance == 0))
        return 0;
    if (above < 0 && below > 0)
        return TypedSwitches::sliding;
    if (above > 0 && below < 0)
        return std::abs(present) == 1 ? present : std::copysign(1, distance != 0 ? distance : on);
    return std::copysign(1, above + below != 0 && !std::isnan(above + below) ? above + below : distance);
}

} // namespace

bool isAtPole(const Instant& instant, double value) {
    return std::abs(value) > 1e6 && std::abs(value) > 1e6 * largestMagnitude(instant.state);
}

bool chooseSwitchSides(Instant& instant, std::span<const double> margins) {
    constexpr int mostPasses = 20;
    ModelSystem& system = instant.system;
    RowValues& values = system.manifold().switches;
    bool hasChanged = false;
    for (int pass = 0; pass < mostPasses && values.count() > 0; ++pass) {
        bool changes = false;
        values.readGeometry(instant.time, instant.state);
        values.readLoads(instant.time, instant.state);
        for (std::size_t k = 0; k < values.count(); ++k) {
            changes = moveStair(instant, k) || changes;
            double& side = system.mode(system.driven().modes.side(k));
            const double present = side;
            const double distance = values.value(RowValues::Speeds, k);
            const double reach = 4 * values.noise(RowValues::Speeds, k) +
                                 std::abs(values.drift(k)) * instant.window +
                                 (present == TypedSwitches::sliding ? 0 : 2 * margins[k]);
            const bool isOnSurface = std::abs(distance) <= reach && !isAtPole(instant, distance);
            const double next =
                isOnSurface ? sideOnSurface(instant, k, present, distance) : std::copysign(1, distance);
            if (!isOnSurface && next == present)
                continue;
            if (next != present && std::abs(next) != 1) {
                side = TypedSwitches::sliding;
                system.loadSlots();
                system.manifold().slide(instant.time, instant.state);
            }
            side = next;
            system.loadSlots();
            changes = changes || next != present;
            values.readGeometry(instant.time, instant.state);
            values.readLoads(instant.time, instant.state);
        }
        hasChanged = hasChanged || changes;
        if (!changes || values.count() == 1)
            break;
    }
    return hasChanged;
}

bool restOnSwitches(Instant& instant, double interval) {
    ModelSystem system = instant.system;
    std::vector<double> state(instant.state.begin(), instant.state.end());
    std::vector<double> rates(state.size());
    system.rates(instant.time, state, rates);
    // A state that is the integral of another is smaller still, though its own rate may be 0 just now.
    const double reach = 1e3 * largestMagnitude(rates) * std::max(interval, instant.window);
    const ModeSlots& modes = system.driven().modes;
    std::ranges::replace_if(
        state, [&](double value) { return std::abs(value) <= reach; }, 0.0);
    const auto sideOf = [&](std::size_t k) -> double& { return system.mode(modes.side(k)); };
    RowValues& values = system.manifold().switches;
    values.readGeometry(instant.time, state);
    for (std::size_t k = 0; k < modes.switches; ++k)
        sideOf(k) = values.value(RowValues::Speeds, k) == 0 ? 0 : sideOf(k);
    system.loadSlots();
    system.rates(instant.time, state, rates);
    for (std::size_t i = 0; i < state.size(); ++i)
        if (state[i] != instant.state[i] && rates[i] != 0)
            return false;
    if (std::ranges::equal(state, instant.state))
        return false;
    std::ranges::copy(state, instant.state.begin());
    instant.system = std::move(system);
    return true;
}

} // namespace oscilla

#include "core/eval/x86/schedule.h"

#include <algorithm>
#include <numeric>

namespace oscilla {
namespace {

/// A typical processor: how many cycles a result takes, and which kind of unit makes it.
struct Timing {
    enum Unit { Adder, Multiplier, Other, UnitCount };
    std::uint32_t latency = 1;
    Unit unit = Other;
};

constexpr int unitsOfEachKind = 2;

Timing timingOf(Primitive::Kind kind) {
    switch (kind) {
    case Primitive::Add:
    case Primitive::Subtract:
    case Primitive::Floor: return {3, Timing::Adder};
    case Primitive::Multiply: return {3, Timing::Multiplier};
    case Primitive::Divide: return {13, Timing::Multiplier};
    case Primitive::Sqrt: return {20, Timing::Multiplier};
    default: return {};
    }
}

} // namespace

// Each primitive in turn takes the first cycle in which its operands are ready and a unit is free. It may not
// pass more than `reach` others, or too many values would be alive for the registers.
void schedule(PrimitiveCode& code) {
    constexpr std::size_t reach = 120;
    constexpr std::ptrdiff_t mostForEachAngle = 400;
    const std::vector<Primitive>& body = code.body;
    if (mostForEachAngle * std::ranges::count(body, Primitive::GiveUpAbove, &Primitive::kind) <
        std::ssize(body))
        return;
    std::vector<std::uint32_t> cycles(body.size());
    std::vector<std::uint32_t> readyAt(code.valueCount());
    std::vector<std::array<std::uint8_t, Timing::UnitCount>> busy;
    std::uint32_t earliest = 0;
    for (std::size_t i = 0; i < body.size(); ++i) {
        const auto [latency, unit] = timingOf(body[i].kind);
        if (i >= reach)
            earliest = std::max(earliest, cycles[i - reach]);
        std::uint32_t cycle = earliest;
        for (int k = 0; k < body[i].count(); ++k)
            cycle = std::max(cycle, readyAt[body[i].operands[k]]);
        while (cycle < busy.size() && busy[cycle][unit] == unitsOfEachKind)
            ++cycle;
        busy.resize(std::max<std::size_t>(busy.size(), cycle + 1));
        ++busy[cycle][unit];
        cycles[i] = cycle;
        readyAt[body[i].target] = cycle + latency;
    }

    std::vector<std::uint32_t> places(busy.size() + 1);
    for (const std::uint32_t cycle : cycles)
        ++places[cycle + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<Primitive> sorted(body.size());
    for (std::size_t i = 0; i < body.size(); ++i)
        sorted[places[cycles[i]]++] = body[i];
    code.body = std::move(sorted);
}

} // namespace oscilla

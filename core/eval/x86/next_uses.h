#pragma once

#include "core/eval/x86/primitives.h"

#include <limits>
#include <utility>

namespace oscilla {

/// A position in the body.
using Moment = std::uint32_t;
constexpr Moment never = std::numeric_limits<Moment>::max();

/// When each value that a primitive touches is next read.
struct NextUses {
    Moment target = never;
    std::array<Moment, 3> operands{};
};

inline std::vector<NextUses> findNextUses(std::span<const Primitive> body, std::size_t registerCount) {
    std::vector<NextUses> uses(body.size());
    std::vector<Moment> next(registerCount, never);
    for (auto moment = static_cast<Moment>(uses.size()); moment-- > 0;) {
        const Primitive& primitive = body[moment];
        uses[moment].target = std::exchange(next[primitive.target], never);
        for (int k = 0; k < primitive.count(); ++k)
            uses[moment].operands[k] = next[primitive.operands[k]];
        for (int k = 0; k < primitive.count(); ++k)
            next[primitive.operands[k]] = moment;
    }
    return uses;
}

} // namespace oscilla

#pragma once

#include "core/model/rig/rig.h"

// What each kind of part is called and which keys it takes, for the reader and the editor alike.
namespace oscilla {

struct RigKey {
    enum class Type { Part, Value, Pair, Flag, Words };

    std::string name;
    Type type = Type::Part;
    std::string label{};
    std::string unit{};
    std::string symbol{};    ///< What a slider for it is called, before its number.
    bool isPositive = false; ///< Otherwise it may be 0.
    bool isSigned = false;
};

struct RigKindKeys {
    RigKind kind;
    std::string table; ///< Under [rig].
    std::string noun;
    std::vector<RigKey> keys;
};

/// In the order of RigKind.
std::span<const RigKindKeys> rigKinds();

inline const RigKindKeys& keysOf(RigKind kind) {
    return rigKinds()[static_cast<std::size_t>(kind)];
}

/// The key must be one of the kind's.
const RigKey& keyOf(RigKind kind, std::string_view name);

} // namespace oscilla

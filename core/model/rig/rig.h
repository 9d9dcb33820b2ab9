#pragma once

#include "core/base/errors.h"
#include "core/model/scene/scene.h"

#include <map>

namespace oscilla {

// clang-format off
enum class RigKind {
    Anchor, Pin, Mass, Disc, Block, // These are points, or have one at their centre.
    Rod, Bar, Rope, Spring, Damper, Torsion, Slider, Wall, Rolling, Contact, Force, Torque, Grid,
};
// clang-format on

constexpr bool hasPoint(RigKind kind) {
    return kind <= RigKind::Block;
}
constexpr bool isRigid(RigKind kind) {
    return kind >= RigKind::Disc && kind <= RigKind::Bar;
}

/// One entry of a [rig] table. Expressions are nodes of the model's graph.
struct RigPart {
    RigKind kind = RigKind::Anchor;
    std::string name;
    Place place;
    int lastLine = 0;
    ScenePoint at{};                  ///< Where it is now: a point, a rod's first end, or a point of a wall.
    ScenePoint axis{};                ///< The unit vector along a rigid part or a wall.
    std::vector<std::size_t> needs{}; ///< The parts that it names.
    std::vector<std::size_t> coordinates{}; ///< Those that it brings, in Model::pairs.
    std::map<std::string, Expr> values{};   ///< By key, with those that the file leaves to their defaults.
};

/// A place where parts are joined.
struct RigJoint {
    std::string name;
    std::size_t part = 0;
    ScenePoint at;
};

/// The parts of a [rig], for drawing and editing.
struct Rig {
    std::vector<RigPart> parts;
    std::vector<RigJoint> joints;
};

} // namespace oscilla

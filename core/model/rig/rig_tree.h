#pragma once

#include "core/model/rig/rig_parts.h"

// Gives a rig its coordinates. Joints are taken outward from the ground, and each that reaches something new
// brings an angle or a slide. One that closes a loop becomes a constraint.
namespace oscilla::rig {

struct Coordinate : Named {
    std::string symbol, rateSymbol; ///< Their names, before the tag.
    std::string label;
    bool isAngle = false;
    Scalar drawn;
    bool isUpright = false;
};

struct BodyPose {
    Body::Hole hinge; ///< Its place is known, and the rest follow.
    Vector hingeAt;
    Vector axis;
    std::optional<Scalar> angle; ///< None for a rod that just spans two points.
    Scalar drawnAngle{};

    Vector at(Vector local) const { return hingeAt + turned(local - hinge.local, axis); }
};

/// What is held at 0. Its force is in newtons, unless it holds an angle.
struct Closure : Named {
    Scalar measure;
    bool isAngle = false;
};

struct Tree {
    std::vector<Coordinate> coordinates; ///< The states of the same indices.
    std::vector<Vector> positions;       ///< Of the points.
    std::vector<BodyPose> poses;         ///< Of the bodies.
    std::vector<Scalar> slides;          ///< Along the rails.
    std::vector<Closure> closures;
    /// The last few coordinates that move each point and each body, for a drag to change.
    std::vector<std::vector<std::size_t>> pointMovers, bodyMovers;
    std::vector<std::size_t>
        hingedLinks; ///< The rods and bars that have an angle, and no closure for a force.
};

/// The state that stands for a virtual stretch of the k-th hinged link. The next one is its rate.
constexpr std::size_t stretchState(std::size_t k) {
    return ModelBuilder::maxStates + 2 * k;
}

/// With `stretches`, each hinged link also moves along itself. What resists that is the force in it.
Tree treeOf(const Parts& parts, Graph& graph, bool stretches = false);

} // namespace oscilla::rig

#pragma once

#include "core/model/reading/model_builder.h"
#include "core/model/rig/plane.h"
#include "core/model/rig/rig.h"

// A rig as it is drawn, before it has coordinates. Only the rig's own files include this.
namespace oscilla::rig {

using plane::Scalar;
using plane::Vector;

/// What an element has from its entry. A grid is one entry for many.
struct Named {
    std::size_t part = 0; ///< In Rig::parts.
    std::string name;
    std::string tag; ///< What the names of its coordinates end in.
};

struct Point : Named {
    Vector drawn;
    std::optional<Vector> motion{}; ///< Only an anchor has one.
};

/// A point with a rim, which may have mass and can touch things.
struct Round : Named {
    std::size_t point = 0;
    Scalar radius{};
    Scalar mass{};                     ///< A disc's is in its body.
    std::optional<std::size_t> disc{}; ///< The body that turns the rim.
};

/// A rod, a bar, a disc or a block. Its own first axis runs along a rod from `from`, or else to the right.
struct Body : Named {
    struct Hole {
        std::size_t point = 0;
        Vector local;
    };

    RigKind kind = RigKind::Rod;
    std::vector<Hole> holes{}; ///< The first are a rod's ends, or a centre.
    Vector drawnAxis{};
    Vector size{}; ///< A rod's length, a disc's radius, or a block's sides.
    Scalar mass{}, inertia{};
    Vector centre{};
    std::optional<Scalar> motion{};
    bool upright = false;
    bool needsAngle = false; ///< Something counts its turns, so its ends alone don't tell enough.

    bool isLink() const { return kind == RigKind::Rod || kind == RigKind::Bar; }
};

/// A rope, a spring or a damper.
struct Link : Named {
    RigKind kind = RigKind::Spring;
    std::size_t from = 0, to = 0;
    Scalar length{}, stiffness{}, damping{}, restitution{};
};

/// A torsion spring or a torque. With no `other`, the ground takes the reaction.
struct Twist : Named {
    std::size_t body = 0;
    std::optional<std::size_t> other{};
    Scalar stiffness{}, damping{};
    std::optional<Scalar> restAngle{};
    const TomlValue* torque = nullptr;
};

/// A line that a point keeps to, in the axes of its carrier or of the world.
struct Rail : Named {
    std::size_t point = 0;
    std::optional<std::size_t> carrier{};
    Vector origin{};
    Scalar angle{};
    Scalar damping{};
    std::optional<Scalar> friction{};
    std::optional<std::size_t> rider{}; ///< A block that it keeps from turning, or a disc that rolls.
    Scalar rollingRadius{};             ///< Negative where the disc hangs under its wall.
};

struct Surface {
    Scalar restitution;
    std::optional<Scalar> friction;
};

struct Wall : Named {
    Vector at;
    Scalar angle;
    Vector normal{}; ///< Toward most of the parts.
    Surface surface{};
    std::optional<std::vector<std::size_t>> touches{}; ///< Parts; by default all.
};

/// Two discs that roll on each other.
struct Mesh : Named {
    std::size_t first = 0, second = 0; ///< Bodies.
    bool isInside = false;
    std::optional<std::size_t> arm{}; ///< The body through both centres, unless they are anchors.
};

struct Collision : Named {
    std::size_t first = 0, second = 0; ///< Rounds.
    Surface surface{};
};

struct Push : Named {
    std::size_t point = 0;
    Vector direction;
    const TomlValue* value = nullptr;
};

struct Parts {
    Rig rig;
    Scalar gravity;
    std::vector<Point> points;
    std::vector<Round> rounds;
    std::vector<Body> bodies;
    std::vector<Link> links;
    std::vector<Twist> twists;
    std::vector<Rail> rails;
    std::vector<Wall> walls;
    std::vector<Mesh> meshes;
    std::vector<Collision> collisions;
    std::vector<Push> pushes;
    std::vector<std::pair<std::size_t, Scalar>> trails; ///< Points, with seconds.

    const Place& placeOf(const Named& element) const { return rig.parts[element.part].place; }
};

Parts readParts(const TomlValue& table, ModelBuilder& builder);

} // namespace oscilla::rig

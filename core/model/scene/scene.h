#pragma once

#include "core/expr/graph.h"

#include <string>

namespace oscilla {

/// What a shape's points and amount mean is given here. Kinds are drawn in this order.
enum class ShapeKind {
    Grid,      ///< An endless lattice: its origin, and the neighbouring node along each axis.
    Ground,    ///< The floor under blocks at the height of its point. Amount: not 0 for a ruler.
    Wall,      ///< Its face. Amount: positive when it faces right.
    Surface,   ///< An endless line through two points. Amount: 1 if solid on its right, 0 for a rail.
    Line,      ///< A thin line through its points.
    Curve,     ///< The same, bold.
    Mark,      ///< An equilibrium, then perhaps the body whose displacement is shown.
    Trail,     ///< The path of its point. Amount: seconds.
    WorldLine, ///< The past of its point, running down the picture. Amount: seconds.
    Angle,     ///< A vertex, and a point in the direction of zero. Amount: radians.
    Coil,      ///< A torsion spring: its centre, and a point in the direction of its end. Amount: its twist.
    Rope,      ///< Two ends. Amount: its length.
    Spring,    ///< Two ends. Amount: tension, where 1 is a large one.
    Dashpot,   ///< Two ends. Amount: its damping; at 0 it is drawn faintly.
    Stop,      ///< Two ends. Amount: how far they are from touching.
    Plunger,   ///< The same, with a spring.
    Rubbing,   ///< Two ends, or twice the block that rubs on the ground.
    Block,     ///< Its centre. Amount: mass, relative to the scene's typical one.
    Cart,      ///< The same, long and low.
    Disc,      ///< Its centre, and the mark on its rim. Amount: radians from straight down.
    Polygon,   ///< Its centre, then its corners.
    Rod,       ///< Two ends.
    Link,      ///< Two ends, of a rod that telescopes.
    Pivot,     ///< A pin. Amount: 1 with a support above it, -1 with one below.
    Bob,       ///< Its centre, then perhaps a point of its rim. Amount: as for a block.
    Gauge,     ///< A value on a scale of its own: x is its column, y the value.
    Wave,      ///< Many values on one scale, as for a gauge.
    Force,     ///< Its foot, and a point one unit along. Amount: strength, where 1 is a large one.
    Torque,    ///< Its centre. Amount: as for a force, anticlockwise.
    Label,     ///< The centre of its text.
    Frame,     ///< Its origin. Not drawn.
};

/// A point of the picture, y up. Points in space are projected as the file is read.
struct ScenePoint {
    Expr x = Graph::zero;
    Expr y = Graph::zero;
};

/// The part of a network that a shape shows.
struct NetworkPart {
    enum class Kind { Node, Link, Force };

    Kind kind = Kind::Node;
    std::size_t index = 0; ///< In Network::nodes, links or forces.

    bool operator==(const NetworkPart&) const = default;
};

struct Shape {
    ShapeKind kind = ShapeKind::Label;
    std::string name;  ///< Its key in [scene], or the name of a network's part.
    std::string label; ///< A symbol such as "theta1", or words.
    std::vector<ScenePoint> points;
    Expr amount = Graph::one;
    std::optional<std::size_t> from; ///< The shapes that its first and last points are fixed to.
    std::optional<std::size_t> to;
    double offset = 0;               ///< Sideways, in block sides, of connectors that share their ends.
    std::optional<std::size_t> body; ///< Its colour: a position in Model::configuration.
    std::vector<std::size_t> drags;  ///< The states that change when it is dragged; of a wave, one a point.
    std::optional<NetworkPart> part;
    std::optional<Expr> mass;             ///< Of a block, a cart or a bob, where the model gives it.
    std::optional<std::size_t> rigPart{}; ///< In Rig::parts.
};

/// How a model is drawn, as expressions in the model's graph.
struct Scene {
    std::vector<Shape> shapes;
    Expr size = Graph::one;            ///< The side of a typical block. All fittings are in proportion to it.
    std::vector<ScenePoint> inView;    ///< Points that are always shown.
    std::optional<std::size_t> follow; ///< The shape that the view goes with when it travels far.
    bool stretched = false;            ///< Holds gauges or a wave, so x and y have different scales.
};

} // namespace oscilla

#include "core/model/rig/rig_scene.h"

#include "core/base/lists.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <cmath>

namespace oscilla::rig {
namespace {

constexpr std::size_t mostZigzags =
    60; ///< More springs than this are drawn as lines, where they are a grid's.
constexpr std::size_t mostShownAngles = 3;

class SceneBuilder {
public:
    SceneBuilder(const Parts& parts, const Tree& tree, Model& model,
                 const std::map<const TomlValue*, Expr>& loads)
        : parts_(parts), tree_(tree), model_(model), graph_(model.graph), loads_(loads),
          isDraft_(!model.derivation), shapeAt_(parts.points.size()), size_(number(typicalSize())) {}

    Scene build() && {
        scene_.size = size_.expr;
        for (const Round& round : parts_.rounds)
            if (!round.disc)
                addBob(round);
        for (std::size_t body = 0; body < parts_.bodies.size(); ++body)
            addBody(body);
        addPivots();
        for (const Link& link : parts_.links)
            addLink(link);
        for (const Twist& twist : parts_.twists)
            addTwist(twist);
        addSurfaces();
        for (const Push& push : parts_.pushes) {
            const Vector foot = tree_.positions[push.point];
            Shape& arrow = add(ShapeKind::Force, push, {foot, foot + push.direction}, strength(push.value));
            arrow.from = shapeAt_[push.point];
            arrow.label = push.name;
        }
        for (const auto& [point, seconds] : parts_.trails)
            add(ShapeKind::Trail, parts_.points[point], {tree_.positions[point]}, seconds).body =
                colourOf(tree_.pointMovers[point]);
        if (isDraft_)
            addSigns();
        sizeMasses(scene_, model_);
        spreadConnectors(scene_);
        return std::move(scene_);
    }

private:
    Scalar number(double value) const { return plane::number(graph_, value); }
    bool isInGrid(const Named& element) const { return parts_.rig.parts[element.part].kind == RigKind::Grid; }

    /// A third of the usual link, or what suits the bodies where there is none.
    double typicalSize() const {
        std::vector<Expr> spans;
        for (const Body& body : parts_.bodies)
            spans.push_back(
                (body.isLink() ? body.size.x : (body.kind == RigKind::Disc ? 4 : 2.5) * body.size.x).expr);
        for (const Link& link : parts_.links)
            spans.push_back(length(parts_.points[link.to].drawn - parts_.points[link.from].drawn).expr);
        std::vector<double> values = valuesAtStart(model_, spans);
        std::erase_if(values, [](double value) { return !(value > 0); });
        std::ranges::sort(values);
        return values.empty() ? 0.3 : 0.3 * values[values.size() / 2];
    }

    Shape& add(ShapeKind kind, const Named& owner, std::initializer_list<Vector> points, Scalar amount) {
        return scene_.shapes.emplace_back(Shape{.kind = kind,
                                                .name = owner.name,
                                                .points = listOf(points, &Vector::point),
                                                .amount = amount.expr,
                                                .rigPart = owner.part});
    }

    static std::optional<std::size_t> colourOf(const std::vector<std::size_t>& movers) {
        return movers.empty() ? std::nullopt : std::optional(movers.back());
    }

    /// A part with mass bears the name of that, if it is a parameter.
    void setMoving(Shape& shape, const Named& owner, Scalar mass, const std::vector<std::size_t>& movers) {
        shape.drags = movers;
        shape.body = isInGrid(owner) ? 0 : colourOf(movers);
        if (!isInGrid(owner))
            shape.label = graph_[mass.expr].op == Op::Parameter
                              ? model_.parameters[graph_[mass.expr].index].name
                              : owner.name;
    }

    void addBob(const Round& round) {
        const Vector centre = tree_.positions[round.point];
        shapeAt_[round.point] = scene_.shapes.size();
        Shape& bob = add(ShapeKind::Bob, round, {centre}, round.mass);
        if (!round.radius.isZero())
            bob.points.push_back((centre + Vector{round.radius, {}}).point());
        bob.mass = round.mass.expr;
        setMoving(bob, round, round.mass, tree_.pointMovers[round.point]);
    }

    void addBody(std::size_t index) {
        const Body& body = parts_.bodies[index];
        const BodyPose& pose = tree_.poses[index];
        const std::vector<std::size_t>& movers = tree_.bodyMovers[index];
        const auto [width, height] = body.size;
        if (body.kind == RigKind::Disc)
            return setMoving(add(ShapeKind::Disc, body, {pose.at({}), pose.at({{}, -width})}, *pose.angle),
                             body, body.mass, movers);
        if (body.kind == RigKind::Block) {
            // The name stands aside, to leave the centre to a hinge.
            Shape& block = add(ShapeKind::Polygon, body, {pose.at({-0.3 * width, 0.18 * height})}, number(1));
            for (const auto& [x, y] : {std::pair(-0.5, -0.5), {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}})
                block.points.push_back(pose.at({x * width, y * height}).point());
            return setMoving(block, body, body.mass, movers);
        }
        if (parts_.rig.parts[body.part].kind == RigKind::Rolling)
            return;
        const std::size_t near = pose.hinge.point == body.holes[1].point ? 1 : 0;
        const Vector hinge = pose.at(body.holes[near].local);
        Shape& rod = add(ShapeKind::Rod, body, {hinge, pose.at(body.holes[1 - near].local)}, number(1));
        rod.to = shapeAt_[body.holes[1 - near].point];
        rod.drags = movers;
        rod.label =
            isInGrid(body) || (tree_.coordinates.size() > mostShownAngles && !isDraft_) ? "" : body.name;
        // A bar has the colour of its angle. One that closes a loop or is driven takes a colour after those.
        const bool hasCoordinate = pose.angle && graph_[pose.angle->expr].op == Op::State;
        if (body.kind == RigKind::Bar)
            rod.body = hasCoordinate ? colourOf(movers) : tree_.coordinates.size() + otherBars_++;
        // A pin beside the bar stands on a strut.
        for (const Body::Hole& hole : std::span(body.holes).subspan(2))
            for (const std::size_t end : {0, 1})
                if (!hole.local.y.isZero())
                    add(ShapeKind::Rod, body, {pose.at(body.holes[end].local), pose.at(hole.local)},
                        number(1));
        if (hasCoordinate && tree_.coordinates.size() <= mostShownAngles) {
            Shape& arc = add(ShapeKind::Angle, body,
                             {hinge, hinge + Vector{{}, number(body.upright ? 1 : -1)}}, *pose.angle);
            arc.body = graph_[pose.angle->expr].index;
            arc.label = model_.states[*arc.body].name;
        }
    }

    /// A support stands on the side that its links leave free.
    void addPivots() {
        std::vector<Scalar> rises(parts_.points.size());
        std::vector<int> uses(parts_.points.size());
        for (const Body& body : parts_.bodies)
            for (std::size_t i = 0; i < body.holes.size(); ++i) {
                const std::size_t point = body.holes[i].point;
                uses[point] += body.isLink() || i > 0;
                if (!body.isLink())
                    rises[point] = rises[point] + number(0.5);
                else if (i < 2)
                    rises[point] = rises[point] + (i == 0 ? 1.0 : -1.0) * body.drawnAxis.y;
            }
        const std::vector<double> rise = valuesAtStart(model_, listOf(rises, &Scalar::expr));
        for (std::size_t i = 0; i < parts_.points.size(); ++i) {
            const Point& point = parts_.points[i];
            const bool hasSupport = point.motion && !(isInGrid(point) && parts_.links.size() > 2);
            if (!shapeAt_[i] &&
                (point.motion || uses[i] > 0 || parts_.rig.parts[point.part].kind == RigKind::Pin))
                add(ShapeKind::Pivot, point, {tree_.positions[i]},
                    number(!hasSupport     ? 0
                           : rise[i] > 0.1 ? -1
                                           : 1));
        }
    }

    void addLink(const Link& link) {
        const Vector from = tree_.positions[link.from], to = tree_.positions[link.to];
        const auto join = [&](ShapeKind kind, Scalar amount) {
            Shape& shape = add(kind, link, {from, to}, amount);
            shape.label = isInGrid(link) ? "" : link.name;
            shape.from = shapeAt_[link.from];
            shape.to = shapeAt_[link.to];
        };
        if (isInGrid(link) && parts_.links.size() > mostZigzags)
            join(ShapeKind::Curve, {});
        else if (link.kind == RigKind::Spring)
            join(ShapeKind::Spring, (length(to - from) - link.length) / size_);
        else
            join(link.kind == RigKind::Rope ? ShapeKind::Rope : ShapeKind::Dashpot,
                 link.kind == RigKind::Rope ? link.length : link.damping);
    }

    Scalar strength(const TomlValue* load) const {
        return isDraft_ ? number(1) : Scalar{&graph_, loads_.at(load)};
    }

    void addTwist(const Twist& twist) {
        const BodyPose& pose = tree_.poses[twist.body];
        std::optional<std::size_t> point;
        for (const Body::Hole& hole : parts_.bodies[twist.body].holes)
            if (!point && twist.other &&
                std::ranges::count(parts_.bodies[*twist.other].holes, hole.point, &Body::Hole::point) > 0)
                point = hole.point;
        const Vector centre = point ? tree_.positions[*point] : pose.hingeAt;
        if (twist.torque) {
            add(ShapeKind::Torque, twist, {centre}, strength(twist.torque)).label = twist.name;
            return;
        }
        const Body& body = parts_.bodies[twist.body];
        const bool pointsBack = body.isLink() && point.value_or(pose.hinge.point) == body.holes[1].point;
        add(ShapeKind::Coil, twist, {centre, centre + (pointsBack ? -size_ : size_) * pose.axis},
            *pose.angle - pose.drawnAngle)
            .label = twist.name;
    }

    void addSurfaces() {
        for (const Wall& wall : parts_.walls)
            add(ShapeKind::Surface, wall, {wall.at, wall.at - size_ * wall.normal.across()}, number(1));
        for (const Rail& rail : parts_.rails) {
            if (!rail.rollingRadius.isZero())
                continue;
            const Vector along = size_ * plane::direction(graph_, rail.angle);
            const auto at = [&](Vector local) {
                return rail.carrier ? tree_.poses[*rail.carrier].at(local) : rail.origin + local;
            };
            add(ShapeKind::Surface, rail, {at({}), at(along)}, {});
        }
    }

    void addSigns() {
        const auto sign = [&](const Named& owner, Vector at, const char* words) {
            add(ShapeKind::Label, owner, {at}, {}).label = words;
        };
        for (const Collision& collision : parts_.collisions)
            add(ShapeKind::Line, collision,
                {tree_.positions[parts_.rounds[collision.first].point],
                 tree_.positions[parts_.rounds[collision.second].point]},
                {});
        for (const Rail& rail : parts_.rails)
            if (!rail.rollingRadius.isZero())
                sign(rail,
                     tree_.positions[rail.point] -
                         0.65 * (rail.rollingRadius * plane::direction(graph_, rail.angle).across()),
                     " rolls ");
        for (const Mesh& mesh : parts_.meshes)
            sign(mesh, 0.5 * (tree_.poses[mesh.first].at({}) + tree_.poses[mesh.second].at({})), " rolls ");
    }

    const Parts& parts_;
    const Tree& tree_;
    Model& model_;
    Graph& graph_;
    const std::map<const TomlValue*, Expr>& loads_;
    bool isDraft_;
    std::vector<std::optional<std::size_t>> shapeAt_; ///< The bob at each point.
    std::size_t otherBars_ = 0;
    Scalar size_;
    Scene scene_;
};

} // namespace

Scene sceneOf(const Parts& parts, const Tree& tree, Model& model,
              const std::map<const TomlValue*, Expr>& loads) {
    return SceneBuilder(parts, tree, model, loads).build();
}

} // namespace oscilla::rig

#include "core/model/rig/rig_tree.h"

#include <algorithm>
#include <deque>

namespace oscilla::rig {
namespace {

class TreeBuilder {
public:
    TreeBuilder(const Parts& parts, Graph& graph, bool stretches)
        : parts_(parts), graph_(graph), stretches_(stretches), isPlaced_(parts.points.size()),
          isPosed_(parts.bodies.size()), bodiesAt_(parts.points.size()), railSlides_(parts.rails.size()),
          railTurns_(parts.rails.size()), meshTurns_(parts.meshes.size()) {
        tree_.positions.resize(parts.points.size());
        tree_.pointMovers.resize(parts.points.size());
        tree_.poses.resize(parts.bodies.size());
        tree_.bodyMovers.resize(parts.bodies.size());
        tree_.slides.resize(parts.rails.size());
        for (std::size_t body = 0; body < parts.bodies.size(); ++body)
            for (const Body::Hole& hole : parts.bodies[body].holes)
                bodiesAt_[hole.point].push_back(body);
    }

    Tree build() && {
        for (std::size_t i = 0; i < parts_.points.size(); ++i)
            if (const Point& point = parts_.points[i]; point.motion)
                place(i, point.drawn + *point.motion, {});
        takeRailsOn(std::nullopt);
        spread();
        // What hangs from nothing moves freely from a centre of mass. A bead waits for its rail.
        for (const bool waits : {true, false}) {
            for (std::size_t body = 0; body < parts_.bodies.size(); ++body)
                if (!isPosed_[body] && !parts_.bodies[body].mass.isZero() &&
                    !(waits && isCarried(parts_.bodies[body].holes[0].point)))
                    freeBody(body);
            for (const Round& round : parts_.rounds)
                if (!(waits && isCarried(round.point)))
                    freePoint(round.point);
        }
        for (std::size_t point = 0; point < parts_.points.size(); ++point)
            freePoint(point);
        closeAngles();
        return std::move(tree_);
    }

private:
    using Movers = std::vector<std::size_t>;

    bool isCarried(std::size_t point) const {
        return std::ranges::count(parts_.rails, point, &Rail::point) > 0;
    }

    Scalar addCoordinate(Coordinate coordinate, Movers& movers) {
        constexpr std::size_t mostMovers = 6;
        if (movers.size() == mostMovers)
            movers.erase(movers.begin());
        movers.push_back(tree_.coordinates.size());
        tree_.coordinates.push_back(std::move(coordinate));
        return {&graph_, graph_.state(movers.back())};
    }

    Vector addFreePlace(const Named& owner, Vector drawn, Movers& movers) {
        return {addCoordinate({owner, "x", "vx", "x of ", false, drawn.x}, movers),
                addCoordinate({owner, "y", "vy", "y of ", false, drawn.y}, movers)};
    }

    void place(std::size_t point, Vector position, Movers movers) {
        isPlaced_[point] = true;
        tree_.positions[point] = position;
        tree_.pointMovers[point] = std::move(movers);
        frontier_.push_back(point);
    }

    void freePoint(std::size_t index) {
        if (isPlaced_[index])
            return;
        Movers movers;
        const Vector position = addFreePlace(parts_.points[index], parts_.points[index].drawn, movers);
        place(index, position, movers);
        spread();
    }

    void freeBody(std::size_t index) {
        const Body& body = parts_.bodies[index];
        Movers movers;
        const Vector centre = addFreePlace(
            body, parts_.points[body.holes[0].point].drawn + turned(body.centre, body.drawnAxis), movers);
        hinge(index, {noPoint, body.centre}, centre, movers);
        spread();
    }

    void spread() {
        for (; !frontier_.empty(); frontier_.pop_front())
            for (const std::size_t body : bodiesAt_[frontier_.front()])
                if (!isPosed_[body])
                    hang(body, frontier_.front());
    }

    void hang(std::size_t index, std::size_t point) {
        const Body& body = parts_.bodies[index];
        if (body.needsAngle || !isPlaced_[body.holes[0].point] || !isPlaced_[body.holes[1].point])
            return hinge(index, *std::ranges::find(body.holes, point, &Body::Hole::point),
                         tree_.positions[point], tree_.pointMovers[point]);
        // Both ends are known, so all that is left to hold is their distance. Its force is the tension.
        const Vector first = tree_.positions[body.holes[0].point];
        const Vector span = tree_.positions[body.holes[1].point] - first;
        tree_.closures.push_back({body, body.size.x - length(span)});
        Movers movers = tree_.pointMovers[body.holes[1].point];
        if (movers.empty())
            movers = tree_.pointMovers[body.holes[0].point];
        pose(index, {body.holes[0], first, span / body.size.x}, movers, 2);
    }

    /// A rod's angle is from straight down, or up, to the end that points away from its hinge.
    void hinge(std::size_t index, const Body::Hole& hole, Vector position, Movers movers) {
        const Body& body = parts_.bodies[index];
        BodyPose result{hole, position};
        const double outward = body.isLink() && hole.point == body.holes[1].point ? -1 : 1;
        const double sense = body.upright ? -outward : outward;
        if (body.isLink())
            result.drawnAngle = apply(Op::Atan2, sense * body.drawnAxis.x, -sense * body.drawnAxis.y);
        result.angle = body.motion ? std::optional(result.drawnAngle + *body.motion) : takeAngleLaw(index);
        if (!result.angle)
            result.angle = body.isLink()
                               ? addCoordinate({body, "theta", "omega", "Angle of ", true, result.drawnAngle,
                                                body.upright},
                                               movers)
                               : addCoordinate({body, "phi", "Omega", "Angle of ", true, {}}, movers);
        result.axis = plane::direction(graph_, *result.angle);
        if (body.isLink())
            result.axis = -sense * result.axis.across();
        if (body.isLink() && hole.point != noPoint) {
            if (stretches_)
                result.hingeAt =
                    position + Scalar{&graph_, graph_.state(stretchState(tree_.hingedLinks.size()))} *
                                   (outward * result.axis);
            tree_.hingedLinks.push_back(index);
        }
        pose(index, result, movers, 0);
    }

    void pose(std::size_t index, const BodyPose& pose, const Movers& movers, std::size_t firstHole) {
        const Body& body = parts_.bodies[index];
        isPosed_[index] = true;
        tree_.poses[index] = pose;
        tree_.bodyMovers[index] = movers;
        for (const Body::Hole& hole : std::span(body.holes).subspan(firstHole)) {
            if (!isPlaced_[hole.point]) {
                place(hole.point, pose.at(hole.local), movers);
            } else if (hole.point != pose.hinge.point) {
                const Vector miss = pose.at(hole.local) - tree_.positions[hole.point];
                const std::string name = body.name + "_" + parts_.points[hole.point].name;
                tree_.closures.push_back({{body.part, name + "_x"}, miss.x});
                tree_.closures.push_back({{body.part, name + "_y"}, miss.y});
            }
        }
        takeRailsOn(index);
    }

    void takeRailsOn(std::optional<std::size_t> carrier) {
        for (std::size_t i = 0; i < parts_.rails.size(); ++i)
            if (parts_.rails[i].carrier == carrier)
                takeRail(i);
    }

    /// On a level or upright rail of the ground, the slide is x or y itself.
    void takeRail(std::size_t index) {
        const Rail& rail = parts_.rails[index];
        const Point& point = parts_.points[rail.point];
        Vector along = plane::direction(graph_, rail.angle);
        Vector origin = rail.origin;
        Scalar start;
        Movers movers;
        const bool isLevel = !rail.carrier && along.y.isZero();
        const bool isUpright = !rail.carrier && along.x.isZero();
        if (rail.carrier) {
            const Body& body = parts_.bodies[*rail.carrier];
            start =
                dot(point.drawn - parts_.points[body.holes[0].point].drawn, turned(along, body.drawnAxis));
            origin = tree_.poses[*rail.carrier].at({});
            along = turned(along, tree_.poses[*rail.carrier].axis);
            movers = tree_.bodyMovers[*rail.carrier];
        }
        railSlides_[index] = true;
        if (isPlaced_[rail.point]) {
            const Vector offset = tree_.positions[rail.point] - origin;
            tree_.closures.push_back({rail, dot(offset, along.across())});
            tree_.slides[index] = dot(offset, along);
            return;
        }
        const Named& owner = rail.rider ? static_cast<const Named&>(parts_.bodies[*rail.rider]) : point;
        Vector position = origin;
        if (isLevel)
            position.x = addCoordinate({owner, "x", "v", "Position of ", false, origin.x}, movers);
        else if (isUpright)
            position.y = addCoordinate({owner, "y", "v", "Height of ", false, origin.y}, movers);
        if (isLevel || isUpright) {
            tree_.slides[index] = dot(position - origin, along);
        } else {
            tree_.slides[index] = addCoordinate({owner, "s", "v", "Slide of ", false, start}, movers);
            position = origin + tree_.slides[index] * along;
        }
        place(rail.point, position, movers);
    }

    Scalar turnOf(std::optional<std::size_t> body) const {
        return body ? *tree_.poses[*body].angle - tree_.poses[*body].drawnAngle : Scalar();
    }

    /// The angle that a rail gives its block or its wheel.
    Scalar angleOn(std::size_t index) const {
        const Rail& rail = parts_.rails[index];
        if (!rail.rollingRadius.isZero())
            return -(tree_.slides[index] / rail.rollingRadius);
        if (!rail.carrier)
            return rail.angle;
        const Vector axis = parts_.bodies[*rail.carrier].drawnAxis;
        return rail.angle + apply(Op::Atan2, axis.y, axis.x) + turnOf(rail.carrier);
    }

    /// Seen from the arm, both rims pass the point of contact at one speed.
    Scalar angleIn(const Mesh& mesh, std::size_t disc) const {
        const std::size_t other = mesh.first + mesh.second - disc;
        const Scalar ratio = parts_.bodies[other].size.x / parts_.bodies[disc].size.x;
        const Scalar arm = turnOf(mesh.arm);
        return arm + (mesh.isInside ? ratio : -ratio) * (turnOf(other) - arm);
    }

    std::optional<Scalar> takeAngleLaw(std::size_t body) {
        for (std::size_t i = 0; i < parts_.rails.size(); ++i)
            if (parts_.rails[i].rider == body && railSlides_[i]) {
                railTurns_[i] = true;
                return angleOn(i);
            }
        for (std::size_t i = 0; i < parts_.meshes.size(); ++i)
            if (const Mesh& mesh = parts_.meshes[i]; (mesh.first == body || mesh.second == body) &&
                                                     isPosed_[mesh.first + mesh.second - body] &&
                                                     (!mesh.arm || isPosed_[*mesh.arm])) {
                meshTurns_[i] = true;
                return angleIn(mesh, body);
            }
        return std::nullopt;
    }

    void closeAngles() {
        const auto close = [&](const Named& owner, std::size_t body, Scalar angle) {
            tree_.closures.push_back(
                {{owner.part, owner.name + "_turn"}, *tree_.poses[body].angle - angle, true});
        };
        for (std::size_t i = 0; i < parts_.rails.size(); ++i)
            if (parts_.rails[i].rider && !railTurns_[i])
                close(parts_.rails[i], *parts_.rails[i].rider, angleOn(i));
        for (std::size_t i = 0; i < parts_.meshes.size(); ++i)
            if (const Mesh& mesh = parts_.meshes[i]; !meshTurns_[i])
                close(mesh, mesh.first, angleIn(mesh, mesh.first));
    }

    static constexpr std::size_t noPoint = std::numeric_limits<std::size_t>::max();

    const Parts& parts_;
    Graph& graph_;
    bool stretches_;
    Tree tree_;
    std::vector<bool> isPlaced_, isPosed_;
    std::vector<std::vector<std::size_t>> bodiesAt_;
    std::deque<std::size_t> frontier_;
    std::vector<bool> railSlides_, railTurns_, meshTurns_; ///< Which of their laws are used up.
};

} // namespace

Tree treeOf(const Parts& parts, Graph& graph, bool stretches) {
    return TreeBuilder(parts, graph, stretches).build();
}

} // namespace oscilla::rig

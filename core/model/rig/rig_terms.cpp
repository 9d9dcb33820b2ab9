#include "core/model/rig/rig_terms.h"

#include "core/base/lists.h"
#include "core/eval/evaluator.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <numbers>
#include <ranges>

namespace oscilla::rig {
namespace {

class TermsBuilder {
public:
    TermsBuilder(const Parts& parts, const Tree& tree, Model& model, std::size_t firstRow)
        : parts_(parts), tree_(tree), model_(model), graph_(model.graph), firstRow_(firstRow) {}

    Terms build() && {
        findVelocities();
        addInertia();
        addWeights();
        for (const Closure& closure : tree_.closures)
            addReaction(Reaction::Kind::Constraint, closure, closure.measure).unit =
                closure.isAngle ? "N m" : "N";
        for (std::size_t i = 0; i < parts_.bodies.size(); ++i)
            if (const Body& body = parts_.bodies[i]; !tree_.poses[i].angle)
                addReading(
                    body, "_length", "m",
                    length(tree_.positions[body.holes[1].point] - tree_.positions[body.holes[0].point]));
        for (const Link& link : parts_.links)
            addLink(link);
        for (const Twist& twist : parts_.twists)
            addTwist(twist);
        for (std::size_t rail = 0; rail < parts_.rails.size(); ++rail)
            addRubbing(parts_.rails[rail], slideRates_[rail]);
        for (const Wall& wall : parts_.walls)
            addWall(wall);
        for (const Collision& collision : parts_.collisions)
            addCollision(collision);
        for (const Push& push : parts_.pushes)
            terms_.loads.push_back({push.value, dot(push.direction, velocities_[push.point])});
        terms_.kinetic = {&graph_, balancedSum(graph_, kinetic_)};
        terms_.potential = {&graph_, balancedSum(graph_, potential_)};
        terms_.dissipation = {&graph_, balancedSum(graph_, dissipation_)};
        return std::move(terms_);
    }

private:
    struct BodyMotion {
        Vector velocity; ///< Of its centre of mass.
        Vector swing;    ///< The rate of its axis.
        Scalar spin;     ///< If it has an angle.
    };

    /// All in one pass, since each place in a chain holds the ones before.
    void findVelocities() {
        velocities_ = tree_.positions;
        slideRates_ = tree_.slides;
        for (std::size_t i = 0; i < parts_.bodies.size(); ++i) {
            const BodyPose& pose = tree_.poses[i];
            motions_.push_back({pose.at(parts_.bodies[i].centre), pose.angle ? Vector() : pose.axis,
                                pose.angle.value_or(Scalar())});
        }
        std::vector<Scalar*> all = listOf(std::views::iota(std::size_t(), slideRates_.size()),
                                          [&](std::size_t i) { return &slideRates_[i]; });
        for (Vector& velocity : velocities_)
            all.insert(all.end(), {&velocity.x, &velocity.y});
        for (auto& [velocity, swing, spin] : motions_)
            all.insert(all.end(), {&velocity.x, &velocity.y, &swing.x, &swing.y, &spin});
        const std::size_t count = tree_.coordinates.size();
        const std::vector<Expr> rates =
            derivativesAlong(graph_, listOf(all, &Scalar::expr), [&](Expr variable) {
                const Node node = graph_[variable];
                return node.op == Op::State ? graph_.state(node.index + (node.index < count ? count : 1))
                                            : rateAlong(model_, graph_, variable);
            });
        for (std::size_t i = 0; i < all.size(); ++i)
            *all[i] = {&graph_, rates[i]};
    }

    void addMass(Scalar mass, Vector position, Vector velocity) {
        if (mass.isZero())
            return;
        kinetic_.push_back((mass * dot(velocity, velocity) / 2).expr);
        if (!graph_[position.y.expr].dependence.fixed())
            weights_.emplace_back(mass * parts_.gravity, position.y.expr);
    }

    /// Heights count from where each mass is when all links hang and all slides are 0, so that the energy of
    /// a pendulum at rest is 0.
    void addWeights() {
        std::vector<std::pair<Expr, Expr>> hanging{{graph_.time(), Graph::zero}};
        for (std::size_t i = 0; i < model_.inputs.size(); ++i)
            hanging.emplace_back(graph_.input(i), Graph::zero);
        for (std::size_t i = 0; i < tree_.coordinates.size(); ++i)
            hanging.emplace_back(graph_.state(i),
                                 graph_.constant(tree_.coordinates[i].isUpright ? std::numbers::pi : 0));
        for (std::size_t k = 0; k < tree_.hingedLinks.size(); ++k)
            hanging.emplace_back(graph_.state(stretchState(k)), Graph::zero);
        const std::vector<Expr> lows =
            substitute(graph_, listOf(weights_, &std::pair<Scalar, Expr>::second), hanging);
        for (std::size_t i = 0; i < lows.size(); ++i)
            potential_.push_back(
                graph_.multiply(weights_[i].first.expr, graph_.subtract(weights_[i].second, lows[i])));
    }

    void addInertia() {
        for (std::size_t i = 0; i < parts_.bodies.size(); ++i) {
            const Body& body = parts_.bodies[i];
            const auto& [velocity, swing, spin] = motions_[i];
            addMass(body.mass, tree_.poses[i].at(body.centre), velocity);
            kinetic_.push_back((body.inertia * (spin * spin + dot(swing, swing)) / 2).expr);
        }
        for (const Round& round : parts_.rounds)
            addMass(round.mass, tree_.positions[round.point], velocities_[round.point]);
    }

    Reaction& addReaction(Reaction::Kind kind, const Named& owner, Scalar measure) {
        if (terms_.reactions.size() > ModelBuilder::maxReactions)
            throw InputError(parts_.placeOf(owner),
                             "a rig can have at most " + std::to_string(ModelBuilder::maxReactions) +
                                 " closed loops, ropes, contacts and frictions",
                             "A wall counts once for each part that it 'touches', which by default is all.");
        return terms_.reactions.emplace_back(Reaction{.kind = kind,
                                                      .name = owner.name,
                                                      .place = parts_.placeOf(owner),
                                                      .measure = measure.expr,
                                                      .unit = "N"});
    }

    /// It holds a coordinate or a velocity, and not just a virtual stretch.
    bool isFree(Scalar scalar) const {
        return scalar.moves() && statesIn(graph_, {&scalar.expr, 1}).front() < stretchState(0);
    }

    void addContact(const Named& owner, Scalar gap, Scalar slip, const Surface& surface) {
        if (!isFree(gap))
            return;
        const std::size_t row = firstRow_ + terms_.reactions.size();
        addReaction(Reaction::Kind::Contact, owner, gap).restitution = surface.restitution.expr;
        if (!surface.friction || !isFree(slip))
            return;
        Reaction& friction = addReaction(Reaction::Kind::Friction, owner, slip);
        friction.contact = row;
        friction.kineticLevel = friction.staticLevel = graph_.multiply(
            graph_.apply(Op::Abs, surface.friction->expr), graph_.input(forceIndex(model_, row)));
    }

    void addReading(const Named& owner, const char* suffix, const char* unit, Scalar value) {
        if (parts_.rig.parts[owner.part].kind != RigKind::Grid)
            terms_.readings.push_back(
                {{.name = owner.name + suffix, .unit = unit, .place = parts_.placeOf(owner)}, value.expr});
    }

    void addLink(const Link& link) {
        const Vector span = tree_.positions[link.to] - tree_.positions[link.from];
        const Vector parting = velocities_[link.to] - velocities_[link.from];
        Scalar apart = length(span);
        if (link.kind == RigKind::Rope) {
            addReading(link, "_length", "m", apart);
            return addContact(link, link.length - apart, {}, {link.restitution});
        }
        Scalar rate = link.damping.isZero()
                          ? Scalar()
                          : dot(span, parting) / apply(Op::Max, apart, plane::number(graph_, shortestLength));
        // Along one level or upright line the length keeps its sign, as in a textbook.
        if (span.x.isZero() || span.y.isZero()) {
            const Vector drawn = parts_.points[link.to].drawn - parts_.points[link.from].drawn;
            const double sign = fixedValue(drawn.x + drawn.y) < 0 ? -1 : 1;
            apart = sign * (span.x + span.y);
            rate = sign * (parting.x + parting.y);
        } else {
            addReading(link, "_length", "m", apart);
        }
        const Scalar extension = apart - link.length;
        potential_.push_back(
            (link.stiffness * (link.length.isZero() ? dot(span, span) : extension * extension) / 2).expr);
        dissipation_.push_back((link.damping * (rate * rate) / 2).expr);
        addReading(link, "_force", "N", link.stiffness * extension + link.damping * rate);
    }

    double fixedValue(Scalar scalar) const {
        return evaluateOnce(graph_, {&scalar.expr, 1}, listOf(model_.parameters, &Parameter::value))[0];
    }

    void addTwist(const Twist& twist) {
        const auto relative = [&](auto of) {
            return of(twist.body) - (twist.other ? of(*twist.other) : Scalar());
        };
        const Scalar rate = relative([&](std::size_t body) { return motions_[body].spin; });
        if (twist.torque)
            return terms_.loads.push_back({twist.torque, rate});
        const Scalar drawn = relative([&](std::size_t body) { return tree_.poses[body].drawnAngle; });
        const Scalar angle = relative([&](std::size_t body) { return *tree_.poses[body].angle; }) -
                             twist.restAngle.value_or(drawn);
        potential_.push_back((twist.stiffness * (angle * angle) / 2).expr);
        dissipation_.push_back((twist.damping * (rate * rate) / 2).expr);
        addReading(twist, "_torque", "N m", twist.stiffness * angle + twist.damping * rate);
    }

    void addRubbing(const Rail& rail, Scalar slip) {
        dissipation_.push_back((rail.damping * (slip * slip) / 2).expr);
        if (!rail.friction)
            return;
        Reaction& friction =
            addReaction(Reaction::Kind::Friction, {rail.part, rail.name + "_friction"}, slip);
        friction.kineticLevel = friction.staticLevel = graph_.apply(Op::Abs, rail.friction->expr);
    }

    /// How fast the rim runs anticlockwise round the centre.
    Scalar rimSpeed(const Round& round) const {
        return round.disc ? round.radius * motions_[*round.disc].spin : Scalar();
    }

    bool rollsOn(const Round& round, const Wall& wall) const {
        return round.disc && std::ranges::any_of(parts_.rails, [&](const Rail& rail) {
                   return rail.rider == round.disc &&
                          std::ranges::count(parts_.rig.parts[rail.part].needs, wall.part) > 0;
               });
    }

    /// A wall meets rims, the corners of blocks, and the pins at the ends of bars. Each stays on the side
    /// where it is drawn.
    void addWall(const Wall& wall) {
        const auto touch = [&](const Named& owner, std::size_t point, const std::string& suffix, Vector at,
                               Vector velocity, Scalar radius, Scalar rim) {
            if (wall.touches && std::ranges::count(*wall.touches, owner.part) == 0)
                return;
            const Vector normal =
                (fixedValue(dot(parts_.points[point].drawn - wall.at, wall.normal)) < -1e-12 ? -1.0 : 1.0) *
                wall.normal;
            addContact({wall.part, wall.name + "_" + owner.name + suffix}, dot(at - wall.at, normal) - radius,
                       rim - dot(velocity, normal.across()), wall.surface);
        };
        std::vector<bool> isCovered(parts_.points.size());
        for (const Round& round : parts_.rounds) {
            isCovered[round.point] = true;
            if (!rollsOn(round, wall))
                touch(round, round.point, "", tree_.positions[round.point], velocities_[round.point],
                      round.radius, rimSpeed(round));
        }
        for (std::size_t i = 0; i < parts_.bodies.size(); ++i) {
            const Body& body = parts_.bodies[i];
            for (const Body::Hole& hole : body.holes)
                isCovered[hole.point] = isCovered[hole.point] || !body.isLink();
            for (int corner = 0; corner < 4 && body.kind == RigKind::Block; ++corner) {
                const Vector arm =
                    turned({body.size.x / (corner % 2 ? 2 : -2), body.size.y / (corner / 2 ? 2 : -2)},
                           tree_.poses[i].axis);
                touch(body, body.holes[0].point, "_" + std::to_string(corner + 1),
                      tree_.poses[i].at({}) + arm, motions_[i].velocity + motions_[i].spin * arm.across(), {},
                      {});
            }
        }
        for (std::size_t point = 0; point < parts_.points.size(); ++point)
            if (!isCovered[point])
                touch(parts_.points[point], point, "", tree_.positions[point], velocities_[point], {}, {});
    }

    void addCollision(const Collision& collision) {
        const Round &a = parts_.rounds[collision.first], &b = parts_.rounds[collision.second];
        const Vector span = tree_.positions[b.point] - tree_.positions[a.point];
        const Scalar passing = dot(velocities_[b.point] - velocities_[a.point], span.across()) / length(span);
        addContact(collision, length(span) - (a.radius + b.radius), passing - (rimSpeed(a) + rimSpeed(b)),
                   collision.surface);
    }

    const Parts& parts_;
    const Tree& tree_;
    Model& model_;
    Graph& graph_;
    std::size_t firstRow_;
    std::vector<Vector> velocities_;
    std::vector<BodyMotion> motions_;
    std::vector<Scalar> slideRates_;
    std::vector<Expr> kinetic_, potential_, dissipation_;
    std::vector<std::pair<Scalar, Expr>> weights_; ///< With their heights.
    Terms terms_;
};

} // namespace

Terms termsOf(const Parts& parts, const Tree& tree, Model& model, std::size_t firstRow) {
    return TermsBuilder(parts, tree, model, firstRow).build();
}

} // namespace oscilla::rig

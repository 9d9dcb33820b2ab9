#include "core/model/scene/body_arrows.h"

#include "core/base/lists.h"
#include "core/eval/evaluator.h"
#include "core/expr/calculus.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <cmath>

namespace oscilla {

namespace {

/// How a body moves. With no `inertia`, its acceleration stands in for the force.
struct BodyMotion {
    ScenePoint velocity;
    ScenePoint acceleration;
    std::optional<Expr> inertia;
    std::string unit; ///< Of the place: a length, "rad", or none.
};

class MotionDeriver {
public:
    MotionDeriver(const Model& model, Graph& graph, std::span<const Expr> inputs, std::span<const Expr> rates,
                  const std::vector<MovingBody>& bodies)
        : model_(model), graph_(graph), rates_(rates), bodies_(bodies) {
        for (std::size_t i = 0; i < inputs.size(); ++i)
            signals_.emplace_back(graph.input(i), inputs[i]);
    }

    BodyMotion motionOf(const MovingBody& body) {
        const Shape& shape = model_.scene->shapes[body.shape];
        if (body.turns)
            return turning(body, shape);
        const ScenePoint place = shape.points[body.point];
        const std::optional<Expr> inertia = soleInertia(body);
        if (body.movers.size() > 1)
            return following(place, shape.mass, lengthUnit(body));

        const std::size_t coordinate = body.movers[0];
        const Expr q = graph_.state(coordinate);
        const ScenePoint tangent{derivative(graph_, place.x, q), derivative(graph_, place.y, q)};
        const Expr stretch =
            graph_.add(graph_.multiply(tangent.x, tangent.x), graph_.multiply(tangent.y, tangent.y));
        // A particle has T = m |dp/dq|² q'² / 2, which tells its mass.
        const std::optional<Expr> mass =
            shape.mass || !inertia ? shape.mass : graph_.divide(*inertia, stretch);
        const bool isMagnified = graph_.constantValue(stretch).value_or(1) != 1 &&
                                 model_.states[coordinate].unit != "rad" &&
                                 (!shape.mass || !inertia || agreeAlong(coordinate, *inertia, *shape.mass));
        const bool isDiagram = !shape.mass && inertia && graph_[*inertia].dependence.fixed() &&
                               !agreeAlong(coordinate, *mass, *mass);
        if (!isMagnified && !isDiagram)
            return following(place, mass, lengthUnit(body));

        // The picture is not to scale, so the arrows give the coordinate's own motion, along the path.
        const BodyMotion own =
            following({q}, shape.mass ? shape.mass : inertia, model_.states[coordinate].unit);
        const auto alongPath = [&](Expr amount) {
            const Expr factor = graph_.divide(amount, graph_.apply(Op::Sqrt, stretch));
            return ScenePoint{graph_.multiply(factor, tangent.x), graph_.multiply(factor, tangent.y)};
        };
        return {alongPath(own.velocity.x), alongPath(own.acceleration.x), own.inertia, own.unit};
    }

    Expr withSignals(Expr expr) { return substitute(graph_, std::array{expr}, signals_)[0]; }

private:
    BodyMotion turning(const MovingBody& body, const Shape& shape) {
        const Expr angle =
            shape.kind == ShapeKind::Disc
                ? shape.amount
                : graph_.apply(Op::Atan2, graph_.subtract(shape.points[1].y, shape.points[0].y),
                               graph_.subtract(shape.points[1].x, shape.points[0].x));
        std::optional<Expr> inertia = soleInertia(body);
        if (inertia) {
            const Expr ratio = derivative(graph_, angle, graph_.state(body.movers[0]));
            inertia = graph_.divide(*inertia, graph_.multiply(ratio, ratio));
        }
        return following({angle}, inertia, "rad");
    }

    BodyMotion following(ScenePoint place, std::optional<Expr> inertia, std::string unit) {
        const ScenePoint velocity = rateOf({withSignals(place.x), withSignals(place.y)});
        return {velocity, rateOf(velocity), inertia, std::move(unit)};
    }

    ScenePoint rateOf(ScenePoint point) {
        const auto rates = derivativesAlong(graph_, std::array{point.x, point.y}, [&](Expr variable) {
            const Node node = graph_[variable];
            return node.op == Op::State ? rates_[node.index] : node.op == Op::Time ? Graph::one : Graph::zero;
        });
        return {rates[0], rates[1]};
    }

    /// ∂²T/∂q'², if q alone moves this body, moves no other, and shares no term of T with another coordinate.
    std::optional<Expr> soleInertia(const MovingBody& body) {
        if (!model_.energy || body.movers.size() != 1 || !body.hasInertia)
            return std::nullopt;
        const std::size_t q = body.movers[0];
        const auto isMovedToo = [q](const MovingBody& other) {
            return std::ranges::count(other.movers, q) > 0;
        };
        const std::size_t v = std::ranges::find(model_.pairs, q, &StatePair::position)->velocity;
        const Expr momentum = derivative(graph_, model_.energy->kinetic, graph_.state(v));
        const auto isOwn = [&](std::size_t state) { return state == q || state == v; };
        if (std::ranges::count_if(bodies_, isMovedToo) > 1 ||
            !std::ranges::all_of(statesIn(graph_, std::array{momentum}), isOwn))
            return std::nullopt;
        const Expr inertia = derivative(graph_, momentum, graph_.state(v));
        return inertia == Graph::zero ? std::nullopt : std::optional(inertia);
    }

    /// Whether `b` keeps the value that `a` has at the start, at a few values of the coordinate.
    bool agreeAlong(std::size_t coordinate, Expr a, Expr b) const {
        const std::vector<double> parameters = listOf(model_.parameters, &Parameter::value);
        std::vector<double> state = valuesAtStart(model_, exprsOf(model_.states, &State::initial));
        const auto valueOf = [&](Expr expr) {
            return evaluateOnce(graph_, std::array{expr}, parameters, 0, state,
                                std::vector<double>(model_.inputs.size() + model_.reactions.size()))[0];
        };
        const double first = valueOf(a);
        return std::ranges::all_of(std::array{0.13, 0.31}, [&](double step) {
            state[coordinate] += step;
            return std::abs(valueOf(b) - first) <= 1e-9 * std::abs(first);
        });
    }

    /// The unit of a state that slides the body; for one that angles move, of a length in its place.
    std::string lengthUnit(const MovingBody& body) const {
        const Shape& shape = model_.scene->shapes[body.shape];
        for (const std::size_t state : body.movers)
            if (const std::string& unit = model_.states[state].unit; unit != "rad" || model_.scene->stretched)
                return unit;
        for (const Expr expr : graph_.reachableFrom(std::array{shape.points[0].x, shape.points[0].y}))
            if (graph_[expr].op == Op::Parameter && model_.parameters[graph_[expr].index].unit == "m")
                return "m";
        return {};
    }

    const Model& model_;
    Graph& graph_;
    std::span<const Expr> rates_;
    const std::vector<MovingBody>& bodies_;
    std::vector<std::pair<Expr, Expr>> signals_;
};

ArrowMeasure velocityMeasure(const BodyMotion& motion) {
    const bool isAngle = motion.unit == "rad";
    return {ArrowKind::Velocity, isAngle ? "Angular velocity" : "Velocity", isAngle ? "omega" : "v",
            motion.unit.empty() ? "" : motion.unit + "/s"};
}

ArrowMeasure forceMeasure(const BodyMotion& motion, const Model& model, const Graph& graph) {
    const bool isAngle = motion.unit == "rad";
    const std::string acceleration = motion.unit.empty() ? "" : motion.unit + "/s^2";
    if (!motion.inertia)
        return {ArrowKind::Force, isAngle ? "Angular acceleration" : "Acceleration", isAngle ? "alpha" : "a",
                acceleration};
    // Newtons are named only where nothing in the inertia has another unit than kilograms and metres.
    const bool isMetric =
        std::ranges::all_of(graph.reachableFrom(std::array{*motion.inertia}), [&](Expr expr) {
            const bool isNamed =
                graph[expr].op == Op::Parameter && graph[expr].index < model.parameters.size();
            const std::string unit = isNamed ? model.parameters[graph[expr].index].unit : "";
            return unit.empty() || unit == "m" || unit == "kg" || unit == "kg m^2";
        });
    if (isAngle)
        return {ArrowKind::Force, "Net torque", "tau_net", isMetric ? "N m" : ""};
    return {ArrowKind::Force, "Net force", "F_net", isMetric && motion.unit == "m" ? "N" : ""};
}

} // namespace

std::vector<BodyArrow> bodyArrows(const Model& model, const ArrowChoice& choice, Graph& graph,
                                  std::span<const Expr> inputs, std::span<const Expr> rates) {
    const std::vector<MovingBody> bodies = movingBodies(model);
    MotionDeriver deriver(model, graph, inputs, rates, bodies);
    std::vector<BodyArrow> arrows;
    for (const MovingBody& body : bodies) {
        const bool showsVelocity = choice.shows(ArrowKind::Velocity, body.name);
        const bool showsForce = choice.shows(ArrowKind::Force, body.name) && body.hasInertia;
        if (!showsVelocity && !showsForce)
            continue;
        const BodyMotion motion = deriver.motionOf(body);
        const auto times = [&](Expr factor, ScenePoint vector) {
            return ScenePoint{deriver.withSignals(graph.multiply(factor, vector.x)),
                              deriver.withSignals(graph.multiply(factor, vector.y))};
        };
        if (showsVelocity)
            arrows.push_back({body, velocityMeasure(motion), times(Graph::one, motion.velocity)});
        if (showsForce)
            arrows.push_back({body, forceMeasure(motion, model, graph),
                              times(motion.inertia.value_or(Graph::one), motion.acceleration)});
    }
    return arrows;
}

} // namespace oscilla

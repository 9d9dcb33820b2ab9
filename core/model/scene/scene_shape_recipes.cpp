#include "core/model/scene/scene_shape_reader.h"

#include "core/expr/calculus.h"
#include "core/model/scene/scene_layout.h"

#include <cmath>
#include <numbers>

// Each kind of shape: the keys that it takes, and the points that they give.
namespace oscilla {
namespace {

constexpr std::size_t maxShapePoints = 1000;
constexpr int circleCorners = 28;
constexpr int curveSteps = 80;

const std::vector<TomlValue>& listOfPoints(const TomlValue& list, std::size_t least) {
    if (list.items().size() < least || list.items().size() > maxShapePoints)
        list.fail("this shape takes from " + std::to_string(least) + " to " + std::to_string(maxShapePoints) +
                  " points");
    return list.items();
}

} // namespace

std::span<const ShapeReader::Recipe> ShapeReader::recipes() {
    using enum ShapeKind;
    constexpr int named = Recipe::Named;
    constexpr int body = Recipe::Body;
    static const std::vector<Recipe> all{
        {"wall", Wall, &ShapeReader::readPlace, body},
        {"pivot", Pivot, &ShapeReader::readPlace, body},
        {"block", Block, &ShapeReader::readMass, named | body},
        {"cart", Cart, &ShapeReader::readMass, named | body},
        {"bob", Bob, &ShapeReader::readMass, named | body},
        {"disc", Disc, &ShapeReader::readDisc, named | body},
        {"polygon", Polygon, &ShapeReader::readPolygon, body},
        {"circle", Polygon, &ShapeReader::readCircle, body},
        {"frame", Frame, &ShapeReader::readFrame, body},
        {"spring", Spring, &ShapeReader::readSpring, named},
        {"dashpot", Dashpot, &ShapeReader::readDashpot, named},
        {"rod", Rod, &ShapeReader::readConnector},
        {"link", Link, &ShapeReader::readConnector},
        {"force", Force, &ShapeReader::readForce, named},
        {"torque", Torque, &ShapeReader::readTorque, named},
        {"angle", Angle, &ShapeReader::readAngle, named},
        {"mark", Mark, &ShapeReader::readMark, named},
        {"trail", Trail, &ShapeReader::readHistory},
        {"worldline", WorldLine, &ShapeReader::readHistory},
        {"ground", Ground, &ShapeReader::readGround},
        {"grid", Grid, &ShapeReader::readGrid},
        {"line", Line, &ShapeReader::readLine},
        {"curve", Curve, &ShapeReader::readCurve},
        {"label", Label, &ShapeReader::readPlace, named},
    };
    return all;
}

void ShapeReader::readPlace() {
    allow("at");
    standAt(entry_->require("at"));
    const ScenePoint& at = shape_.points[0];
    if (!graph_[at.x].dependence.fixed() || !graph_[at.y].dependence.fixed())
        shape_.amount = Graph::zero;
}

void ShapeReader::readMass() {
    allow("at", "mass");
    standAt(entry_->require("at"));
    shape_.amount = expressionOr("mass", Graph::one);
    if (entry_->find("mass"))
        shape_.mass = shape_.amount;
}

void ShapeReader::readFrame() {
    allow("at", "angle");
    standAndTurn();
}

void ShapeReader::readDisc() {
    allow("at", "angle", "radius");
    shape_.amount = builder_.expression(entry_->require("angle"));
    standAndTurn();
    const Expr radius = builder_.expression(entry_->require("radius"));
    addPoint(placement_.point(graph_, {Graph::zero, graph_.negate(radius), Graph::zero}));
}

void ShapeReader::readPolygon() {
    allow("at", "angle", "points");
    standAndTurn();
    for (const TomlValue& corner : listOfPoints(entry_->require("points"), 3))
        addPoint(placement_.point(graph_, vectorOf(corner)));
}

void ShapeReader::readCircle() {
    allow("at", "angle", "radius");
    standAndTurn();
    const Expr radius = builder_.expression(entry_->require("radius"));
    for (int corner = 0; corner < circleCorners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / circleCorners;
        addPoint(placement_.point(graph_,
                                  {graph_.multiply(graph_.constant(std::cos(angle)), radius),
                                   graph_.multiply(graph_.constant(std::sin(angle)), radius), Graph::zero}));
    }
}

void ShapeReader::readGround() {
    allow("y", "ruler");
    addPoint({Graph::zero, expressionOr("y", Graph::zero), Graph::zero});
    const TomlValue* ruler = entry_->find("ruler");
    shape_.amount = ruler && ruler->asBoolean() ? Graph::one : Graph::zero;
}

void ShapeReader::readGrid() {
    allow("at", "spacing");
    standAndTurn();
    const Expr spacing = expressionOr("spacing", Graph::one);
    addPoint(placement_.point(graph_, {spacing, Graph::zero, Graph::zero}));
    addPoint(placement_.point(graph_, {Graph::zero, spacing, Graph::zero}));
}

void ShapeReader::readConnector() {
    allow("from", "to");
    joinEnds();
}

void ShapeReader::readDashpot() {
    allow("from", "to", "damping");
    joinEnds();
    shape_.amount = expressionOr("damping", Graph::one);
}

void ShapeReader::readSpring() {
    allow("from", "to", "force");
    joinEnds();
    if (const TomlValue* force = entry_->find("force")) {
        shape_.amount = strength(*force);
        return;
    }
    // Without a force, the load is taken from the strain since all states were 0.
    const Expr dx = graph_.subtract(shape_.points[1].x, shape_.points[0].x);
    const Expr dy = graph_.subtract(shape_.points[1].y, shape_.points[0].y);
    const std::array length{
        graph_.apply(Op::Sqrt, graph_.add(graph_.multiply(dx, dx), graph_.multiply(dy, dy)))};
    std::vector<std::pair<Expr, Expr>> zeros;
    for (const std::size_t state : statesIn(graph_, length))
        zeros.emplace_back(graph_.state(state), Graph::zero);
    const Expr strain =
        graph_.subtract(graph_.divide(length[0], substitute(graph_, length, zeros)[0]), Graph::one);
    shape_.amount = graph_.multiply(graph_.constant(3), strain);
}

void ShapeReader::readLine() {
    allow("points");
    for (const TomlValue& point : listOfPoints(entry_->require("points"), 2))
        addPoint(placeOf(point));
}

void ShapeReader::readCurve() {
    allow("at", "vary", "from", "to");
    const ScenePoint moving = projection_(graph_, placeOf(entry_->require("at")));
    const Expr varied = graph_.state(stateNamed(entry_->require("vary")));
    const Expr first = builder_.fixedExpression(entry_->require("from"));
    const Expr span = graph_.subtract(builder_.fixedExpression(entry_->require("to")), first);
    for (int step = 0; step <= curveSteps; ++step) {
        const Expr value = graph_.add(first, graph_.multiply(graph_.constant(1.0 * step / curveSteps), span));
        const auto point =
            substitute(graph_, std::array{moving.x, moving.y}, std::array{std::pair(varied, value)});
        shape_.points.push_back({point[0], point[1]});
    }
}

void ShapeReader::readMark() {
    allow("at", "of");
    standAt(entry_->require("at"));
    if (const TomlValue* body = entry_->find("of")) {
        shape_.to = requireAnchor(*body).shape;
        addPoint(placeOf(*body));
    } else {
        shape_.label.clear();
    }
}

void ShapeReader::readHistory() {
    allow("of", "seconds");
    standAt(entry_->require("of"));
    const TomlValue* seconds = entry_->find("seconds");
    shape_.amount = seconds ? builder_.fixedExpression(*seconds) : graph_.constant(5);
}

void ShapeReader::readAngle() {
    allow("at", "value", "zero");
    standAt(entry_->require("at"));
    addDirection("zero", {Graph::zero, graph_.constant(-1), Graph::zero});
    shape_.amount = builder_.expression(entry_->require("value"));
}

void ShapeReader::readForce() {
    allow("at", "value", "direction", "scale");
    standAt(entry_->require("at"));
    addDirection("direction", {Graph::one, Graph::zero, Graph::zero});
    shape_.amount = strength(entry_->require("value"));
}

void ShapeReader::readTorque() {
    allow("at", "value", "scale");
    standAt(entry_->require("at"));
    shape_.amount = strength(entry_->require("value"));
}

Expr ShapeReader::expressionOr(std::string_view key, Expr fallback) {
    const TomlValue* value = entry_->find(key);
    return value ? builder_.expression(*value) : fallback;
}

Expr ShapeReader::strength(const TomlValue& value) {
    const Expr force = builder_.expression(value);
    return graph_.divide(force, expressionOr("scale", force_));
}

} // namespace oscilla

#include "core/model/scene/scene_shape_reader.h"

#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/expr/parser.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <cmath>
#include <numbers>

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

struct ShapeReader::Recipe {
    enum Trait { Named = 1, Body = 2 }; ///< Labelled with its name by default; a place for later shapes.

    std::string name;
    ShapeKind kind;
    void (ShapeReader::*read)();
    int traits = 0;
};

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

ShapeReader::ShapeReader(ModelBuilder& builder, const TomlValue& sceneTable, Scene& scene,
                         Projection projection, Expr force)
    : builder_(builder), graph_(builder.graph()), sceneTable_(sceneTable), scene_(scene),
      projection_(projection), force_(force) {}

void ShapeReader::read(const TomlValue& entry) {
    const TomlValue& kind = entry.require("shape");
    const auto recipe = std::ranges::find(recipes(), kind.asString(), &Recipe::name);
    if (recipe == recipes().end()) {
        std::vector<std::string> names;
        for (const Recipe& known : recipes())
            names.push_back(known.name);
        kind.fail("there is no shape " + inQuotes(kind.string), suggestName(kind.string, names));
    }

    entry_ = &entry;
    shape_ = {recipe->kind, entry.key, recipe->traits & Recipe::Named ? entry.key : std::string()};
    const TomlValue* frame = entry.find("frame");
    frame_ = frame ? requireAnchor(*frame).placement : Placement();
    placement_ = frame_;
    (this->*recipe->read)();

    if (const TomlValue* label = entry.find("label"))
        shape_.label = label->asString();
    if (const TomlValue* color = entry.find("color"))
        shape_.body = bodyOf(builder_.model(), stateNamed(*color));
    if (const TomlValue* drag = entry.find("drag"))
        for (const TomlValue& name : drag->items())
            if (const std::size_t state = stateNamed(name); !std::ranges::count(shape_.drags, state))
                shape_.drags.push_back(state);
    if (recipe->traits & Recipe::Body)
        anchors_[entry.key] = {scene_.shapes.size(), placement_};
    scene_.shapes.push_back(std::move(shape_));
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

std::size_t ShapeReader::stateNamed(const TomlValue& name) const {
    const std::vector<State>& states = builder_.model().states;
    const auto state = indexOf(states, plainName(name.asString()));
    if (!state)
        name.fail("there is no state " + inQuotes(name.string), suggestName(name.string, namesOf(states)));
    return *state;
}

const ShapeReader::Anchor* ShapeReader::findAnchor(const TomlValue& value) const {
    if (value.type != TomlValue::Type::String)
        return nullptr;
    for (const std::string& name : {value.string, plainName(value.string)}) {
        if (const auto found = anchors_.find(name); found != anchors_.end())
            return &found->second;
        // Bodies are often named after parameters, so a later one must not be read as an expression.
        const TomlValue* later = sceneTable_.find(name);
        const TomlValue* kind = later && later != entry_ && later->type == TomlValue::Type::Table
                                    ? later->find("shape")
                                    : nullptr;
        const auto recipe =
            kind ? std::ranges::find(recipes(), kind->string, &Recipe::name) : recipes().end();
        if (recipe != recipes().end() && recipe->traits & Recipe::Body)
            value.fail("the shape " + inQuotes(name) + " comes later in the scene",
                       "Move it above the shapes that are fixed to it.");
    }
    return nullptr;
}

const ShapeReader::Anchor& ShapeReader::requireAnchor(const TomlValue& name) const {
    if (const Anchor* anchor = findAnchor(name))
        return *anchor;
    std::vector<std::string> names;
    for (const auto& known : anchors_)
        names.push_back(known.first);
    name.fail("the scene has no body " + inQuotes(name.asString()), suggestName(name.string, names));
}

SpaceVector ShapeReader::vectorOf(const TomlValue& value) {
    SpaceVector vector{Graph::zero, Graph::zero, Graph::zero};
    if (value.type != TomlValue::Type::Array) {
        vector[0] = builder_.expression(value);
        return vector;
    }
    if (value.children.size() != 2 && value.children.size() != 3)
        value.fail("a point is written as x, [x, y] or [x, y, z]");
    for (std::size_t axis = 0; axis < value.children.size(); ++axis)
        vector[axis] = builder_.expression(value.children[axis]);
    return vector;
}

SpaceVector ShapeReader::placeOf(const TomlValue& value) {
    if (const Anchor* anchor = findAnchor(value))
        return anchor->placement.origin;
    try {
        return frame_.point(graph_, vectorOf(value));
    } catch (const InputError&) {
        // A lone word that is no name of the model was more likely meant as a body.
        const auto isOperator = [](char c) {
            return std::string_view("+-*/^()<> ").find(c) != std::string::npos;
        };
        if (value.string.empty() || anchors_.empty() || entry_->find("at") == &value ||
            std::ranges::any_of(value.string, isOperator))
            throw;
        return requireAnchor(value).placement.origin;
    }
}

void ShapeReader::addPoint(const SpaceVector& point) {
    shape_.points.push_back(projection_(graph_, point));
}

void ShapeReader::standAt(const TomlValue& value) {
    if (const Anchor* anchor = findAnchor(value))
        shape_.from = anchor->shape;
    placement_.origin = placeOf(value);
    addPoint(placement_.origin);
}

void ShapeReader::standAndTurn() {
    if (const TomlValue* at = entry_->find("at"))
        standAt(*at);
    else
        addPoint(placement_.origin);

    const TomlValue* angle = entry_->find("angle");
    if (!angle)
        return;
    if (angle->type != TomlValue::Type::Array) {
        placement_.turn(graph_, 2, builder_.expression(*angle));
        return;
    }
    if (angle->children.size() != 3)
        angle->fail("an angle is one expression, or [roll, pitch, yaw]");
    for (const std::size_t axis : {2, 1, 0})
        placement_.turn(graph_, axis, builder_.expression(angle->children[axis]));
}

void ShapeReader::addDirection(std::string_view key, const SpaceVector& fallback) {
    const TomlValue* given = entry_->find(key);
    addPoint(sum(graph_, placement_.origin, frame_.direction(graph_, given ? vectorOf(*given) : fallback)));
}

void ShapeReader::joinEnds() {
    const auto join = [this](const TomlValue& end, std::optional<std::size_t>& holder) {
        const Anchor* anchor = findAnchor(end);
        if (anchor)
            holder = anchor->shape;
        if (anchor && scene_.shapes[anchor->shape].kind == ShapeKind::Disc)
            shape_.points.push_back(scene_.shapes[anchor->shape].points[1]);
        else
            addPoint(placeOf(end));
    };
    join(entry_->require("from"), shape_.from);
    join(entry_->require("to"), shape_.to);
}

} // namespace oscilla

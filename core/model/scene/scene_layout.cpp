#include "core/model/scene/scene_layout.h"

#include "core/base/lists.h"
#include "core/eval/evaluator.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace oscilla {

namespace {

bool isMass(const Shape& shape) {
    return shape.kind == ShapeKind::Block || shape.kind == ShapeKind::Cart || shape.kind == ShapeKind::Bob;
}

bool showsMass(const Shape& shape) {
    return isMass(shape) && (shape.mass || shape.amount != Graph::one);
}

void turnWalls(Scene& scene, Model& model) {
    const auto xs = listOf(scene.shapes, [](const Shape& shape) { return shape.points[0].x; });
    const std::vector<double> x = valuesAtStart(model, xs);
    double bodySum = 0;
    double bodyCount = 0;
    for (std::size_t i = 0; i < x.size(); ++i)
        if (scene.shapes[i].kind >= ShapeKind::Block && scene.shapes[i].kind <= ShapeKind::Bob) {
            bodySum += x[i];
            ++bodyCount;
        }
    for (std::size_t i = 0; i < x.size(); ++i)
        if (scene.shapes[i].kind == ShapeKind::Wall)
            scene.shapes[i].amount = model.graph.constant(x[i] * bodyCount <= bodySum ? 1 : -1);
}

/// The states in these expressions, or only the degrees of freedom if there are any among them.
std::vector<std::size_t> moversOf(const Model& model, std::span<const Expr> exprs) {
    std::vector<std::size_t> states = statesIn(model.graph, exprs);
    const auto isOther = [&](std::size_t state) { return !std::ranges::count(model.configuration, state); };
    if (!std::ranges::all_of(states, isOther))
        std::erase_if(states, isOther);
    return states;
}

void bindToStates(Shape& shape, const Scene& scene, const Model& model) {
    using enum ShapeKind;
    const bool isBody = isMass(shape) || shape.kind == Disc || shape.kind == Polygon;
    const ScenePoint& moving = shape.kind == Disc ? shape.points[1] : shape.points[0];
    if (isBody && shape.drags.empty())
        shape.drags = moversOf(model, std::array{moving.x, moving.y});
    if (shape.kind == Polygon && shape.drags.empty())
        shape.drags = moversOf(model, std::array{shape.points[1].x, shape.points[1].y});
    if (shape.kind == Rod && shape.drags.empty() && shape.to)
        shape.drags = scene.shapes[*shape.to].drags;
    if (shape.body)
        return;

    std::vector<std::size_t> movers;
    if (isBody)
        movers = shape.drags;
    else if (shape.kind == Angle)
        movers = moversOf(model, std::array{shape.amount});
    else if (shape.kind == Mark && shape.to)
        shape.body = scene.shapes[*shape.to].body;
    else if ((shape.kind == Trail || shape.kind == WorldLine) && shape.from)
        shape.body = scene.shapes[*shape.from].body;
    if (!movers.empty())
        shape.body = bodyOf(model, movers.back());
}

} // namespace

std::vector<std::size_t> statesIn(const Graph& graph, std::span<const Expr> exprs) {
    std::vector<std::size_t> states;
    for (const Expr expr : graph.reachableFrom(exprs))
        if (graph[expr].op == Op::State)
            states.push_back(graph[expr].index);
    std::ranges::sort(states);
    return states;
}

std::size_t bodyOf(const Model& model, std::size_t state) {
    const auto found = std::ranges::find(model.configuration, state);
    if (found != model.configuration.end())
        return static_cast<std::size_t>(found - model.configuration.begin());
    const auto before =
        std::ranges::count_if(model.configuration, [&](std::size_t other) { return other < state; });
    return model.configuration.size() + state - static_cast<std::size_t>(before);
}

std::vector<double> valuesAtStart(const Model& model, std::span<const Expr> exprs) {
    const std::vector<double> parameters = listOf(model.parameters, &Parameter::value);
    const std::vector<double> state =
        evaluateOnce(model.graph, exprsOf(model.states, &State::initial), parameters);
    return evaluateOnce(model.graph, exprs, parameters, 0, state,
                        std::vector<double>(model.inputs.size() + model.reactions.size()));
}

double sizeToSuit(const Scene& scene, const Model& model) {
    std::vector<Expr> coordinates;
    for (const Shape& shape : scene.shapes)
        coordinates.insert(coordinates.end(), {shape.points[0].x, shape.points[0].y});
    for (const ScenePoint& point : scene.inView)
        coordinates.insert(coordinates.end(), {point.x, point.y});
    const std::vector<double> values = valuesAtStart(model, coordinates);
    double span = 0;
    for (std::size_t i = 2; i < values.size(); i += 2)
        span = std::max(span, std::hypot(values[i] - values[0], values[i + 1] - values[1]));
    const auto count = static_cast<double>(std::ranges::count_if(scene.shapes, isMass));
    return span > 0 && std::isfinite(span) ? span / (3.5 * (count + 0.5)) : 1;
}

/// The typical mass is the geometric mean of the file's, so a slider still makes a lone body grow.
void sizeMasses(Scene& scene, Model& model) {
    std::vector<Expr> masses;
    for (const Shape& shape : scene.shapes)
        if (showsMass(shape))
            masses.push_back(shape.amount);
    double logSum = 0;
    for (const double mass : valuesAtStart(model, masses))
        logSum += std::isfinite(mass) && mass > 0 ? std::log(mass) : 0;
    for (Shape& shape : scene.shapes)
        if (showsMass(shape))
            shape.amount = model.graph.divide(
                shape.amount, model.graph.constant(std::exp(logSum / static_cast<double>(masses.size()))));
}

void spreadConnectors(Scene& scene) {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Shape*>> bundles;
    for (Shape& shape : scene.shapes)
        if (shape.kind >= ShapeKind::Spring && shape.kind <= ShapeKind::Rubbing && shape.from && shape.to &&
            shape.from != shape.to && shape.offset == 0)
            bundles[std::minmax(*shape.from, *shape.to)].push_back(&shape);
    for (auto& [ends, bundle] : bundles) {
        std::ranges::stable_sort(bundle, {}, &Shape::kind);
        const auto gaps = static_cast<double>(bundle.size() - 1);
        for (std::size_t i = 0; i < bundle.size() && gaps > 0; ++i)
            bundle[i]->offset = (gaps > 1 ? 0.66 : 0.46) * (0.5 - static_cast<double>(i) / gaps);
    }
}

void completeLayout(Scene& scene, Model& model) {
    sizeMasses(scene, model);
    turnWalls(scene, model);
    spreadConnectors(scene);
    for (Shape& shape : scene.shapes)
        bindToStates(shape, scene, model);
}

} // namespace oscilla

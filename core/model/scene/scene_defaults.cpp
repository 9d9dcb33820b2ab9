#include "core/model/scene/scene_defaults.h"

#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace oscilla {

namespace {

constexpr std::size_t maxGauges = 8;

/// A point with its trail, over the axes.
Scene pointScene(Model& model, std::size_t x, std::size_t y) {
    Graph& graph = model.graph;
    const ScenePoint at{graph.state(x), graph.state(y)};
    const std::vector<double> start = valuesAtStart(model, std::array{at.x, at.y});
    const double distance = std::hypot(start[0], start[1]);
    Scene scene;
    scene.size = graph.constant(std::isnormal(distance) ? distance / 4 : 0.25);
    const Expr pitch =
        graph.constant(std::isnormal(distance) ? std::pow(10, std::floor(std::log10(distance))) : 1);
    scene.shapes = {
        {.kind = ShapeKind::Bob, .name = "point", .points = {at}, .body = bodyOf(model, x), .drags = {x, y}},
        {.kind = ShapeKind::Trail,
         .points = {at},
         .amount = graph.constant(model.run.until.value_or(20) / 2),
         .from = 0,
         .body = bodyOf(model, x)},
        {.kind = ShapeKind::Grid, .points = {{}, {pitch}, {Graph::zero, pitch}}},
        {.kind = ShapeKind::Pivot, .points = {{}}, .amount = Graph::zero}};
    return scene;
}

} // namespace

Scene defaultScene(Model& model) {
    const auto x = indexOf(model.states, "x"), y = indexOf(model.states, "y");
    if (x && y && std::ranges::is_permutation(model.configuration, std::array{*x, *y}))
        return pointScene(model, *x, *y);

    std::vector<std::size_t> shown = model.configuration;
    if (shown.empty() || model.states.size() <= maxGauges / 2) {
        shown.resize(model.states.size());
        std::iota(shown.begin(), shown.end(), 0);
    }

    Graph& graph = model.graph;
    Scene scene;
    scene.stretched = true;
    Shape wave{.kind = ShapeKind::Wave, .body = 0, .drags = shown};
    for (const std::size_t state : shown)
        wave.points.push_back(
            {graph.constant(static_cast<double>(wave.points.size() + 1)), graph.state(state)});
    if (shown.size() > maxGauges) {
        wave.label = "From " + model.states[shown.front()].name + " on the left to " +
                     model.states[shown.back()].name + " on the right";
        scene.shapes.push_back(std::move(wave));
        return scene;
    }

    for (std::size_t column = 0; column < shown.size(); ++column) {
        const std::string& name = model.states[shown[column]].name;
        scene.shapes.push_back({.kind = ShapeKind::Gauge,
                                .name = name,
                                .label = name,
                                .points = {wave.points[column]},
                                .body = bodyOf(model, shown[column]),
                                .drags = {shown[column]}});
    }
    scene.inView.push_back({graph.constant(0.2), Graph::zero}); // Room for the first gauge's trace.
    return scene;
}

} // namespace oscilla

#include "core/model/scene/scene_defaults.h"

#include "core/model/scene/scene_layout.h"

#include <numeric>

namespace oscilla {

namespace {

constexpr std::size_t maxGauges = 8;

} // namespace

Scene defaultScene(Model& model) {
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

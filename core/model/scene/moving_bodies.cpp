#include "core/model/scene/moving_bodies.h"

#include "core/base/text.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>

namespace oscilla {

namespace {

constexpr std::size_t mostWaveArrows = 64;

std::vector<std::size_t> statesAt(const Model& model, const ScenePoint& point) {
    return statesIn(model.graph, std::array{point.x, point.y});
}

bool haveVelocities(const Model& model, const std::vector<std::size_t>& states) {
    return std::ranges::all_of(states, [&](std::size_t state) {
        return std::ranges::count(model.pairs, state, &StatePair::position) > 0;
    });
}

/// A rod is a body when it has a colour of its own and ends in nothing that is drawn, as a pole does.
bool isPole(const Scene& scene, const Shape& rod) {
    return rod.body && rod.drags.size() == 1 && (!rod.to || scene.shapes[*rod.to].kind == ShapeKind::Frame);
}

void addBodiesOf(std::size_t index, const Model& model, std::vector<MovingBody>& bodies) {
    using enum ShapeKind;
    const Shape& shape = model.scene->shapes[index];
    const auto add = [&](bool turns, std::vector<std::size_t> movers) {
        const bool hasInertia = haveVelocities(model, movers);
        if (!movers.empty())
            bodies.push_back({shape.name, index, 0, turns, std::move(movers), hasInertia});
    };
    switch (shape.kind) {
    case Block:
    case Cart:
    case Bob: return add(false, statesAt(model, shape.points[0]));
    case Disc:
        add(false, statesAt(model, shape.points[0]));
        return add(true, statesIn(model.graph, std::array{shape.amount}));
    case Rod: return add(true, isPole(*model.scene, shape) ? shape.drags : std::vector<std::size_t>());
    case Polygon:
        // One that is dragged by other states than those of its place is a part of another body: a wheel.
        if (const auto movers = statesAt(model, shape.points[0]); movers.empty())
            add(true, statesAt(model, shape.points[1]));
        else if (std::ranges::is_permutation(movers, shape.drags))
            add(false, movers);
        return;
    case Gauge:
    case Wave:
        for (std::size_t point = 0; point < shape.drags.size() && shape.drags.size() <= mostWaveArrows;
             ++point)
            if (const std::size_t state = shape.drags[point]; haveVelocities(model, {state}))
                bodies.push_back({model.states[state].name, index, point, false, {state}, true});
        return;
    default: return;
    }
}

} // namespace

std::vector<MovingBody> movingBodies(const Model& model) {
    std::vector<MovingBody> bodies;
    for (std::size_t index = 0; index < model.scene->shapes.size(); ++index)
        addBodiesOf(index, model, bodies);
    return bodies;
}

void checkArrows(ArrowChoice choice, const Model& model, const Place& place) {
    if (choice.isEmpty())
        return;
    const std::vector<std::string> names = namesOf(movingBodies(model));
    if (names.empty())
        throw InputError(place, "this model's scene has no body that can carry an arrow");
    if (const std::vector<std::string> strangers = choice.keepOnly(names); !strangers.empty())
        throw InputError(place, "the scene has no moving body " + inQuotes(strangers.front()),
                         suggestName(strangers.front(), names));
}

} // namespace oscilla

#include "ui/scene/contact_signs.h"

#include "core/base/lists.h"
#include "core/model/scene/scene_layout.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace oscilla::ui {
namespace {

std::vector<std::size_t> asPositions(const Model& model, std::vector<std::size_t> states) {
    for (std::size_t& state : states)
        if (const auto pair = std::ranges::find(model.pairs, state, &StatePair::velocity);
            pair != model.pairs.end())
            state = pair->position;
    return states;
}

/// For each of the states, the first body that it moves.
std::vector<std::size_t> bodiesMovedBy(const Scene& scene, const std::vector<std::size_t>& states) {
    using enum ShapeKind;
    std::set<std::size_t> bodies;
    for (const std::size_t state : states) {
        const auto body = std::ranges::find_if(scene.shapes, [&](const Shape& shape) {
            return std::ranges::count(std::array{Block, Cart, Bob, Disc, Polygon, Gauge}, shape.kind) > 0 &&
                   std::ranges::count(shape.drags, state) > 0;
        });
        if (body != scene.shapes.end())
            bodies.insert(static_cast<std::size_t>(body - scene.shapes.begin()));
    }
    return {bodies.begin(), bodies.end()};
}

QRectF bodyBounds(const PlacedScene& placed, std::size_t shape) {
    return placed.scene.shapes[shape].kind == ShapeKind::Polygon ? placed.pixels(shape, 1).boundingRect()
                                                                 : placed.outline(shape);
}

/// Short rays that fly off and fade as `age` goes from 0 to 1.
void paintBurst(StrokePainter& strokes, const QRectF& body, double age, double size) {
    constexpr int rayCount = 12;
    QList<QLineF> rays;
    for (int ray = 0; ray < rayCount; ++ray) {
        const double angle = 2 * std::numbers::pi * (ray + 0.5) / rayCount;
        const QPointF outward(std::cos(angle), std::sin(angle));
        const QPointF rim =
            body.center() + 0.66 * QPointF(body.width() * outward.x(), body.height() * outward.y());
        rays << QLineF(rim + outward * size * 0.5 * age, rim + outward * size * (0.3 + 0.35 * age));
    }
    QColor color = strokes.color(Ink::Role::Warning);
    color.setAlphaF(static_cast<float>(1 - age));
    strokes.lines(rays, strokes.pen(color, 2));
}

} // namespace

std::vector<std::size_t> positionsActedOn(const Model& model, const Reaction& reaction) {
    return asPositions(model, statesIn(model.graph, {&reaction.measure, 1}));
}

ContactSigns::ContactSigns(const Model& model) {
    for (const Reaction& reaction : model.reactions)
        ofReactions_.push_back(bodiesMovedBy(*model.scene, positionsActedOn(model, reaction)));
    for (const Event& event : model.events)
        ofEvents_.push_back(bodiesMovedBy(
            *model.scene, asPositions(model, listOf(event.sets, [](const auto& set) { return set.first; }))));
}

void ContactSigns::paint(StrokePainter& strokes, const PlacedScene& placed, const LaneFrame& lane,
                         const Setup& setup) const {
    const auto isSeen = [&](std::size_t shape) { return placed.canShow(shape) && placed.shows(shape); };
    const double lifetime = std::min(setup.until / 25, 40 * setup.dt);
    std::set<std::size_t> marked;
    const std::vector<Occurrence>& marks = lane.recording.marks();
    for (auto mark = marks.rbegin(); mark != marks.rend() && lane.time - mark->time < lifetime; ++mark)
        if (const bool isEvent = mark->kind == Occurrence::Kind::Event;
            mark->time <= lane.time && (isEvent || mark->kind == Occurrence::Kind::Impact))
            for (const std::size_t shape : (isEvent ? ofEvents_ : ofReactions_)[mark->source])
                if (marked.insert(shape).second && isSeen(shape))
                    paintBurst(strokes, bodyBounds(placed, shape), (lane.time - mark->time) / lifetime,
                               std::min(placed.view.block, 2.5 * strokes.em()));

    marked.clear();
    for (std::size_t row = 0; row < lane.modes.size(); ++row) {
        if (setup.model->reactions[row].kind != Reaction::Kind::Friction ||
            lane.modes[row] == ReactionMode::Off || ofReactions_[row].empty() ||
            !marked.insert(ofReactions_[row].back()).second || !isSeen(ofReactions_[row].back()))
            continue;
        const bool slips = lane.modes[row] == ReactionMode::Sliding;
        const QRectF body = bodyBounds(placed, ofReactions_[row].back());
        const TextLine& word = strokes.symbol(slips ? " slips " : " sticks ", strokes.em());
        const QColor color = strokes.color(slips ? Ink::Role::Warning : Ink::Role::Accent);
        if (placed.view.isRow)
            strokes.label(word, {body.right(), body.top() + 0.2 * body.height()}, {1, 0}, color);
        else
            strokes.label(word, {body.center().x(), body.top() - 2}, {0, -1}, color);
    }
}

} // namespace oscilla::ui

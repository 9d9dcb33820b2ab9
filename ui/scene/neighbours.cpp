#include "ui/scene/neighbours.h"

#include "core/model/scene/scene_layout.h"
#include "ui/scene/contact_signs.h"
#include "ui/scene/proportions.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

/// In block sides. A model that makes its own stops from stiff springs sinks in a little.
constexpr double toleratedOverlap = 0.12;
constexpr double widestGround = 1e6;
constexpr std::size_t pairChecksAFrame = 40'000;

bool isFixture(ShapeKind kind) {
    return kind == ShapeKind::Wall || kind == ShapeKind::Ground;
}

/// The line along which two bodies could meet with nothing to stop them. This is the one test of whether a
/// model lacks a contact: the stop of a drag and the scene's note both follow from it.
std::optional<Qt::Orientation> unguardedTrack(const Graph& graph, const Shape& a, const Shape& b) {
    using enum ShapeKind;
    const auto holds = [&](Expr ScenePoint::*coordinate) {
        return graph[a.points[0].*coordinate].dependence.fixed() &&
               graph[b.points[0].*coordinate].dependence.fixed();
    };
    const bool keepsX = holds(&ScenePoint::x);
    const bool keepsY = holds(&ScenePoint::y);
    if ((isFixture(a.kind) && isFixture(b.kind)) || (keepsX && keepsY))
        return std::nullopt;
    if (keepsX)
        return a.kind == Wall || b.kind == Wall ? std::nullopt : std::optional(Qt::Vertical);
    if (a.kind != Ground && b.kind != Ground && (keepsY || a.kind == Wall || b.kind == Wall))
        return Qt::Horizontal;
    return std::nullopt;
}

/// Whether a contact's gap holds all the states that move the two.
bool haveAContact(const Model& model, const Shape& a, const Shape& b) {
    const std::vector<std::size_t> movers =
        statesIn(model.graph, std::array{a.points[0].x, a.points[0].y, b.points[0].x, b.points[0].y});
    return std::ranges::any_of(model.reactions, [&](const Reaction& reaction) {
        const std::vector<std::size_t> held = positionsActedOn(model, reaction);
        return reaction.kind == Reaction::Kind::Contact &&
               std::ranges::all_of(movers,
                                   [&](std::size_t state) { return std::ranges::count(held, state) > 0; });
    });
}

} // namespace

Neighbours::Neighbours(const ModelPtr& model) {
    using enum ShapeKind;
    const Scene& scene = *model->scene;
    for (std::size_t i = 0; i < scene.shapes.size() && !scene.stretched; ++i)
        if (const ShapeKind kind = scene.shapes[i].kind;
            isFixture(kind) || kind == Block || kind == Cart || kind == Bob)
            bodies_.push_back({i, kind, standsOnGround(scene, scene.shapes[i])});
    if (bodies_.size() < 2 || model->rig) // A rig says itself which of its parts touch.
        return;

    // Two bodies belong in the order of the file's start, or of a network's rest. Those that overlap both
    // there and with all states at 0 are drawn so on purpose, as a slider inside its cart is.
    const Setup setup = defaultSetup(model);
    SceneEvaluator evaluator(model);
    evaluator.setParameters(setup.parameters);
    const LaneFrame start{.state = initialState(setup),
                          .inputs = std::vector<double>(setup.inputs.size() + model->reactions.size())};
    std::array references{boxesIn(evaluator.pose(start)),
                          boxesIn(evaluator.pose(start, std::vector<double>(start.state.size())))};
    if (model->network)
        std::swap(references[0], references[1]);
    for (std::size_t a = 0; a < bodies_.size(); ++a)
        for (std::size_t b = a + 1; b < bodies_.size(); ++b) {
            const auto track =
                unguardedTrack(model->graph, scene.shapes[bodies_[a].shape], scene.shapes[bodies_[b].shape]);
            if (!track ||
                haveAContact(*model, scene.shapes[bodies_[a].shape], scene.shapes[bodies_[b].shape]))
                continue;
            const Pair pair{a, b, *track};
            const auto clear = std::ranges::find_if(references, [&](const std::vector<QRectF>& boxes) {
                const Spacing spacing = spacingOf(pair, boxes);
                return spacing.clearance >= 0 || !spacing.isInLine;
            });
            if (clear != references.end())
                pairs_.push_back(spacingOf(pair, *clear).isInOrder ? pair : Pair{b, a, *track});
        }
}

/// In block sides, with y down.
std::vector<QRectF> Neighbours::boxesIn(const Pose& pose) const {
    std::vector<QRectF> boxes;
    for (const Body& body : bodies_) {
        const QPointF at = pose.point(body.shape) / std::max(pose.size(), 1e-150);
        const QRectF outline = body.kind == ShapeKind::Wall ? QRectF(0, -wallHeight, 0, 2 * wallHeight)
                               : body.kind == ShapeKind::Ground
                                   ? QRectF(-widestGround, groundDepth, 2 * widestGround, 0)
                                   : outlineOfMass(body.kind, pose.amount(body.shape), body.stands);
        boxes.push_back(outline.translated(at.x(), -at.y()));
    }
    return boxes;
}

Neighbours::Spacing Neighbours::spacingOf(const Pair& pair, const std::vector<QRectF>& boxes) {
    const auto laidAlong = [&](const QRectF& box) {
        return pair.track == Qt::Horizontal ? box : QRectF(box.y(), box.x(), box.height(), box.width());
    };
    const QRectF a = laidAlong(boxes[pair.first]);
    const QRectF b = laidAlong(boxes[pair.second]);
    return {.gap = b.left() - a.right(),
            .clearance = std::max(b.left() - a.right(), a.left() - b.right()),
            .isInOrder = a.center().x() < b.center().x(),
            .isInLine = std::min(a.bottom() - b.top(), b.bottom() - a.top()) > toleratedOverlap};
}

bool Neighbours::haveMet(SceneEvaluator& evaluator, const LaneFrame& lane, double seconds) const {
    if (pairs_.empty())
        return false;
    bool met = false;
    std::vector<Spacing> before(pairs_.size());
    const auto look = [&](const Pose& pose) {
        const std::vector<QRectF> boxes = boxesIn(pose);
        for (std::size_t i = 0; i < pairs_.size() && !met; ++i) {
            const Spacing now = spacingOf(pairs_[i], boxes);
            const bool hasPassed = before[i].isInLine && before[i].isInOrder != now.isInOrder;
            met = now.isInLine && (now.clearance < -toleratedOverlap || hasPassed);
            before[i] = now;
        }
    };
    evaluator.visitPast(lane, seconds, look,
                        std::clamp<std::size_t>(pairChecksAFrame / pairs_.size(), 1, 400));
    look(evaluator.pose(lane));
    return met;
}

bool Neighbours::blocks(const Pose& from, const Pose& to) const {
    const std::vector<QRectF> boxesBefore = boxesIn(from);
    const std::vector<QRectF> boxesAfter = boxesIn(to);
    return std::ranges::any_of(pairs_, [&](const Pair& pair) {
        const Spacing before = spacingOf(pair, boxesBefore);
        const Spacing after = spacingOf(pair, boxesAfter);
        return before.isInOrder && after.isInLine && after.gap < std::min(before.gap, 0.0);
    });
}

} // namespace oscilla::ui

#include "ui/scene/scene_renderer.h"

#include "core/simulation/live/runaway.h"
#include "ui/scene/lane_key.h"
#include "ui/scene/shape_painters.h"

#include <algorithm>
#include <numeric>

namespace oscilla::ui {

namespace {

void paintShape(const Subject& subject) {
    using enum ShapeKind;
    switch (subject.shape().kind) {
    case Grid: return paintGrid(subject);
    case Ground: return paintGround(subject);
    case Wall: return paintWall(subject);
    case Line:
    case Curve: return paintLine(subject);
    case Mark: return paintMark(subject);
    case Trail: return paintTrail(subject);
    case WorldLine: return paintWorldLine(subject);
    case Angle: return paintAngle(subject);
    case Spring: return paintSpring(subject);
    case Dashpot: return paintDashpot(subject);
    case Block:
    case Cart: return paintBlock(subject);
    case Disc: return paintDisc(subject);
    case Rod: return paintRod(subject);
    case Link: return paintLink(subject);
    case Polygon: return paintPolygon(subject);
    case Pivot: return paintPivot(subject);
    case Bob: return paintBob(subject);
    case Gauge: return paintGauge(subject);
    case Wave: return paintWave(subject);
    case Force: return paintForce(subject);
    case Torque: return paintTorque(subject);
    case Label: return paintLabel(subject);
    case Frame: return;
    }
}

/// Ghosts are bodies and their traces. A block that is out of sight waits at the edge; other bodies go.
/// The traces of a lane that has run away would only streak across the picture.
bool showsAsGhost(const PlacedScene& placed, std::size_t index, bool ranAway) {
    using enum ShapeKind;
    switch (placed.scene.shapes[index].kind) {
    case Trail:
    case WorldLine:
    case Gauge:
    case Wave: return !ranAway;
    case Block:
    case Cart:
    case Disc:
    case Rod: return true;
    case Polygon:
    case Bob: return placed.view.area.contains(placed.exactPixel(index));
    default: return false;
    }
}

} // namespace

Ink Subject::ink() const {
    if (ghost)
        return Ink::lane(laneIndex);
    return shape().body && !lane.failure ? Ink::body(*shape().body) : Ink{Ink::Role::Muted};
}

SceneRenderer::SceneRenderer(ModelPtr model)
    : evaluator_(std::move(model)), order_(evaluator_.scene().shapes.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {},
                             [&](std::size_t shape) { return evaluator_.scene().shapes[shape].kind; });
}

SceneEvaluator& SceneRenderer::evaluatorFor(const Frame& frame) {
    evaluator_.setParameters(frame.setup.parameters);
    return evaluator_;
}

Viewport SceneRenderer::fit(const Frame& frame, const Extent& extent, const QRectF& area,
                            const Theme& theme) {
    const double keyHeight = LaneKey(frame, area, theme, labels_).height();
    return viewportFor(evaluator_.model(), evaluatorFor(frame).pose(solidLane(frame)), extent,
                       area.adjusted(0, keyHeight, 0, 0), emOf(theme.font));
}

void SceneRenderer::paint(QPainter& painter, const QRectF& area, const Frame& frame, const Viewport& view,
                          const Theme& theme, std::optional<std::size_t> highlighted) {
    if (area.width() < 24 || area.height() < 24)
        return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    StrokePainter strokes(painter, theme, labels_, view.area, view.block);
    std::vector<Pose> poses;
    std::vector<bool> ranAway;
    for (const LaneFrame& lane : frame.lanes) {
        poses.push_back(evaluatorFor(frame).pose(lane));
        ranAway.push_back(hasRunAway(lane, frame));
    }

    const std::size_t solid = solidLaneOf(frame);
    const auto paintLane = [&](std::size_t index, std::size_t lane) {
        const PlacedScene placed{evaluator_.scene(), view, poses[lane]};
        const bool ghost = lane != solid;
        if (placed.canShow(index) && (!ghost || showsAsGhost(placed, index, ranAway[lane])))
            paintShape({strokes, placed, evaluator_, frame.lanes[lane], index, lane, ghost,
                        !ghost && highlighted == index});
    };
    for (const std::size_t index : order_) {
        // Ghosts go behind, but the ghost of a disc is a spoke, which the disc itself would cover.
        const bool ghostsInFront = evaluator_.scene().shapes[index].kind == ShapeKind::Disc;
        if (ghostsInFront)
            paintLane(index, solid);
        for (std::size_t lane = 0; lane < poses.size(); ++lane)
            if (lane != solid)
                paintLane(index, lane);
        if (!ghostsInFront)
            paintLane(index, solid);
    }
    LaneKey(frame, area, theme, labels_).paint(strokes);
    painter.restore();
}

} // namespace oscilla::ui

#include "ui/scene/scene_renderer.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/simulation/live/runaway.h"
#include "ui/scene/lane_key.h"
#include "ui/scene/shape_painters.h"
#include "ui/scene/start_shapes.h"

#include <algorithm>
#include <numeric>

namespace oscilla::ui {

namespace {

constexpr double roomForArrows = 0.7; // In block sides, all round a scene whose bodies have no track.

void paintShape(const Subject& subject) {
    using enum ShapeKind;
    switch (subject.shape().kind) {
    case Grid: return paintGrid(subject);
    case Ground: return paintGround(subject);
    case Wall: return paintWall(subject);
    case Surface: return paintSurface(subject);
    case Line:
    case Curve: return paintLine(subject);
    case Mark: return paintMark(subject);
    case Trail: return paintTrail(subject);
    case WorldLine: return paintWorldLine(subject);
    case Angle: return paintAngle(subject);
    case Coil: return paintCoil(subject);
    case Rope: return paintRope(subject);
    case Spring: return paintSpring(subject);
    case Dashpot: return paintDashpot(subject);
    case Stop:
    case Plunger: return paintStop(subject);
    case Rubbing: return paintRubbing(subject);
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
    return shape().body && !lane.hasFailed() ? Ink::body(*shape().body) : Ink{Ink::Role::Muted};
}

/// All that one painting needs.
struct SceneRenderer::Sheet {
    QPainter& painter;
    const Frame& frame;
    const SceneLayout& layout;
    const Theme& theme;
    std::optional<Highlight> highlight;

    bool highlights(std::size_t shape, std::size_t lane) const {
        return highlight && highlight->shape == shape && highlight->lane == lane;
    }
};

SceneRenderer::SceneRenderer(const ModelPtr& model)
    : evaluator_(model), neighbours_(model), signs_(*model), isOneTrack_(isOneTrack(*model)),
      order_(model->scene->shapes.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](std::size_t shape) { return model->scene->shapes[shape].kind; });
}

SceneEvaluator& SceneRenderer::evaluatorFor(const Frame& frame) {
    evaluator_.setParameters(frame.setup.parameters);
    return evaluator_;
}

bool SceneRenderer::wantsRows(const Frame& frame) const {
    return isOneTrack_ && frame.lanes.size() >= LaneRows::fewestLanes;
}

std::vector<std::size_t> SceneRenderer::fittedLanes(const Frame& frame) const {
    std::vector<std::size_t> lanes;
    const bool stretched = evaluator_.scene().stretched;
    for (std::size_t index = 0; index < frame.lanes.size() && (stretched || wantsRows(frame)); ++index) {
        // A row whose energy is far off would make all the others zoom out on its way to running away.
        const LaneFrame& lane = frame.lanes[index];
        if (!lane.hasFailed() && !hasRunAway(lane, frame) && (stretched || lane.ledger.error < 0.5))
            lanes.push_back(index);
    }
    return lanes.empty() ? std::vector{solidLaneOf(frame)} : lanes;
}

MotionArrows* SceneRenderer::arrowsFor(const Frame& frame) {
    if (options.arrows.isEmpty())
        return nullptr;
    if (!arrows_ || !arrows_->follow(frame.setup, options.arrows))
        arrows_.emplace(frame.setup, options.arrows);
    return &*arrows_;
}

std::vector<double> SceneRenderer::arrowScalesFor(const Frame& frame, double seconds) {
    MotionArrows* arrows = arrowsFor(frame);
    return arrows ? arrows->scalesFor(frame, fittedLanes(frame), seconds) : std::vector<double>();
}

SceneLayout SceneRenderer::fit(const Frame& frame, Extent extent, std::vector<double> arrowScales,
                               const QRectF& area, const Theme& theme) {
    const double em = emOf(theme.font);
    const Pose pose = evaluatorFor(frame).pose(solidLane(frame));
    const MotionArrows* arrows = arrowsFor(frame);
    settlePeaks(extent, frame);
    const auto isGround = [](const Shape& shape) { return shape.kind == ShapeKind::Ground; };
    if (arrows && !isOneTrack_ && !evaluator_.scene().stretched &&
        std::ranges::none_of(evaluator_.scene().shapes, isGround))
        for (Interval* side : {&extent.x, &extent.y})
            side->include(
                {side->low - roomForArrows * pose.size(), side->high + roomForArrows * pose.size()});

    SceneLayout layout{.area = area, .arrowScales = std::move(arrowScales)};
    const auto placeAbove = [&](double foot) {
        const QRectF room = area.adjusted(0, 0, 0, -foot);
        layout.rows =
            wantsRows(frame) ? LaneRows::fit(frame, pose, extent, room, theme, labels_) : std::nullopt;
        const double head = LaneKey(frame, options.hasLegend, area, theme, labels_).height();
        layout.view = layout.rows
                          ? layout.rows->whole()
                          : viewportFor(evaluator_.model(), pose, extent, room.adjusted(0, head, 0, 0), em);
        layout.footnotes =
            arrows ? arrows->key(layout.view, layout.arrowScales, theme) : std::vector<Footnote>();
        if (layout.rows)
            layout.footnotes.push_back(
                {labels_.line("Bars: the swing of the last " + roundedText(recentSeconds(frame.setup)) + " s",
                              theme.font, em)});
    };
    // The key's arrows are as long as the view makes them, and the view has the room that the key leaves.
    placeAbove(0);
    if (!layout.footnotes.empty())
        placeAbove(Footnotes(layout.footnotes, area, em).height());
    return layout;
}

void SceneRenderer::paint(QPainter& painter, const Frame& frame, const SceneLayout& layout,
                          const Theme& theme, std::optional<Highlight> highlight) {
    if (layout.view.area.width() < 24 || layout.view.area.height() < 24)
        return;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    evaluatorFor(frame);
    const Sheet sheet{painter, frame, layout, theme, highlight};
    const bool bodiesHaveMet = layout.rows ? paintInRows(sheet) : paintOverlaid(sheet);

    Viewport page = layout.view;
    page.area = layout.area;
    StrokePainter strokes(painter, theme, labels_, page);
    if (layout.rows)
        layout.rows->paintNames(strokes);
    else
        LaneKey(frame, options.hasLegend, layout.area, theme, labels_).paint(strokes);
    // This note is given no room of its own, or the picture would jump as it comes and goes.
    std::vector<Footnote> notes = layout.footnotes;
    if (bodiesHaveMet)
        notes.push_back({labels_.line(frame.setup.model->reactions.empty()
                                          ? "Bodies pass through each other: the model has no contacts"
                                          : "Bodies pass through each other: they have no contact",
                                      theme.font, emOf(theme.font)),
                         Ink::Role::Warning});
    if (const std::int64_t impacts = solidLane(frame).impacts; impacts > 0)
        notes.push_back({TextLine(RichText(std::to_string(impacts) + (impacts == 1 ? " impact" : " impacts")),
                                  theme.font),
                         Ink::Role::Text});
    if (frame.starts)
        notes.push_back({labels_.line(startsNote(frame), theme.font, emOf(theme.font))});
    Footnotes(std::move(notes), layout.area, emOf(theme.font)).paint(strokes);
    painter.restore();
}

bool SceneRenderer::paintOverlaid(const Sheet& sheet) {
    const Frame& frame = sheet.frame;
    const Viewport& view = sheet.layout.view;
    StrokePainter strokes(sheet.painter, sheet.theme, labels_, view);
    const auto poses = listOf(frame.lanes, [&](const LaneFrame& lane) { return evaluator_.pose(lane); });
    const auto ranAway = listOf(frame.lanes, [&](const LaneFrame& lane) { return hasRunAway(lane, frame); });

    const std::size_t solid = solidLaneOf(frame);
    const auto paintLane = [&](std::size_t index, std::size_t lane) {
        const PlacedScene placed{evaluator_.scene(), view, poses[lane]};
        const bool ghost = lane != solid;
        if (placed.canShow(index) && (!ghost || showsAsGhost(placed, index, ranAway[lane])))
            paintShape({strokes, placed, evaluator_, frame.setup, frame.lanes[lane], index, lane, ghost,
                        sheet.highlights(index, lane)});
    };
    const auto isBody = [&](std::size_t shape) {
        return evaluator_.scene().shapes[shape].kind >= ShapeKind::Spring;
    };
    const auto firstBody = std::ranges::find_if(order_, isBody);
    for (const std::size_t index : order_) {
        if (firstBody != order_.end() && index == *firstBody)
            for (std::size_t lane = 0; lane < poses.size(); ++lane)
                paintStarts(strokes, evaluator_, view, frame, lane);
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
    const LaneFrame& lane = frame.lanes[solid];
    if (!lane.estimate.empty()) { // In front, or it would hide just as it closes in.
        const Pose pose = evaluator_.pose(lane, lane.estimate);
        const PlacedScene placed{evaluator_.scene(), view, pose};
        for (const std::size_t index : order_)
            if (placed.canShow(index) && showsAsGhost(placed, index, true))
                paintShape(
                    {strokes, placed, evaluator_, frame.setup, lane, index, frame.lanes.size(), true, false});
    }
    signs_.paint(strokes, {evaluator_.scene(), view, poses[solid]}, lane, frame.setup);
    if (MotionArrows* arrows = arrowsFor(frame))
        arrows->paint(strokes, {evaluator_.scene(), view, poses[solid]}, lane, sheet.layout.arrowScales);
    return haveMet(frame, solid);
}

bool SceneRenderer::haveMet(const Frame& frame, std::size_t lane) {
    const double seconds = recentSeconds(frame.setup);
    Meeting& last = meetings_[lane];
    const double since = frame.time - last.lookedAt;
    if (last.run == frame.run && since > 0 && since < seconds / 20)
        return last.haveMet || neighbours_.haveMet(evaluator_, frame.lanes[lane], since);
    last = {frame.run, frame.time, neighbours_.haveMet(evaluator_, frame.lanes[lane], seconds)};
    return last.haveMet;
}

bool SceneRenderer::paintInRows(const Sheet& sheet) {
    const Frame& frame = sheet.frame;
    const LaneRows& rows = *sheet.layout.rows;
    const auto paintShapes = [&](StrokePainter& strokes, const PlacedScene& placed, std::size_t lane,
                                 auto wanted) {
        for (const std::size_t index : order_)
            if (wanted(placed.scene.shapes[index].kind) && placed.canShow(index))
                paintShape({strokes, placed, evaluator_, frame.setup, frame.lanes[lane], index, lane, false,
                            sheet.highlights(index, lane)});
    };
    StrokePainter common(sheet.painter, sheet.theme, labels_, rows.whole());
    paintShapes(common, {evaluator_.scene(), rows.whole(), evaluator_.pose(solidLane(frame))},
                solidLaneOf(frame),
                [](ShapeKind kind) { return kind == ShapeKind::Wall || kind == ShapeKind::Mark; });

    bool bodiesHaveMet = false;
    const double seconds = recentSeconds(frame.setup);
    MotionArrows* arrows = arrowsFor(frame);
    for (std::size_t index = 0; index < frame.lanes.size(); ++index) {
        const LaneFrame& lane = frame.lanes[index];
        const Viewport& row = rows.row(index);
        StrokePainter strokes(sheet.painter, sheet.theme, labels_, row);
        const Swings swings(evaluator_, lane, seconds);
        const bool isOutOfSight = swings.dwarf(row);
        if (!isOutOfSight) {
            const Pose pose = evaluator_.pose(lane);
            const PlacedScene placed{evaluator_.scene(), row, pose};
            swings.paint(strokes, placed);
            paintStarts(strokes, evaluator_, row, frame, index);
            paintShapes(strokes, placed, index, belongsInARow);
            signs_.paint(strokes, placed, lane, frame.setup);
            // The arrows are the full model's, which the linearised ghost does not follow.
            if (arrows && lane.role != LaneRole::Linearisation)
                arrows->paint(strokes, placed, lane, sheet.layout.arrowScales);
            bodiesHaveMet = bodiesHaveMet || haveMet(frame, index);
        }
        paintFate(strokes, row, lane, index, isOutOfSight);
    }
    return bodiesHaveMet;
}

} // namespace oscilla::ui

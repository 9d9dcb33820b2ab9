#include "ui/scene/lane_rows.h"

#include "core/base/number_text.h"
#include "ui/scene/proportions.h"

#include <algorithm>
#include <cmath>

namespace oscilla::ui {

namespace {

// In block sides.
constexpr double roomForBars = 0.42;
constexpr double roomForForces = 0.3;
constexpr double roomAboveBlocks = 0.12;

constexpr double thinnestRow = 1.3;  // In ems.
constexpr double widestNames = 0.26; // Of the scene's width.
constexpr std::size_t rowsForASwing = 400;

bool isBlockOrCart(const Shape& shape) {
    return shape.kind == ShapeKind::Block || shape.kind == ShapeKind::Cart;
}

/// How far the blocks reach above and below the track, in block sides with y down.
Interval heightOfBlocks(const Scene& scene, const Pose& pose) {
    Interval height;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i)
        if (const Shape& shape = scene.shapes[i]; isBlockOrCart(shape)) {
            const QRectF outline = outlineOfMass(shape.kind, pose.amount(i), standsOnGround(scene, shape));
            height.include({outline.top(), outline.bottom()});
        }
    return height;
}

} // namespace

bool belongsInARow(ShapeKind kind) {
    using enum ShapeKind;
    return (kind >= Spring && kind <= Cart) || kind == Force;
}

bool isOneTrack(const Model& model) {
    using enum ShapeKind;
    const Scene& scene = *model.scene;
    const auto block = std::ranges::find_if(scene.shapes, isBlockOrCart);
    if (block == scene.shapes.end() || scene.follow || !model.graph[block->points[0].y].dependence.fixed())
        return false;
    return std::ranges::all_of(scene.shapes, [&](const Shape& shape) {
        if (shape.kind == Ground || shape.kind == WorldLine || shape.kind == Trail || shape.kind == Frame)
            return true;
        const bool isLevel = std::ranges::all_of(
            shape.points, [&](const ScenePoint& point) { return point.y == block->points[0].y; });
        if (shape.kind == Wall || shape.kind == Mark)
            return isLevel && !model.graph[shape.points[0].x].dependence.states;
        return isLevel && belongsInARow(shape.kind) && shape.offset <= overpassOffset;
    });
}

std::optional<LaneRows> LaneRows::fit(const Frame& frame, const Pose& pose, const Extent& extent,
                                      const QRectF& area, const Theme& theme, LabelCache& labels) {
    const double em = emOf(theme.font);
    const QRectF room = area.adjusted(0, 0.3 * em, 0, -0.1 * em);
    const double pitch = room.height() / static_cast<double>(frame.lanes.size());

    // The names are as large as the rows and their column allow.
    const auto nameOf = [&](const LaneFrame& lane, double size) {
        return labels.line(lane.label + " ", theme.font, size); // Words, not a symbol.
    };
    double widthInEms = 1;
    for (const LaneFrame& lane : frame.lanes)
        widthInEms = std::max(widthInEms, nameOf(lane, em).width() / em);
    const double nameEm = std::floor(
        std::min(std::clamp(0.38 * pitch, em, 1.7 * em), widestNames * area.width() / (widthInEms + 1)));
    if (pitch < thinnestRow * em || nameEm < 0.6 * em)
        return std::nullopt;

    LaneRows rows;
    rows.left_ = area.left() + 0.8 * em;
    const QRectF track = room.adjusted(0.8 * em + widthInEms * nameEm, 0, 0, 0);
    const Scene& scene = *frame.setup.model->scene;
    // Only the width sets the scale: blocks keep their true width, and are as tall as a row lets them be.
    rows.whole_ =
        viewportFor(*frame.setup.model, pose, extent, track.adjusted(0, 0, 0, 100 * track.width()), em);
    Interval height = heightOfBlocks(scene, pose);
    height.low -= std::ranges::count(scene.shapes, ShapeKind::Force, &Shape::kind) ? roomForForces : 0;
    height = {height.low - roomAboveBlocks, height.high + roomForBars};
    Viewport& whole = rows.whole_;
    whole.area = track;
    whole.isRow = true;
    whole.block = std::min(whole.blockWidth, pitch / height.span());
    const auto block = std::ranges::find_if(scene.shapes, isBlockOrCart) - scene.shapes.begin();
    whole.centre.ry() =
        pose.point(static_cast<std::size_t>(block)).y() - height.middle() * whole.block / whole.yScale;
    for (const LaneFrame& lane : frame.lanes) {
        const double top = track.top() + pitch * static_cast<double>(rows.rows_.size());
        rows.rows_.emplace_back(whole).area = {track.left(), top, track.width(), pitch};
        // As in the charts.
        const Ink ink =
            lane.role == LaneRole::TrueSolution ? Ink{Ink::Role::Muted} : Ink::lane(rows.names_.size());
        rows.names_.emplace_back(nameOf(lane, nameEm), ink);
    }
    return rows;
}

std::size_t LaneRows::laneAt(QPointF pixel) const {
    const auto below =
        std::ranges::find_if(rows_, [&](const Viewport& row) { return pixel.y() < row.area.bottom(); });
    return std::min(static_cast<std::size_t>(below - rows_.begin()), rows_.size() - 1);
}

void LaneRows::paintNames(StrokePainter& strokes) const {
    for (std::size_t lane = 0; lane < rows_.size(); ++lane) {
        const QRectF& row = rows_[lane].area;
        if (lane > 0)
            strokes.line({left_, row.top(), row.right() - 0.8 * strokes.em(), row.top()},
                         strokes.pen(strokes.color(Ink::Role::Grid), 1));
        const auto& [name, ink] = names_[lane];
        strokes.painter.setPen(strokes.theme.color(ink));
        name.draw(strokes.painter, {left_, row.center().y()}, Qt::AlignLeft | Qt::AlignVCenter);
    }
}

Swings::Swings(SceneEvaluator& evaluator, const LaneFrame& lane, double seconds) {
    const std::vector<Shape>& shapes = evaluator.scene().shapes;
    for (std::size_t i = 0; i < shapes.size(); ++i)
        if (isBlockOrCart(shapes[i]))
            ranges_.emplace_back(i, Interval());
    const auto look = [&](const Pose& pose) {
        for (auto& [shape, range] : ranges_)
            range.include(std::clamp(pose.point(shape).x(), -1e100, 1e100));
    };
    evaluator.visitPast(lane, seconds, look, rowsForASwing);
    look(evaluator.pose(lane));
}

bool Swings::dwarf(const Viewport& row) const {
    const double bound = 1.5 * row.area.width() / row.xScale;
    return std::ranges::any_of(ranges_, [&](const auto& entry) {
        return entry.second.low < row.centre.x() - bound || entry.second.high > row.centre.x() + bound;
    });
}

void Swings::paint(StrokePainter& strokes, const PlacedScene& placed) const {
    const Viewport& row = placed.view;
    const double top =
        placed.pixel(ranges_[0].first).y() + heightOfBlocks(placed.scene, placed.pose).high * row.block;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
        const auto& [shape, range] = ranges_[i];
        // Neighbours take turns on two levels, since their swings may overlap.
        const double y = top + (i % 2 == 0 ? 0.13 : 0.29) * row.block;
        const double left = row.pixelOf({range.low, 0}).x();
        const double right = row.pixelOf({range.high, 0}).x();
        QPen pen(strokes.theme.tint(Ink::body(placed.scene.shapes[shape].body.value_or(0)), 0.75));
        pen.setWidthF(std::max(0.12 * row.block, 1.5));
        strokes.line({left, y, right + 0.1, y}, pen);
    }
}

void paintFate(StrokePainter& strokes, const Viewport& row, const LaneFrame& lane, std::size_t laneIndex,
               bool isOutOfSight) {
    if (!lane.failure && !isOutOfSight)
        return;
    const std::string stop = "topped at t = " + roundedText(lane.time);
    const std::string words = !isOutOfSight  ? "S" + stop
                              : lane.failure ? "Ran away, and s" + stop
                                             : "Ran away, far out of the picture";
    const double em = emOf(strokes.theme.font);
    const TextLine& text = strokes.symbol(words, std::clamp(0.34 * row.area.height(), 0.9 * em, 1.5 * em));
    const QColor color = strokes.theme.color(Ink::lane(laneIndex));
    const QPointF middle = row.area.center();
    const QRectF box = text.boundsAt(middle).adjusted(-0.5 * em, 0, 0.5 * em, 0);
    if (box.width() > row.area.width())
        return;
    strokes.painter.fillRect(box, strokes.color(Ink::Role::Paper));
    strokes.label(text, middle, {}, lane.hasFailed() ? strokes.color(Ink::Role::Danger) : color);
    if (isOutOfSight) {
        strokes.arrow({box.left(), middle.y(), row.area.left() + 2, middle.y()}, color, 2.4);
        strokes.arrow({box.right(), middle.y(), row.area.right() - 2, middle.y()}, color, 2.4);
    }
}

} // namespace oscilla::ui

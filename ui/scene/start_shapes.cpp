#include "ui/scene/start_shapes.h"

#include "ui/charts/stroke.h"
#include "ui/scene/placed_scene.h"

#include <numbers>

namespace oscilla::ui {
namespace {

/// Beyond so many starts, bobs shrink to dots and lines to hairs.
constexpr std::size_t mostOutlinedStarts = 30;
constexpr std::size_t mostStartsWithRods = 260;
constexpr std::size_t mostPointsOfStarts = 12'000;

bool showsForAStart(const Shape& shape) {
    using enum ShapeKind;
    return (shape.kind >= Block && shape.kind <= Rod) || (shape.kind >= Bob && shape.kind <= Wave);
}

/// Of a scene with many parts only each so many starts is drawn.
std::size_t startStride(const Frame& frame) {
    std::size_t points = 0;
    for (const Shape& shape : frame.setup.model->scene->shapes)
        points += showsForAStart(shape) ? shape.points.size() : 0;
    return 1 + points * frame.starts->list->size() * frame.starts->states.size() / mostPointsOfStarts;
}

/// The strokes of the starts of one colour.
struct StartOutlines {
    explicit StartOutlines(const QRectF& area) : lines(area, 0) {}

    template <class Points>
    void addLine(const Points& points) {
        for (const QPointF& point : points)
            lines.add(point);
        lines.breakLine();
    }

    void addRound(const QRectF& box, bool isDot) {
        if (isDot)
            return dots.moveTo(box.center());
        constexpr int sides = 24;
        QPolygonF ring;
        for (int side = 0; side <= sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            ring << box.center() + box.width() / 2 * QPointF(std::cos(angle), std::sin(angle));
        }
        addLine(ring);
    }

    void add(const PlacedScene& placed, std::size_t shape, bool isCrowd) {
        using enum ShapeKind;
        const ShapeKind kind = placed.scene.shapes[shape].kind;
        if (kind == Rod || kind == Disc) {
            addLine(std::array{placed.exactPixel(shape, 0), placed.exactPixel(shape, 1)});
        } else if (kind == Wave) {
            addLine(placed.pixels(shape));
        } else if (!placed.shows(shape)) {
            return;
        } else if (kind == Polygon) {
            const QPolygonF corners = placed.pixels(shape, 1);
            addLine(corners + corners.mid(0, 1));
        } else if (kind == Bob || kind == Gauge) {
            addRound(placed.outline(shape), isCrowd);
        } else {
            addLine(QPolygonF(placed.outline(shape)));
        }
    }

    PolylineBuilder lines;
    Polylines dots;
};

} // namespace

std::vector<Ink> startInks(const StartsFrame& starts, std::size_t lane) {
    std::vector<Ink> inks(starts.list->size(), Ink::lane(lane));
    if (starts.states.size() > 1)
        return inks;
    for (const StartList::Members& group : starts.list->groups())
        for (std::size_t k = 0; k < group.starts.size(); ++k) {
            // Single starts are a golden section apart. Of a few, the last is not as blue as the setup's own.
            const auto start = static_cast<double>(group.starts[k]);
            const auto count = static_cast<double>(group.starts.size());
            inks[group.starts[k]] = Ink::ramp(count == 1 ? std::fmod(0.382 * start, 1)
                                                         : (count - 1 - static_cast<double>(k)) / count);
        }
    return inks;
}

void paintStarts(StrokePainter& strokes, SceneEvaluator& evaluator, const Viewport& view, const Frame& frame,
                 std::size_t lane) {
    if (!frame.starts || lane >= frame.starts->states.size())
        return;
    const StartsFrame& starts = *frame.starts;
    const std::vector<Ink> inks = startInks(starts, lane);
    const bool isCrowd = inks.size() * starts.states.size() > mostOutlinedStarts;
    const std::vector<Shape>& shapes = evaluator.scene().shapes;
    // The rods of a crowd would be one blot, and take long to draw. Its bobs say where each start is.
    const bool hasBobs = std::ranges::count(shapes, ShapeKind::Bob, &Shape::kind) > 0;
    const std::size_t rodStride = hasBobs ? 1 + inks.size() * starts.states.size() / mostStartsWithRods : 1;
    std::map<int, StartOutlines> byInk;
    for (std::size_t start = 1, stride = startStride(frame); start < inks.size(); start += stride) {
        if (std::isnan(starts.state(lane, start)[0]))
            continue;
        const Pose pose = evaluator.pose(frame.lanes[lane], starts.state(lane, start));
        const PlacedScene placed{evaluator.scene(), view, pose};
        StartOutlines& outlines = byInk.try_emplace(inks[start].index, view.area).first->second;
        for (std::size_t shape = 0; shape < shapes.size(); ++shape)
            if (showsForAStart(shapes[shape]) &&
                (shapes[shape].kind != ShapeKind::Rod || start / stride % rodStride == 0) &&
                placed.canShow(shape))
                outlines.add(placed, shape, isCrowd);
    }
    const Theme& theme = strokes.theme;
    for (auto& [index, outlines] : byInk)
        drawLines(strokes.painter, outlines.lines.take(),
                  {theme.tint({inks.back().role, index}, isCrowd ? 0.4 : 0.9),
                   isCrowd ? 0.8 * theme.lineScale : strokes.lineWidth(1.8)});
    for (const auto& [index, outlines] : byInk)
        drawLines(strokes.painter, outlines.dots,
                  {theme.color({inks.back().role, index}), 3.5 * theme.lineScale});
}

std::string startsNote(const Frame& frame) {
    const std::size_t stride = startStride(frame);
    const std::size_t failures = frame.starts->failureCount();
    const std::size_t count = frame.starts->list->size();
    return std::to_string(count) + (count == 1 ? " start" : " starts") +
           (stride > 1 ? ", one in " + std::to_string(stride) + " drawn" : "") +
           (failures > 0 ? ", " + std::to_string(failures) + " failed" : "");
}

} // namespace oscilla::ui

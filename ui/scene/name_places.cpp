#include "ui/scene/name_places.h"

#include "ui/scene/proportions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace oscilla::ui {

namespace {

constexpr std::size_t mostAvoidedShapes = 120;

bool seeksClearPlaces(const Subject& subject) {
    const Model& model = subject.evaluator.model();
    return model.rig && !model.derivation && subject.placed.scene.shapes.size() <= mostAvoidedShapes;
}

QSizeF sizeOfName(const Subject& subject, std::size_t shape) {
    const TextLine& text =
        subject.strokes.symbol(subject.placed.scene.shapes[shape].label, subject.strokes.em());
    return {text.width(), text.height()};
}

QRectF nameBox(QPointF centre, QSizeF size) {
    return {centre - QPointF(size.width(), size.height()) / 2, size};
}

/// The centre of a box that keeps `gap` from the line through `anchor` whose unit normal is `side`.
QPointF besideLine(QPointF anchor, QPointF side, QSizeF size, double gap) {
    return anchor +
           side * (gap + (std::abs(side.x()) * size.width() + std::abs(side.y()) * size.height()) / 2);
}

bool crossesBox(const QLineF& line, const QRectF& box) {
    const auto meets = [&](QPointF a, QPointF b) {
        return line.intersects({a, b}) == QLineF::BoundedIntersection;
    };
    return box.contains(line.p1()) || box.contains(line.p2()) || meets(box.topLeft(), box.bottomRight()) ||
           meets(box.topRight(), box.bottomLeft());
}

/// What is drawn already, for a name to keep off.
struct NameObstacles {
    explicit NameObstacles(const PlacedScene& placed) {
        using enum ShapeKind;
        const double block = placed.view.block;
        for (std::size_t shape = 0; shape < placed.scene.shapes.size(); ++shape) {
            if (!placed.canShow(shape))
                continue;
            const QPointF at = placed.exactPixel(shape);
            switch (placed.scene.shapes[shape].kind) {
            case Rod:
            case Rope:
            case Spring:
            case Dashpot: lines.emplace_back(at, placed.exactPixel(shape, 1)); break;
            case Bob: boxes.push_back(placed.outline(shape)); break;
            case Pivot: {
                const double side = placed.pose.amount(shape);
                boxes.push_back(nameBox(at - QPointF(0, 0.3 * side * block),
                                        (side == 0 ? QSizeF(0.25, 0.25) : QSizeF(1.1, 0.6)) * block));
                break;
            }
            case Angle: addAngle({placed, shape}); break;
            default: break;
            }
        }
    }

    void addAngle(const AngleMark& mark) {
        constexpr int chords = 6;
        lines.push_back(mark.zeroLine());
        for (int i = 0; i < chords; ++i)
            lines.emplace_back(mark.at(mark.start + mark.sweep * i / chords, mark.radius),
                               mark.at(mark.start + mark.sweep * (i + 1) / chords, mark.radius));
    }

    /// The first of the places where the name meets the least.
    QPointF clearest(const std::vector<QPointF>& places, QSizeF size) const {
        return std::ranges::min(places, {}, [&](QPointF centre) {
            const QRectF box = nameBox(centre, size).adjusted(-2, 0, 2, 0);
            return std::ranges::count_if(lines, [&](const QLineF& line) { return crossesBox(line, box); }) +
                   std::ranges::count_if(boxes, [&](const QRectF& other) { return other.intersects(box); });
        });
    }

    std::vector<QLineF> lines;
    std::vector<QRectF> boxes;
};

QPointF placeOfAngleName(const Subject& subject, std::size_t shape) {
    const AngleMark mark(subject.placed, shape);
    const QSizeF size = sizeOfName(subject, shape);
    const double em = subject.strokes.em();
    const auto outside = [&](double turn, double distance) {
        const QPointF outward = mark.at(mark.start + turn, 1) - mark.vertex;
        return mark.at(mark.start + turn, distance) +
               QPointF(outward.x() * (size.width() / 2 + 0.3 * em), outward.y() * (size.height() / 2 + 1));
    };
    // The name stands in the middle of a wide angle, and slides out to the far side of a narrow one.
    const double halfName = 0.85 * em / mark.radius;
    const double narrowness = std::clamp(2 - std::abs(mark.sweep) / (1.5 * halfName), 0.0, 1.0);
    const double before = std::min(mark.sweep, 0.0) - halfName, after = std::max(mark.sweep, 0.0) + halfName;
    std::vector places{outside(std::lerp(mark.sweep / 2, before, narrowness), mark.radius)};
    if (!seeksClearPlaces(subject))
        return places[0];
    for (const double distance : {1.0, 0.7, 1.3})
        for (const double turn : {mark.sweep / 2, before, after})
            places.push_back(outside(turn, distance * mark.radius));
    return NameObstacles(subject.placed).clearest(places, size);
}

} // namespace

AngleMark::AngleMark(const PlacedScene& placed, std::size_t shape)
    : vertex(placed.pixel(shape)), radius(angleRadius * placed.view.block),
      sweep(std::remainder(placed.pose.amount(shape), 2 * std::numbers::pi)) {
    const QPointF zero = unitAlong(placed.exactPixel(shape, 1) - placed.exactPixel(shape));
    start = std::atan2(-zero.y(), zero.x());
}

QPointF AngleMark::at(double direction, double distance) const {
    return vertex + distance * QPointF(std::cos(direction), -std::sin(direction));
}

QPointF placeOfAngleName(const Subject& angle) {
    return placeOfAngleName(angle, angle.index);
}

QPointF placeOfRodName(const Subject& rod) {
    const QLineF line(rod.placed.exactPixel(rod.index, 0), rod.placed.exactPixel(rod.index, 1));
    const QPointF along = unitAlong(line.p2() - line.p1());
    const QPointF aside(along.y(), -along.x());
    const QSizeF size = sizeOfName(rod, rod.index);
    const double gap = rod.strokes.lineWidth(4);
    std::vector places{besideLine(line.pointAt(0.58), aside, size, gap)};
    if (!seeksClearPlaces(rod))
        return places[0];
    for (const double distance : {gap, gap + rod.strokes.em(), gap + 2 * rod.strokes.em()})
        for (const double share : {0.58, 0.75, 0.42, 0.25})
            for (const QPointF side : {aside, -aside})
                places.push_back(besideLine(line.pointAt(share), side, size, distance));
    NameObstacles obstacles(rod.placed);
    for (std::size_t shape = 0; shape < rod.placed.scene.shapes.size(); ++shape)
        if (rod.placed.scene.shapes[shape].kind == ShapeKind::Angle)
            obstacles.boxes.push_back(nameBox(placeOfAngleName(rod, shape), sizeOfName(rod, shape)));
    return obstacles.clearest(places, size);
}

} // namespace oscilla::ui

#include "ui/panels/model/rig/rig_sheet.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "ui/charts/ticks.h"

#include <QPainterPath>

#include <cmath>

namespace oscilla::ui {
namespace {

constexpr double reachOfPointer = 7; // Pixels.

QRectF squareAround(QPointF centre, double half) {
    return {centre.x() - half, centre.y() - half, 2 * half, 2 * half};
}

} // namespace

void RigSheet::setSketch(const ModelPtr& sketch) {
    frame_.setup = defaultSetup(sketch);
    frame_.lanes = {{.state = initialState(frame_.setup),
                     .inputs = std::vector<double>(sketch->inputs.size() + sketch->reactions.size())}};
    pose_ = renderer_.emplace(sketch).evaluatorFor(frame_).pose(frame_.lanes[0]);
    joints_ = placesIn(*sketch, listOf(sketch->rig->joints, &RigJoint::at));
}

void RigSheet::fit() {
    if (!sketch() || area_.isEmpty())
        return;
    const Extent extent = extentOf(*sketch(), pose_);
    const double least = 13 * pose_.size();
    scale_ = std::min(area_.width() / std::max(1.35 * extent.x.span(), least),
                      area_.height() / std::max(1.35 * extent.y.span(), least));
    origin_ = area_.center() - QPointF(extent.x.middle(), -extent.y.middle()) * scale_;
}

void RigSheet::zoom(double factor, QPointF pixel) {
    const double scale = std::clamp(scale_ * factor, 1e-4, 1e9);
    origin_ = pixel + (origin_ - pixel) * (scale / scale_);
    scale_ = scale;
}

PlanePoint RigSheet::placeAt(QPointF pixel) const {
    return {(pixel.x() - origin_.x()) / scale_, (origin_.y() - pixel.y()) / scale_};
}

double RigSheet::step() const {
    return roundStep(8 / scale_);
}

PlanePoint RigSheet::snapped(PlanePoint place, bool isFine) const {
    const double grain = isFine ? step() / 10 : step();
    return {std::round(place.x / grain) * grain, std::round(place.y / grain) * grain};
}

/// The area is far larger than the widget, so that what is out of sight does not wait at its edge.
Viewport RigSheet::viewport(double blockSide) const {
    const PlanePoint centre = placeAt(area_.center());
    const double block = std::clamp(blockSide * scale_, 11.0, 90.0);
    return {area_.adjusted(-1500, -1500, 1500, 1500), {centre.x, centre.y}, scale_, scale_, block, block};
}

QPainterPath RigSheet::outlineOfShape(const PlacedScene& placed, std::size_t index) const {
    using enum ShapeKind;
    QPainterPath path;
    const auto along = [&](const QLineF& line, double half) {
        const QPointF aside = upwardNormal(unitAlong(line.p2() - line.p1())) * half;
        path.addPolygon(
            QPolygonF{line.p1() + aside, line.p2() + aside, line.p2() - aside, line.p1() - aside});
        path.closeSubpath();
    };
    const QPointF at = placed.pixel(index);
    const double block = placed.view.block;
    switch (placed.canShow(index) ? placed.scene.shapes[index].kind : Frame) {
    case Bob:
    case Disc: path.addEllipse(placed.outline(index).adjusted(-3, -3, 3, 3)); break;
    case Polygon: path.addPolygon(placed.pixels(index, 1)); break;
    case Pivot: path.addEllipse(squareAround(at, std::max(reachOfPointer, 0.22 * block))); break;
    case Label: path.addEllipse(at, 2.6 * reachOfPointer, 1.3 * reachOfPointer); break;
    case Coil:
    case Torque:
        path.addEllipse(squareAround(at, (placed.scene.shapes[index].kind == Coil ? 0.55 : 0.8) * block));
        break;
    case Force: along(placed.arrow(index), reachOfPointer); break;
    case Spring:
    case Dashpot: along(placed.span(index), std::max(reachOfPointer, 0.16 * block)); break;
    case Rod:
    case Rope:
    case Line:
    case Curve: along({at, placed.pixel(index, 1)}, reachOfPointer - 1); break;
    case Surface: {
        const QPointF far = 4000 * unitAlong(placed.exactPixel(index, 1) - placed.exactPixel(index));
        along({placed.exactPixel(index) - far, placed.exactPixel(index) + far}, reachOfPointer - 1);
        break;
    }
    default: break;
    }
    path.closeSubpath();
    return path;
}

QPainterPath RigSheet::outlineOf(std::size_t part) const {
    const Viewport view = viewport(pose_.size());
    const PlacedScene placed{*sketch()->scene, view, pose_};
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    for (std::size_t shape = 0; shape < placed.scene.shapes.size(); ++shape)
        if (placed.scene.shapes[shape].rigPart == part)
            path.addPath(outlineOfShape(placed, shape));
    return path;
}

RigSpot RigSheet::spotAt(QPointF pixel, bool isFine) const {
    RigSpot spot{snapped(placeAt(pixel), isFine)};
    if (!sketch())
        return spot;
    const Rig& rig = *sketch()->rig;
    const Viewport view = viewport(pose_.size());
    const PlacedScene placed{*sketch()->scene, view, pose_};
    // Small things lie on top of large ones.
    std::optional<std::size_t> top;
    const auto layerOf = [&](std::size_t shape) {
        using enum ShapeKind;
        static constexpr std::array layers{Surface, Line,   Curve, Disc,  Polygon, Torque, Coil, Rope,
                                           Dashpot, Spring, Rod,   Force, Label,   Pivot,  Bob};
        return std::ranges::find(layers, placed.scene.shapes[shape].kind);
    };
    for (std::size_t shape = 0; shape < placed.scene.shapes.size(); ++shape)
        if (outlineOfShape(placed, shape).contains(pixel) && (!top || layerOf(shape) >= layerOf(*top)))
            top = shape;
    const bool isOnBob = top && placed.scene.shapes[*top].kind == ShapeKind::Bob;
    const QPointF aim = isOnBob ? placed.exactPixel(*top) : pixel;
    double nearest = 1.5 * reachOfPointer;
    for (std::size_t joint = 0; joint < joints_.size(); ++joint)
        if (const double distance = lengthOf(pixelOf(joints_[joint]) - aim); distance < nearest) {
            nearest = distance;
            spot = {joints_[joint], joint, rig.joints[joint].part};
        }
    if (top && (isOnBob || !spot.joint))
        spot.part = placed.scene.shapes[*top].rigPart;
    if (top && !spot.joint && placed.scene.shapes[*top].kind == ShapeKind::Rod) {
        const PlanePoint from = placeAt(placed.exactPixel(*top));
        const QPointF axis = unitAlong(placed.exactPixel(*top, 1) - placed.exactPixel(*top));
        const double along = snapped({QPointF::dotProduct(pixel - pixelOf(from), axis) / scale_}, isFine).x;
        spot.at = {from.x + along * axis.x(), from.y - along * axis.y()};
    }
    return spot;
}

std::vector<std::size_t> RigSheet::partsWithin(const QRectF& box) const {
    std::vector<std::size_t> parts;
    for (std::size_t part = 0; sketch() && part < sketch()->rig->parts.size(); ++part)
        if (const QPainterPath outline = outlineOf(part);
            !outline.isEmpty() && box.contains(outline.boundingRect()))
            parts.push_back(part);
    return parts;
}

QPoint RigSheet::placeBeside(std::size_t part, QSize size) const {
    const QRect room = area_.toRect().adjusted(6, 6, -6 - size.width(), -6 - size.height());
    const QPainterPath outline = outlineOf(part);
    const QPointF centre = (outline.boundingRect() & area_).center();
    constexpr int steps = 8;
    std::pair best(HUGE_VAL, QPoint());
    for (int column = 0; column <= steps; ++column)
        for (int row = 0; row <= steps; ++row) {
            const QRect box({room.left() + std::max(room.width(), 0) * column / steps,
                             room.top() + std::max(room.height(), 0) * row / steps},
                            size);
            const QRectF around = box.adjusted(-45, -45, 45, 45);
            const auto hidden = std::ranges::count_if(
                joints_, [&](PlanePoint joint) { return around.contains(pixelOf(joint)); });
            const double cost = 1e6 * box.contains(centre.toPoint()) + 1e5 * outline.intersects(QRectF(box)) +
                                1e3 * static_cast<double>(hidden) + lengthOf(box.center() - centre);
            if (cost < best.first)
                best = {cost, box.topLeft()};
        }
    return best.second;
}

void RigSheet::paintPaper(QPainter& painter) const {
    const Theme& theme = currentTheme();
    painter.fillRect(area_, theme.color(Ink::Role::Paper));
    const double pitch = step() * scale_;
    const int bold = std::lround(step() / std::pow(10, std::floor(std::log10(step() * 1.01)))) == 1 ? 10
                     : step() / roundStep(step() * 1.5) > 0.45                                      ? 2
                                                                                                    : 5;
    for (const bool isLevel : {false, true}) {
        const double origin = isLevel ? origin_.y() : origin_.x();
        const double first = std::ceil(-origin / pitch);
        for (int line = 0; line * pitch < (isLevel ? area_.height() : area_.width()); ++line) {
            const int at = qRound(origin + (first + line) * pitch);
            painter.fillRect(
                isLevel ? QRectF(0, at, area_.width(), 1) : QRectF(at, 0, 1, area_.height()),
                theme.tint({Ink::Role::Text}, std::fmod(first + line, bold) == 0 ? 0.09 : 0.035));
        }
    }
    painter.setPen(theme.color(Ink::Role::Muted));
    painter.drawText(area_.adjusted(6, 4, -6, 0), Qt::AlignRight | Qt::AlignTop,
                     "Squares of " + toQString(roundedText(step())) + " m");
}

void RigSheet::paint(QPainter& painter, const FramePtr& running) {
    paintPaper(painter);
    if (!sketch())
        return;
    if (running) {
        if (std::exchange(runningModel_, running->setup.model) != running->setup.model)
            runningRenderer_.emplace(runningModel_);
        Viewport view = viewport(pose_.size());
        view.isRow = true; // So that it has no names.
        painter.setOpacity(0.33);
        runningRenderer_->paint(painter, *running, {area_, view}, currentTheme());
        painter.setOpacity(1);
    }
    renderer_->paint(painter, frame_, {area_, viewport(pose_.size())}, currentTheme());
}

} // namespace oscilla::ui

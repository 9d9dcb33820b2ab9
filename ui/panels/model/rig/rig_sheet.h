#pragma once

#include "core/model/rig/rig_edit.h"
#include "ui/scene/scene_renderer.h"

namespace oscilla::ui {

/// A rig's sketch on squared paper that can be zoomed and panned: where its parts lie, and their picture.
class RigSheet {
public:
    /// Null until one is set.
    const ModelPtr& sketch() const { return frame_.setup.model; }
    void setSketch(const ModelPtr& sketch);

    void setArea(const QRectF& area) { area_ = area; }
    /// Shows all of the sketch, with room to draw round it.
    void fit();
    void pan(QPointF pixels) { origin_ += pixels; }
    void zoom(double factor, QPointF pixel);

    QPointF pixelOf(PlanePoint place) const { return origin_ + QPointF(place.x, -place.y) * scale_; }
    PlanePoint placeAt(QPointF pixel) const;
    /// The side of the paper's squares.
    double step() const;
    /// The nearest corner of a square; with `isFine`, of a tenth of one.
    PlanePoint snapped(PlanePoint place, bool isFine) const;

    /// A joint near the pixel, or else the part there. The place snaps to that, or to the paper.
    RigSpot spotAt(QPointF pixel, bool isFine = false) const;
    /// The parts that lie wholly inside of the box.
    std::vector<std::size_t> partsWithin(const QRectF& box) const;
    /// What is drawn of a part, and a little round it.
    QPainterPath outlineOf(std::size_t part) const;
    /// The top left of a box near the part that hides as little as it can.
    QPoint placeBeside(std::size_t part, QSize box) const;

    /// The running model is drawn faintly behind the sketch.
    void paint(QPainter& painter, const FramePtr& running);

private:
    Viewport viewport(double blockSide) const;
    QPainterPath outlineOfShape(const PlacedScene& placed, std::size_t shape) const;
    void paintPaper(QPainter& painter) const;

    Frame frame_; ///< Of the sketch, at its start.
    std::optional<SceneRenderer> renderer_, runningRenderer_;
    ModelPtr runningModel_;
    Pose pose_;
    std::vector<PlanePoint> joints_;
    QRectF area_;
    QPointF origin_;
    double scale_ = 100;
};

} // namespace oscilla::ui

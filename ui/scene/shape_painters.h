#pragma once

#include "ui/scene/placed_scene.h"
#include "ui/scene/stroke_painter.h"

// One function a kind of shape.
namespace oscilla::ui {

/// One shape of one lane, about to be painted.
struct Subject {
    StrokePainter& strokes;
    const PlacedScene& placed;
    SceneEvaluator& evaluator;
    const Setup& setup;
    const LaneFrame& lane;
    std::size_t index = 0;
    std::size_t laneIndex = 0;
    bool ghost = false;
    bool highlighted = false;

    const Shape& shape() const { return placed.scene.shapes[index]; }
    double amount() const { return placed.pose.amount(index); }
    double block() const { return placed.view.block; }
    QPointF pixel(std::size_t point = 0) const { return placed.pixel(index, point); }

    /// The lane's ink for a ghost; otherwise the body's, which is grey once the lane has stopped.
    Ink ink() const;
    QColor color() const { return strokes.theme.color(ink()); }
    QPen ghostPen() const { return strokes.pen(color(), 1.6, laneDashes(laneIndex)); }
};

// fixtures.cpp
void paintGrid(const Subject& grid);
void paintGround(const Subject& ground);
void paintWall(const Subject& wall);
void paintSurface(const Subject& surface);
void paintPivot(const Subject& pivot);
void paintLine(const Subject& line);

// bodies.cpp
void paintBlock(const Subject& block);
void paintBob(const Subject& bob);
void paintDisc(const Subject& disc);
void paintPolygon(const Subject& polygon);

// connectors.cpp
void paintSpring(const Subject& spring);
void paintCoil(const Subject& coil);
void paintRope(const Subject& rope);
void paintDashpot(const Subject& dashpot);
void paintStop(const Subject& stop);
void paintRubbing(const Subject& rubbing);
void paintRod(const Subject& rod);
void paintLink(const Subject& link);

// annotations.cpp
void paintMark(const Subject& mark);
void paintAngle(const Subject& angle);
void paintForce(const Subject& force);
void paintTorque(const Subject& torque);
void paintLabel(const Subject& label);

// traces.cpp
void paintTrail(const Subject& trail);
void paintWorldLine(const Subject& line);
void paintGauge(const Subject& gauge);
void paintWave(const Subject& wave);

} // namespace oscilla::ui

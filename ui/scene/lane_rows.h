#pragma once

#include "ui/scene/placed_scene.h"
#include "ui/scene/stroke_painter.h"

// Outlines of three or more lanes on one track make a tangle. So there each lane gets a row of its own,
// between common walls, with its name and with bars that show how far its bodies have swung.
namespace oscilla::ui {

/// Whether the scene is blocks and their connectors, on one level track that stays in view.
bool isOneTrack(const Model& model);

/// Whether a row draws this shape. Walls and marks are drawn once, through all rows.
bool belongsInARow(ShapeKind kind);

class LaneRows {
public:
    static constexpr std::size_t fewestLanes = 3;

    /// Nothing if the area is too small for rows.
    static std::optional<LaneRows> fit(const Frame& frame, const Pose& pose, const Extent& extent,
                                       const QRectF& area, const Theme& theme, LabelCache& labels);

    const Viewport& whole() const { return whole_; }
    const Viewport& row(std::size_t lane) const { return rows_[lane]; }
    std::size_t laneAt(QPointF pixel) const;

    /// The lanes' names, and the rules between them.
    void paintNames(StrokePainter& strokes) const;

private:
    Viewport whole_;
    std::vector<Viewport> rows_;
    std::vector<std::pair<TextLine, Ink>> names_;
    double left_ = 0;
};

/// The range of x that each block of a lane has covered lately.
class Swings {
public:
    Swings(SceneEvaluator& evaluator, const LaneFrame& lane, double seconds);

    /// Whether a block goes so far beyond the row that it could only flicker from edge to edge.
    bool dwarf(const Viewport& row) const;
    void paint(StrokePainter& strokes, const PlacedScene& placed) const;

private:
    std::vector<std::pair<std::size_t, Interval>> ranges_; ///< With the shape.
};

/// Says across a row why its lane is not moving in it, if it is not.
void paintFate(StrokePainter& strokes, const Viewport& row, const LaneFrame& lane, std::size_t laneIndex,
               bool isOutOfSight);

} // namespace oscilla::ui

#pragma once

#include "ui/scene/scene_evaluator.h"

#include <QRectF>

namespace oscilla::ui {

/// The bodies of a scene that can run into each other, and that nothing in the model keeps apart: masses on
/// one straight track, a mass and a wall, and the ground under a mass that moves straight up and down.
/// Everything is measured within one lane and in the scene's units, so no zoom changes it.
class Neighbours {
public:
    explicit Neighbours(const ModelPtr& model);

    /// Whether two of them have overlapped, or changed places, in the lane's last `seconds`.
    bool haveMet(SceneEvaluator& evaluator, const LaneFrame& lane, double seconds) const;
    /// Whether this small move pushes a body into its neighbour. One that is beyond it may come back.
    bool blocks(const Pose& from, const Pose& to) const;

private:
    struct Body {
        std::size_t shape = 0;
        ShapeKind kind = ShapeKind::Block;
        bool stands = false;
    };
    struct Pair {
        std::size_t first = 0; ///< In bodies_: the one that belongs on the left, or above.
        std::size_t second = 0;
        Qt::Orientation track = Qt::Horizontal;
    };
    /// How a pair lies along its track.
    struct Spacing {
        double gap = 0;       ///< Negative once the first has entered or passed the second.
        double clearance = 0; ///< Between them in either order; negative while they overlap.
        bool isInOrder = false;
        bool isInLine = false; ///< If not, they pass beside each other.
    };

    std::vector<QRectF> boxesIn(const Pose& pose) const;
    static Spacing spacingOf(const Pair& pair, const std::vector<QRectF>& boxes);

    std::vector<Body> bodies_;
    std::vector<Pair> pairs_;
};

} // namespace oscilla::ui

#pragma once

#include "ui/scene/camera.h"
#include "ui/scene/grip.h"
#include "ui/scene/scene_renderer.h"

namespace oscilla::ui {

/// The scene of one model as it runs on a screen: its newest frame, and a camera that follows the motion.
class LiveScene {
public:
    explicit LiveScene(FramePtr frame);

    enum class Motion {
        Glide, ///< The run is playing.
        Jump,  ///< It is paused, and the view moves at once.
        Hold,  ///< A hand has hold of a body, and the view stays as it is.
    };
    /// Takes a frame of the same model, to be shown in `area`.
    void show(FramePtr frame, const SceneOptions& options, const QRectF& area, Motion motion);
    void paint(QPainter& painter, std::optional<Highlight> highlight);

    const Frame& frame() const { return *frame_; }
    const Model& model() const { return *frame_->setup.model; }
    const std::vector<Grip>& handles() const { return handles_; }

    /// The lane whose bodies can be grabbed at the pixel: that of the row there, or else the solid one.
    std::size_t laneAt(QPointF pixel) const;
    /// It holds until the next show().
    PlacedScene placed(std::size_t lane) const;
    PlacedScene placed() const { return placed(solidLaneOf(*frame_)); }
    /// See SceneView for these three.
    std::optional<QPointF> handleOf(std::string_view name) const;
    std::optional<NetworkPart> networkPartAt(QPointF pixel) const;
    std::optional<QRectF> boundsOf(NetworkPart part) const;

    /// The lane's pose with some states at other values.
    Pose poseWith(std::size_t lane, std::span<const StateValue> values);
    /// The values that lead the grip from `start` toward the pixel, as far as a neighbour or a wall allows.
    std::vector<StateValue> lead(const Grip& grip, std::size_t lane, std::span<const StateValue> start,
                                 QPointF pixel);

private:
    FramePtr frame_;
    SceneRenderer renderer_;
    std::vector<Grip> handles_;
    Camera camera_;
    Extent extent_;
    std::vector<double> arrowScales_;
    SceneLayout layout_;
    std::vector<Pose> poses_; ///< By lane. Empty before the first show().
};

} // namespace oscilla::ui

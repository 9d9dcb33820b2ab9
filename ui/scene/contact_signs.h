#pragma once

#include "ui/scene/placed_scene.h"
#include "ui/scene/stroke_painter.h"

namespace oscilla::ui {

/// The degrees of freedom that a reaction's measure holds, by their positions.
std::vector<std::size_t> positionsActedOn(const Model& model, const Reaction& reaction);

/// Shows on a scene's bodies what their shapes can't: a burst at an impact or an event, and whether friction
/// sticks.
class ContactSigns {
public:
    explicit ContactSigns(const Model& model);

    void paint(StrokePainter& strokes, const PlacedScene& placed, const LaneFrame& lane,
               const Setup& setup) const;

private:
    std::vector<std::vector<std::size_t>> ofReactions_, ofEvents_; ///< The shapes that each acts on.
};

} // namespace oscilla::ui

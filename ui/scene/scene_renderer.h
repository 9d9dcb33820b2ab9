#pragma once

#include "ui/scene/stroke_painter.h"
#include "ui/scene/viewport.h"

namespace oscilla::ui {

/// Paints the frames of one model, to the screen or to a file.
class SceneRenderer {
public:
    explicit SceneRenderer(ModelPtr model);

    /// The evaluator, with the frame's parameters.
    SceneEvaluator& evaluatorFor(const Frame& frame);
    /// The view of `extent` in the part of the area that the key of lanes leaves free.
    Viewport fit(const Frame& frame, const Extent& extent, const QRectF& area, const Theme& theme);
    void paint(QPainter& painter, const QRectF& area, const Frame& frame, const Viewport& view,
               const Theme& theme, std::optional<std::size_t> highlighted = {});

private:
    SceneEvaluator evaluator_;
    LabelCache labels_;
    std::vector<std::size_t> order_;
};

} // namespace oscilla::ui

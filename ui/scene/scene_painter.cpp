#include "ui/scene/scene_painter.h"

#include "ui/scene/scene_renderer.h"

namespace oscilla::ui {

void paintScene(QPainter& painter, const QRectF& area, const Frame& frame, const Frame& fittedTo,
                const Theme& theme) {
    SceneRenderer renderer(frame.setup.model);
    const Frame& whole = fittedTo.setup.model == frame.setup.model ? fittedTo : frame;
    Extent extent = extentOfPast(renderer.evaluatorFor(whole), solidLane(whole), whole.time);
    // The recording of a long wave holds only some of its masses, and a slider may since have moved the
    // walls.
    SceneEvaluator& evaluator = renderer.evaluatorFor(whole);
    if (evaluator.scene().stretched)
        extent.include(
            extentOf(evaluator.model(), evaluator.pose(solidLane(whole), initialState(whole.setup))));
    if (evaluator.scene().stretched || whole.setup.parameters != frame.setup.parameters)
        extent.include(extentOfPast(renderer.evaluatorFor(frame), solidLane(frame), 0));
    renderer.paint(painter, area, frame, renderer.fit(frame, extent, area, theme), theme);
}

} // namespace oscilla::ui

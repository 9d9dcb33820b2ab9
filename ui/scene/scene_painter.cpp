#include "ui/scene/scene_painter.h"

#include "ui/scene/scene_renderer.h"

namespace oscilla::ui {

void paintScene(QPainter& painter, const QRectF& area, const Frame& frame, const Frame& fittedTo,
                const Theme& theme, const SceneOptions& options) {
    SceneRenderer renderer(frame.setup.model);
    renderer.options = options;
    const Frame& whole = fittedTo.setup.model == frame.setup.model ? fittedTo : frame;
    SceneEvaluator& evaluator = renderer.evaluatorFor(whole);
    Extent extent = extentOfPast(evaluator, whole, renderer.fittedLanes(whole), whole.time);
    // The recording of a long wave holds only some of its masses, and a slider may since have moved the
    // walls.
    if (evaluator.scene().stretched)
        extent.include(
            extentOf(evaluator.model(), evaluator.pose(solidLane(whole), initialState(whole.setup))));
    if (evaluator.scene().stretched || whole.setup.parameters != frame.setup.parameters)
        extent.include(extentNow(renderer.evaluatorFor(frame), frame, renderer.fittedLanes(frame)));
    const SceneLayout layout =
        renderer.fit(frame, std::move(extent), renderer.arrowScalesFor(whole, whole.time), area, theme);
    renderer.paint(painter, frame, layout, theme);
}

} // namespace oscilla::ui

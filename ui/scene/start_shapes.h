#pragma once

#include "core/simulation/starts/starts_frame.h"
#include "ui/scene/stroke_painter.h"

// The further starts of a run, as outlines of their bodies behind the setup's own.
namespace oscilla::ui {

/// The colour of each start, in the scene and the charts: along a ramp, or the lane's where there are
/// several.
std::vector<Ink> startInks(const StartsFrame& starts, std::size_t lane);

/// Draws nothing for a lane that has no further starts.
void paintStarts(StrokePainter& strokes, SceneEvaluator& evaluator, const Viewport& view, const Frame& frame,
                 std::size_t lane);

/// "5 starts", with how many are left out or have failed.
std::string startsNote(const Frame& frame);

} // namespace oscilla::ui

#pragma once

#include "core/simulation/frame.h"
#include "ui/scene/scene_options.h"
#include "ui/theme/theme.h"

class QPainter;
class QRectF;

namespace oscilla::ui {

/// Draws a frame's scene for a figure, a film or a thumbnail, in vectors and inside `area`. The view is
/// fitted to all the motion that `fittedTo` has recorded, so a film passes its last frame there and holds
/// still.
void paintScene(QPainter& painter, const QRectF& area, const Frame& frame, const Frame& fittedTo,
                const Theme& theme, const SceneOptions& options = {});

} // namespace oscilla::ui

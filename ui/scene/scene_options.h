#pragma once

#include "core/model/scene/arrow_choice.h"

namespace oscilla::ui {

/// What a view or a figure chooses about its scene.
struct SceneOptions {
    ArrowChoice arrows;
    bool hasLegend = false; ///< A legend beside the scene names the lanes, so the scene's key need not.

    bool operator==(const SceneOptions&) const = default;
};

} // namespace oscilla::ui

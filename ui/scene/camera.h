#pragma once

#include "ui/scene/extent.h"

namespace oscilla::ui {

/// Decides how much of a running scene to show. It holds still while the motion stays in view, glides out
/// with room to spare when it does not, and glides back in once the motion has been much smaller for a while.
class Camera {
public:
    /// Takes in these lanes of a frame. Without `glide` it moves at once, as a paused view must.
    const Extent& track(SceneEvaluator& evaluator, const Frame& frame, const std::vector<std::size_t>& lanes,
                        bool glide);

private:
    void refit(SceneEvaluator& evaluator, const Frame& frame);
    void closeIn(SceneEvaluator& evaluator, const Frame& frame);

    std::optional<std::uint64_t> run_;
    std::vector<std::size_t> lanes_;
    Extent fixed_;
    Extent aim_;
    Extent shown_;
    double lookedBackAt_ = 0;
    int framesSinceLookingBack_ = 0;
};

} // namespace oscilla::ui

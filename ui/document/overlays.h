#pragma once

#include "core/simulation/frame.h"

namespace oscilla::ui {

/// What the charts show beside the present run: pinned runs, and samples from the lab.
class Overlays {
public:
    const PinnedRuns& pins() const { return pins_; }
    /// Keeps the frame's run, in place of an earlier pin of the very same run. False when there is no room.
    bool pin(const Frame& frame);
    /// Removes the pin in that slot, or all. False when there was none.
    bool unpin(std::optional<std::size_t> slot);
    void setMeasured(std::vector<MeasuredTrace> traces);

    /// The frame with all of this added.
    FramePtr addedTo(FramePtr frame) const;

private:
    PinnedRuns pins_;
    std::shared_ptr<const std::vector<MeasuredTrace>> measured_;
};

} // namespace oscilla::ui

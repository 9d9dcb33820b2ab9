#include "ui/document/overlays.h"

#include <algorithm>

namespace oscilla::ui {

bool Overlays::pin(const Frame& frame) {
    PinnedRun run{.setup = frame.setup, .lanes = frame.lanes, .wasEdited = !frame.edits.empty()};
    const auto same = std::ranges::find_if(
        pins_, [&](const auto& pin) { return !run.wasEdited && !pin->wasEdited && pin->setup == run.setup; });
    if (same != pins_.end()) {
        run.slot = (*same)->slot;
        *same = std::make_shared<const PinnedRun>(std::move(run));
        return true;
    }
    if (pins_.size() == mostPinnedRuns)
        return false;
    while (std::ranges::any_of(pins_, [&](const auto& pin) { return pin->slot == run.slot; }))
        ++run.slot;
    pins_.push_back(std::make_shared<const PinnedRun>(std::move(run)));
    return true;
}

bool Overlays::unpin(std::optional<std::size_t> slot) {
    return std::erase_if(pins_, [&](const auto& pin) { return !slot || pin->slot == slot; }) > 0;
}

void Overlays::setMeasured(std::vector<MeasuredTrace> traces) {
    measured_ =
        traces.empty() ? nullptr : std::make_shared<const std::vector<MeasuredTrace>>(std::move(traces));
}

FramePtr Overlays::addedTo(FramePtr frame) const {
    if (pins_.empty() && !measured_)
        return frame;
    auto overlaid = std::make_shared<Frame>(*frame);
    overlaid->pins = pins_;
    overlaid->measured = measured_;
    return overlaid;
}

} // namespace oscilla::ui

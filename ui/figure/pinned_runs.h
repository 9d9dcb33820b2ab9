#pragma once

#include "core/simulation/frame.h"
#include "ui/theme/rich_text.h"
#include "ui/theme/theme.h"

// How pinned runs are named and drawn, the same in every chart.
namespace oscilla::ui {

struct PinStyle {
    RichText label; ///< "Pinned: c = 0.5", by the first few settings that vary among the runs.
    Ink ink;
    std::size_t dash = 0; ///< For Series::dash.
};

/// One for each pin, in their order.
std::vector<PinStyle> pinStyles(const PinnedRuns& pins, const Setup& present);

/// The same, and last the present run's, where all are curves of one family: just "c = 0.5", if such settings
/// tell them all apart.
std::vector<PinStyle> familyStyles(const PinnedRuns& pins, const Setup& present);

/// The setups of the pinned runs, and then the present one.
std::vector<const Setup*> familyOf(const PinnedRuns& pins, const Setup& present);

} // namespace oscilla::ui

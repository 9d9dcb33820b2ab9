#pragma once

#include "ui/figure/phase/phase_plane.h"
#include "ui/figure/phase/phase_spec.h"

namespace oscilla::ui {

/// A portrait, and the plane that belongs under it, if its axes are a model's only two states.
struct PhasePortrait {
    Chart chart;
    std::optional<PlaneRequest> plane;
};

/// Columns against one another over the recent past, with all starts. Throws InputError for a name that is no
/// column.
PhasePortrait phasePortrait(const Frame& frame, const PhaseSpec& spec);

/// Marks each axis that is an angle, and so can be wrapped.
std::array<bool, 2> angularAxes(const Setup& setup, const PhaseSpec& spec);

/// The kind of one of PhaseSpec's ids. Its charts come with their planes, which takes a while.
ChartKind phaseKind(const std::string& id, const std::string& summary);

} // namespace oscilla::ui

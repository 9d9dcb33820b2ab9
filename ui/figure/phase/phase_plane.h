#pragma once

#include "core/simulation/setup.h"
#include "ui/charts/chart.h"

// What lies under the portrait of a model with two states: the direction field, nullclines, contours of the
// energy, equilibria, separatrices, limit cycles, and the whole orbits of single starts.
namespace oscilla::ui {

/// Each pair is for the chart's x and y.
struct PlaneRequest {
    Setup setup;
    bool isSwapped = false; ///< The second state runs along x.
    std::array<Range, 2> view;
    std::array<Range, 2> home; ///< The view before the user moved it.
    std::array<bool, 2> wraps{};
    bool hasContours = false;

    bool operator==(const PlaneRequest&) const = default;
};

/// Takes tens of milliseconds, on any thread.
Chart phasePlane(const PlaneRequest& request);
/// The same, from the last few that this thread has made if it is among them. It holds until the next call.
const Chart& recentPlane(const PlaneRequest& request);

void addPlane(Chart& portrait, const Chart& plane);

/// Brings the series and marks into ±π along the marked axes.
void wrapAngles(Chart& chart, std::array<bool, 2> wraps);

} // namespace oscilla::ui

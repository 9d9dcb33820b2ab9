#pragma once

#include "core/analysis/control/lqr.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "ui/options/arguments.h"

// A controller and the point of an analysis as options, and back again.
namespace oscilla::ui {

/// --q, --r, --at and --limit.
std::vector<Option> controllerOptions();

/// What those options don't name comes from lqrRequestOf().
LqrRequest lqrRequestFrom(const Arguments& arguments, const Setup& setup);
/// The point of --at, or else the default.
PointChoice pointChoiceFrom(const Arguments& arguments, const Setup& setup);

inline bool closesLoop(const Arguments& arguments) {
    return arguments.has("q") || arguments.has("r");
}

Arguments optionsFor(const OperatingPoint& point, const Model& model);
Arguments optionsFor(const LqrRequest& request, const Model& model);

} // namespace oscilla::ui

#pragma once

#include "core/analysis/control/lqr.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "ui/options/arguments.h"

// A controller and the point of an analysis as options, and back again.
namespace oscilla::ui {

/// --q, --r and all else that shapes a loop.
std::vector<Option> controllerOptions();

/// Whether one of them asks for a controller, as --at, --limit and --seed alone do not.
bool closesLoop(const Arguments& arguments);

/// The setup's controller as the options change it, or a new one; ready for designLoop().
Controller controllerFrom(const Arguments& arguments, const Setup& setup);
/// Takes the --set options that name values of the controller, which must wait for its design.
void setLoopValues(const Arguments& arguments, Setup& setup);

/// The point of --at, or else the default.
PointChoice pointChoiceFrom(const Arguments& arguments, const Setup& setup);

Arguments optionsFor(const OperatingPoint& point, const Model& model);
Arguments optionsFor(Controller controller, const Model& model);

} // namespace oscilla::ui

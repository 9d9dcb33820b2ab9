#pragma once

#include "core/simulation/setup.h"
#include "ui/theme/rich_text.h"

namespace oscilla::ui {

/// The user's own words, if any, and then if `setup` is given what a reader needs to repeat the run: the
/// model, its parameters, start and inputs, the methods and the step.
RichText captionFor(const QString& words, const Setup* setup, bool wasEdited = false);

} // namespace oscilla::ui

#pragma once

#include "core/analysis/fit/fit.h"
#include "core/simulation/frame.h"
#include "ui/theme/rich_text.h"

namespace oscilla::ui {

/// The user's own words, if any, and then if `setup` is given what a reader needs to repeat the run: the
/// model, its parameters, start and inputs, the methods and the step.
RichText captionFor(const QString& words, const Setup* setup, bool wasEdited = false);

/// The settings of the frame's pinned run that are not those of the present one.
std::vector<RichText> pinnedDifferences(const Frame& frame);
/// A sentence that gives them, or nothing when no run is pinned.
RichText pinnedSentence(const Frame& frame);

/// The settings of a model held against a recording. `fitted` is what a fit found; it may be empty.
RichText settingsOfOverlay(const FitProblem& problem, const std::vector<FittedValue>& fitted);

/// A tab whose charts may show something other than the run, and then need their own caption.
class CaptionSource {
public:
    virtual ~CaptionSource() = default;
    /// What stands in place of the run's settings; empty to keep those.
    virtual RichText figureSettings() const = 0;
};

} // namespace oscilla::ui

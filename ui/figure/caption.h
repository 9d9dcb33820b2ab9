#pragma once

#include "core/analysis/fit/fit.h"
#include "core/simulation/frame.h"
#include "ui/theme/rich_text.h"

namespace oscilla::ui {

/// The user's own words, if any, and then if `setup` is given what a reader needs to repeat the run: the
/// model, its parameters, start and inputs, the methods and the step.
RichText captionFor(const QString& words, const Setup* setup, bool wasEdited = false);

/// Those of a setup's settings that are not the same in all the `others`, each as "c = 0.5 N s/m".
std::vector<RichText> distinguishingSettings(const Setup& setup, const std::vector<const Setup*>& others);
/// A sentence for each pinned run, with the settings that tell it from the rest.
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

#pragma once

#include "core/simulation/frame.h"
#include "ui/theme/rich_text.h"

// What each integrator of a run does to the motion, in a word, measured from the run itself.
namespace oscilla::ui {

struct Judgement {
    RichText verdict; ///< "damps", "grows", "lags"; empty while it is too early to say.
    RichText detail;  ///< "energy −99.88 %".
    bool grows = false;
};

/// The lane that the others are held against: the true solution, or else the best method of order 4 or more
/// that still keeps the energy's account.
std::optional<std::size_t> referenceLane(const Frame& frame);

/// One for each lane. Damping and growth are read from the energy where there is one; all else is read from
/// this column.
std::vector<Judgement> judgeLanes(const Frame& frame, const std::string& column,
                                  std::optional<std::size_t> reference);

/// "0.089 %", or a plain number for a very small or large one.
RichText relativeErrorText(double error);

} // namespace oscilla::ui

#pragma once

#include "ui/document/document.h"

// What the window does to a run's further starts. Each change starts the run anew, and is one entry to undo.
namespace oscilla::ui {

/// Twins take the place of earlier ones. `then` may change the charts, and Undo brings those back too.
void addStarts(Document& document, const StartGroup& group, const Document::Then& then = {});
/// Twins a millionth of the start's size apart.
StartGroup usualTwins(const Setup& setup, std::size_t count);
/// The phase portraits go back to fitting the motion.
void removeStarts(Document& document);

} // namespace oscilla::ui

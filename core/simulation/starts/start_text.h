#pragma once

#include "core/simulation/setup.h"

// Groups of starts as they are typed, in options, presets and experiments alike.
namespace oscilla {

/// Reads "x=0:1:5", or "orbit(x=1, v=0)", "line(x=0:1, v=0:2, 12)", "blob(x=0:1, v=0:2, 200)",
/// "grid(x=0:1:5, v=0:2:3)" or "twins(5, 1e-6)". The first is a grid. Throws InputError at `place`.
StartGroup parseStartGroup(std::string_view text, const Place& place);
/// The text that parseStartGroup() reads back.
std::string startGroupText(const StartGroup& group);

/// Gives the setup the starts that these words ask for, in place of its own. A word is named "starts", or
/// "twins" with a text such as "5:1e-6". Plain ranges make one grid, and the setup's own start moves to its
/// first point. Throws InputError at the word's place.
void applyStartWords(Setup& setup, std::span<const LoopWord> words);

/// The words that give the setup's starts again.
std::vector<LoopWord> startWordsOf(const Setup& setup);

} // namespace oscilla

#pragma once

#include "core/simulation/setup.h"

// A loop as it is typed. Options, presets, experiments and the tab's fields all come through here.
namespace oscilla {

/// The words for "feedback", which changes the kind of controller alone. In the order of Loop::Feedback.
inline constexpr std::array<std::string_view, 5> feedbackWords{"lqr", "poles", "gain", "pid", "law"};

/// What `base` asks for, changed by the words, and ready for designLoop(). With no base that is LQR with unit
/// weights and wrapped angles. "none" empties a list, and "NAME=" takes away a law or a reference. Throws
/// InputError at the word that is wrong.
Controller withWords(const Setup& setup, const std::optional<Controller>& base,
                     std::span<const LoopWord> words);

/// The words that ask for this controller with no base.
std::vector<LoopWord> wordsFor(const Controller& controller, const Model& model);

} // namespace oscilla

#pragma once

#include "core/simulation/compile/driven_model.h"

// What turns a model with constraints, contacts, friction and events into smooth equations between guards.
namespace oscilla {

/// Where the reactions' phases come from: slots that a run sets, the state alone, or the free motion.
enum class PhaseSource { Slots, State, Free };

/// The model's reactions with the inputs put in.
std::vector<Reaction> drivenReactions(const Model& model, DrivenModel& driven);

/// Solves for the forces, and puts them into every expression.
void closeReactions(const Model& model, DrivenModel& driven, std::span<const Reaction> reactions,
                    PhaseSource source);

/// The same with every mode in a slot, and with the guards of reactions, events and, if asked, typed
/// switches.
void closeWithModes(const Model& model, DrivenModel& driven, bool locatesSwitches);

} // namespace oscilla

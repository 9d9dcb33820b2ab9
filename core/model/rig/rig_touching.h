#pragma once

#include "core/model/rig/rig_entry.h"

// Round parts that roll or strike.
namespace oscilla::rig {

/// The line along the wall that the centre of a rolling disc keeps to. The wall is turned to face the disc.
void addRollingRail(const Entry& entry, std::size_t disc, Wall& wall, Parts& parts);

/// Two discs that roll on each other. Where their centres move and no body holds both, an arm is added.
void addMesh(const Entry& entry, Mesh mesh, Parts& parts);

/// A collision for each pair of the rounds that a contact is among.
void addCollisions(const Entry& entry, std::span<const std::size_t> rounds, Parts& parts);

} // namespace oscilla::rig

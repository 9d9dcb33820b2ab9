#pragma once

#include "core/simulation/compile/block.h"

namespace oscilla {

/// Wires in the equations of a controller, which must outlive the block.
std::shared_ptr<const Block> loopBlock(const Controller& controller);

} // namespace oscilla

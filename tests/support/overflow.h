#pragma once

#include "core/simulation/frame.h"

#include <QStringList>

// A run that overflows within 400 steps, whatever the bundled model: explicit Euler at a long step, which is
// enough for those with no input, and a first input that grows without bound.
namespace oscilla::test {

Setup overflowingSetup(const ModelPtr& model);
/// The same, for the command line.
QStringList overflowingOptions(const Model& model);

double largestStateIn(const Frame& frame);

} // namespace oscilla::test

#pragma once

#include "core/simulation/columns.h"
#include "core/simulation/command.h"

namespace oscilla {

/// NAME_hat for each state. Where the model has such a name of its own, underscores follow.
std::vector<Column> estimateColumns(const Model& model);

/// Those, if the experiment has an observer at any time; otherwise none.
std::vector<Column> estimateColumns(const Experiment& experiment);

} // namespace oscilla

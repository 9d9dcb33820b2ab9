#pragma once

#include "core/analysis/branches/equations/varied_field.h"

namespace oscilla {

/// For each state, a change that counts as large near `middle`, whatever the units: the least that alters the
/// linearisation by half, or else the size of the motion, whose largest magnitudes are `sizes`.
std::vector<double> stateScales(VariedField& field, const BranchPlan& plan, std::span<const double> middle,
                                std::span<const double> sizes);

} // namespace oscilla

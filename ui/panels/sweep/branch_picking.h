#pragma once

#include "core/analysis/branches/branch_diagram.h"

#include <QPointF>

#include <functional>

namespace oscilla::ui {

/// The point that is drawn nearest to a click; a special point wins if it is close. Null in an empty diagram.
const BranchPoint* clickedPoint(const BranchDiagram& diagram, QPointF clicked,
                                const std::function<QPointF(QPointF)>& pixelOf);

/// Of the branches that pass this value, the point beside it on the one nearest to `height`, or without a
/// height on a stable one. Null if none passes.
const BranchPoint* pointBeside(const BranchDiagram& diagram, double value, std::optional<double> height);

/// "Unstable orbit at w = 1.5, with a period of 4.189 s. Multipliers: 1.71, 0.253."
std::string sentencesOnPoint(const BranchDiagram& diagram, const BranchPoint& point);

} // namespace oscilla::ui

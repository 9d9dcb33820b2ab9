#pragma once

#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/poles/modes.h"
#include "core/simulation/frame.h"
#include "ui/charts/chart.h"

namespace oscilla::ui {

/// A linearisation's modes, ready to split a state among them.
struct ModalView {
    explicit ModalView(const LinearAnalysis& analysis);

    /// Each mode's share of the energy of this state. The basis must be complete.
    std::vector<double> sharesOf(std::span<const double> state) const;
    std::vector<Complex> coordinatesOf(std::span<const double> state) const;
    std::vector<double> stateOf(std::span<const Complex> coordinates) const;

    ModelPtr model;
    std::vector<double> origin;
    ModalBasis basis;
    std::optional<Matrix> energy; ///< Without one, the sum of the squares of the states stands in.
};

/// The lowest modes over the degrees of freedom.
Chart modeShapeChart(const ModalView& view);

/// Each mode's share of the energy along a recorded run.
Chart modalEnergyChart(const ModalView& view, const Recording& recording);

} // namespace oscilla::ui

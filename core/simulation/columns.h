#pragma once

#include "core/model/model.h"

namespace oscilla {

struct Column {
    std::string name;
    std::string unit;
};

/// The layout of a row. A trajectory holds t, the states, the inputs, the outputs that are not states, and
/// energy, work and energy_error if the model has an energy, and the reactions' forces. For display a row
/// goes on with kinetic and potential (likewise), then step_size and state_error, which is NaN without the
/// true solution.
struct Columns {
    explicit Columns(const Model& model);

    /// Counted back from the end of a row, where no name of the model can be mistaken for them.
    static constexpr std::size_t stateErrorFromEnd = 1;
    static constexpr std::size_t energyErrorFromEnd =
        5; ///< Only where no column follows it; see energyError().

    std::vector<Column> all;
    std::size_t trajectoryCount = 0;
    std::vector<std::size_t> extraOutputs; ///< Indices of the outputs that have a column of their own.
    std::size_t firstForce = 0;

    std::size_t energyError() const { return firstForce - 1; }
    std::span<const Column> trajectory() const { return std::span(all).first(trajectoryCount); }
};

} // namespace oscilla

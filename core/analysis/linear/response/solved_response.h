#pragma once

#include "core/analysis/linear/response/transfer_function.h"
#include "core/base/progress.h"

namespace oscilla {

/// The response at iω from the amplitudes of the channel's states, on the turn of the phase that `factored`
/// has. Nothing where the amplitudes are mere rounding.
std::optional<FrequencyPoint> pointFromState(const Channel& channel, std::span<const Complex> state,
                                             FrequencyPoint factored);

/// TransferFunction::solvedAt() for many frequencies. A large matrix is first brought to a band, once.
std::vector<FrequencyPoint> solvedResponse(const TransferFunction& response, std::span<const double> omegas,
                                           const Progress& progress = {});

} // namespace oscilla

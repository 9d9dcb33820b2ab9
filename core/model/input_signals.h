#pragma once

#include "core/base/progress.h"
#include "core/model/model.h"

#include <functional>

// A signal as one model's input takes it.
namespace oscilla {

/// As parseSignal(), but the model's own names win over the kinds "noise" and "recording".
Signal parseSignalFor(const Model& model, std::string_view text, const Place& place);

/// The same, and a recording's file is read, from the working folder.
Signal readSignalText(const Model& model, std::string_view text, const Place& place,
                      const Progress& progress = {});

/// The signal as an expression in `graph`, a copy of the model's. `slotOf` gives what stands for each of the
/// signal's settings; without it they are constants.
Expr buildSignal(const Model& model, Graph& graph, std::size_t input, const Signal& signal,
                 const std::function<Expr(const double&)>& slotOf = {});

/// Throws InputError at `place` if the equations hold a derivative of the input that the signal lacks.
void requireDerivatives(const Model& model, std::size_t input, const Signal& signal,
                        std::span<const double> parameters, const Place& place);

/// Sentences on how a recording was read and converted, and on what may be wrong in a run that lasts `until`.
std::vector<std::string> signalNotices(const Model& model, std::size_t input, const Signal& signal,
                                       double until);

} // namespace oscilla

#pragma once

#include "core/io/fit_request.h"

namespace oscilla::ui {

/// What a table most likely shows of a model, and what is most likely to be fitted, for the user to correct.
FitRequest guessRequest(const MeasuredTable& table, const Model& model);

/// A match for this column, whose time is the nearest column of time on its left.
MatchRequest guessMatch(const MeasuredTable& table, std::size_t column, const Model& model,
                        std::size_t body = 0);

/// The next column after this one, going round, that has numbers and is no time.
std::size_t nextValueColumn(const MeasuredTable& table, std::size_t column);

} // namespace oscilla::ui

#pragma once

#include "core/model/model.h"

namespace oscilla {

/// Something that happens at one moment of a run.
struct Occurrence {
    enum class Kind { Event, Impact, Rest, Leave, Stick, Slip };

    Kind kind = Kind::Event;
    std::size_t source = 0; ///< The index of the model's event, or else of its reaction.
    double time = 0;

    bool isLike(const Occurrence& other) const { return kind == other.kind && source == other.source; }
};

/// An event's name, or "floor:impact".
std::string occurrenceName(const Model& model, const Occurrence& occurrence);

/// One of each that the model can have, at time 0.
std::vector<Occurrence> possibleOccurrences(const Model& model);

} // namespace oscilla

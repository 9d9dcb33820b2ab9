#pragma once

#include "core/analysis/sweep/sweep_plan.h"

// The parts of a plan as text. Reading throws InputError, which names the field.
namespace oscilla {

SweepAxis parseAxis(std::string_view text);
/// The same, but NAME=FROM:TO is enough, and then has this count.
SweepAxis parseRange(std::string_view text, std::size_t count);
Measure parseMeasure(std::string_view text);
SweepSection parseSection(std::string_view text);
Direction parseDirection(std::string_view text);
Shard parseShard(std::string_view text);

std::string axisText(const SweepAxis& axis);
std::string measureText(const Measure& measure);
std::string sectionText(const SweepSection& section);

} // namespace oscilla

#pragma once

#include "core/analysis/sweep/sweep_plan.h"

#include <map>

// Plans as options of the command line. Reading throws InputError, which names the option.
namespace oscilla {

using SweepWords = std::map<std::string, std::vector<std::string>>;

struct SweepOption {
    std::string name;
    std::string valueName;
    std::string help;
};
std::span<const SweepOption> sweepOptions();

/// `plan`, with each part that the words give replaced.
SweepPlan readSweepPlan(const SweepWords& words, SweepPlan plan = {});
/// Options and their values, which readSweepPlan() reads back.
std::vector<std::string> sweepWords(const SweepPlan& plan);

SweepAxis parseAxis(std::string_view text);
Shard parseShard(std::string_view text);
std::string measureText(const Measure& measure);

} // namespace oscilla

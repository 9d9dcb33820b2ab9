#pragma once

#include "core/expr/vocabulary.h"

#include <optional>

namespace oscilla {

/// name = text, or name[first..last] = text, as typed.
struct OdeEntry {
    std::string name;
    std::optional<IndexRange> range{};
    std::string text{};
    int line = 0;
    std::vector<std::string> arguments{}; ///< Of a function.
    std::vector<std::string> comments{};  ///< Those just above it.
    bool inBlock = false;                 ///< Its members are declared in turn with other arrays'.
};

/// A `global` line: the sign of the crossing, its condition, and its assignments in order.
struct OdeEvent {
    OdeEntry condition;
    int sign = 0;
    std::vector<OdeEntry> assignments{};
};

struct OdeSet {
    std::string name;
    int line = 0;
    std::vector<OdeEntry> values{};
};

/// The lines of an .ode file, sorted by kind.
struct OdeStatements {
    std::vector<std::string> heading; ///< The comments that open the file.
    std::vector<OdeEntry> parameters, functions, fixed, equations, auxiliaries, initials, options;
    std::vector<OdeEvent> events;
    std::vector<OdeSet> sets;
    std::vector<std::string> notices;
};

/// Each value of a parameter, a number and a lone initial value comes back as plain digits.
OdeStatements readOdeStatements(std::string_view text, const std::string& fileName);

/// XPPAUT reads as much of a value as is a number, and 0 if none is. Adds a notice unless that is all of it.
std::string odeNumber(const OdeEntry& entry, std::vector<std::string>& notices);

/// Adds the sentence once, unless there are many already.
void addOdeNotice(std::vector<std::string>& notices, const std::string& sentence);

[[noreturn]] void refuseAsNoOde(const std::string& what, const Place& place);

} // namespace oscilla

#pragma once

#include "core/base/errors.h"
#include "core/expr/separated_sum.h"

#include <map>
#include <span>
#include <unordered_set>
#include <vector>

namespace oscilla {

/// A function that a model defines. Each call reads the body again, with its own arguments.
struct UserFunction {
    std::vector<std::string> arguments;
    std::string body;
    Place place; ///< Of the body's first character.
};

struct IndexRange {
    long first = 0;
    long last = 0;

    long count() const { return last < first ? 0 : last - first + 1; }
};

/// Names that differ in their indices alone, as x[1] to x[N] do.
struct NameFamily {
    std::vector<IndexRange> ranges; ///< One an index. If some members are states, these are theirs.
    std::unordered_set<std::string> members;
    bool ofStates = false;
    bool periodic = false; ///< An index past one end comes in at the other.
};

/// What a model adds to the language, beside its names and tables.
struct Vocabulary {
    std::map<std::string, UserFunction> functions;
    std::map<std::string, NameFamily> families;
    /// While the model is read: the long sums met so far, by their text, range and first term.
    mutable std::map<std::tuple<std::string, long, long, Expr>, std::optional<SeparatedSum>> sums;
};

/// The most text that a model's families, sums and calls of functions may come to, written out.
inline constexpr std::size_t maxExpandedBytes = 16 << 20;
inline constexpr double largestIndex = 1e9;

/// Adds `count` copies of some text to the bytes so far. Throws InputError if that would pass the limit.
void countExpansion(std::size_t& expanded, double count, std::size_t bytes, const Place& place);

/// x[2] is x2, and x[2, 3] is x2_3.
std::string memberName(const std::string& stem, std::span<const long> indices);

/// x' is x_dot, and x'' is x_ddot.
std::string derivativeName(const std::string& name, int order);

/// Takes the primes off the end of the text, and returns their number.
int takePrimes(std::string_view& text);

} // namespace oscilla

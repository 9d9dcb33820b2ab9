#pragma once

#include <string_view>

// The characters beyond ASCII that people paste into formulas.
namespace oscilla {

/// The bytes of the first UTF-8 character, or nothing when the text is empty.
std::string_view firstCharacter(std::string_view text);

/// How a character is spelt inside a plain name: "θ" is "theta", "₁" is "1". Empty when no name holds it.
std::string_view spellingInName(std::string_view character);

/// The Greek letter with this name, or nothing.
std::string_view greekLetter(std::string_view name);

} // namespace oscilla

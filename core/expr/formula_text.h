#pragma once

#include "core/expr/formula.h"

namespace oscilla {

/// The formula on one line. An expression parses back, and dots are primes: x''.
std::string textOf(const Formula& formula);

/// The formula for LaTeX's mathematics mode, with amsmath.
std::string latexOf(const Formula& formula);

/// Any text, with the characters that mean something to LaTeX escaped.
std::string latexText(std::string_view text);

} // namespace oscilla

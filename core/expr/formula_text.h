#pragma once

#include "core/expr/formula.h"

namespace oscilla {

enum class Dialect { Oscilla, Python, Matlab };

/// The formula on one line. In Oscilla's dialect an expression parses back, and dots are primes: x''.
/// Python's needs NumPy as np, and MATLAB's a function choose(condition, a, b).
std::string textOf(const Formula& formula, Dialect dialect = Dialect::Oscilla);

/// The formula for LaTeX's mathematics mode, with amsmath.
std::string latexOf(const Formula& formula);

/// Any text, with the characters that mean something to LaTeX escaped.
std::string latexText(std::string_view text);

} // namespace oscilla

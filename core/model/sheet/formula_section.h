#pragma once

#include "core/expr/formula.h"

namespace oscilla {

/// Some formulas under a heading. The title and the note are plain text, and either may be empty.
struct FormulaSection {
    std::string title;
    std::string note;
    std::vector<Formula> lines;

    bool operator==(const FormulaSection&) const = default;
};

std::string sectionsAsText(std::span<const FormulaSection> sections);

/// A fragment for a document that uses amsmath. Long sums are broken into lines.
std::string sectionsAsLatex(std::span<const FormulaSection> sections);

} // namespace oscilla

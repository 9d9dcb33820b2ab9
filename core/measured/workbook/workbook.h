#pragma once

#include "core/measured/workbook/xml_part.h"

namespace oscilla {

/// What the sheets of a workbook (.xlsx) share, after ECMA-376: part 2 for the package, and part 1,
/// chapter 18, for the rest. Failures throw InputError.
struct Workbook {
    struct SheetEntry {
        std::string name;
        std::string part;
        bool hidden = false;
    };
    /// What a cell's format makes of its number, which for all but the first counts days.
    enum class Style { Number, Time, Date };

    static bool isIn(const ZipArchive& archive);
    explicit Workbook(const ZipArchive& archive);

    std::vector<SheetEntry> sheets; ///< Those with cells, and not those that are a chart.
    std::vector<std::string> sharedStrings;
    std::vector<Style> styles;
    double dayOf1970 = 25569;
};

/// Adds a closed element's text to a cell's string if it is a part of it, as a phonetic guide is not.
void appendTextRun(std::string& string, const XmlTag& tag, std::string_view text);

} // namespace oscilla

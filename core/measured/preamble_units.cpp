#include "core/measured/preamble_units.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/measured/heading.h"
#include "core/measured/units.h"

#include <algorithm>

namespace oscilla {
namespace {

using PreambleWords = std::vector<std::string>;

PreambleWords wordsOfRemark(const Record& record) {
    constexpr std::size_t longest = 400;
    std::string text;
    for (const Cell& cell : record.cells)
        text += cell.shownText() + ' ';
    text.resize(std::min(text.size(), longest));
    std::ranges::replace_if(
        text, [](char c) { return std::string_view("\t,;:=#%\"'()[]_").find(c) != std::string_view::npos; },
        ' ');
    PreambleWords words = splitList(text, ' ');
    for (std::string& word : words)
        if (word.ends_with('.'))
            word.pop_back();
    std::erase(words, "");
    return words;
}

bool saysUnit(const std::string& word) {
    const std::string folded = foldedText(word);
    return folded == "unit" || folded == "units" || folded == "timeunit" || folded == "timeunits" ||
           folded.ends_with("einheit") || folded.ends_with("einheiten");
}

bool leadsToUnit(const std::string& word) {
    return saysUnit(word) || word == "in" || word == "is" || word == "are";
}

/// The unit that follows the word at `subject`. Right after "unit" it counts even if it is not understood.
std::string unitStatedAfter(const PreambleWords& words, std::size_t subject) {
    std::size_t at = subject + 1;
    while (at + 1 < words.size() && leadsToUnit(words[at]))
        ++at;
    if (at == words.size() || (words[at - 1] != "in" && std::ranges::none_of(words, saysUnit)))
        return {};
    const std::string unit =
        at + 1 < words.size() && parseNumber(words[at]) ? words[at] + ' ' + words[at + 1] : words[at];
    return isUnit(unit) || (saysUnit(words[at - 1]) && at + 1 == words.size()) ? unit : "";
}

bool isSubjectOf(const std::string& word, const MeasuredColumn& column, bool isFirst) {
    if (namesTime(word) && word != "T")
        return column.heading.empty() ? isFirst : namesTime(column.heading);
    return !column.heading.empty() && wordsOfHeading(word) == wordsOfHeading(column.heading);
}

} // namespace

void applyPreambleUnits(std::span<const Record> preamble, MeasuredTable& table) {
    const auto lacksUnit = [](const MeasuredColumn& column) { return column.unit.empty(); };
    for (const Record& record : preamble) {
        const PreambleWords words = wordsOfRemark(record);
        const std::string line = "Line " + std::to_string(record.line);
        std::vector<std::string> taken;
        for (std::size_t subject = 0; subject < words.size(); ++subject) {
            const std::string unit = unitStatedAfter(words, subject);
            for (MeasuredColumn& column : table.columns)
                if (!unit.empty() && lacksUnit(column) &&
                    isSubjectOf(words[subject], column, &column == table.columns.data())) {
                    column.unit = unit;
                    taken.push_back(inQuotes(column.name) + " in " + unit);
                }
        }
        if (!taken.empty())
            table.notes.push_back(line + " gives " + joined(taken) + ".");
        else if (std::ranges::any_of(words, saysUnit) && std::ranges::any_of(table.columns, lacksUnit))
            table.notes.push_back(
                line + " reads " + inQuotes(record.shownText()) +
                ", but no column takes its unit from it (‹time-unit› and ‹scale› convert).");
    }
}

} // namespace oscilla

#include "core/base/ascii.h"
#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/measured/heading.h"
#include "core/measured/table_source.h"

#include <cmath>

namespace oscilla {
namespace {

/// The words of a name in lower case, each between single spaces.
std::string spacedWords(std::string_view name) {
    std::string words = " ";
    for (const char c : name) {
        if (isAsciiLetterOrDigit(c) || isBeyondAscii(c))
            words += inLowerCase(c);
        else if (!words.ends_with(' '))
            words += ' ';
    }
    return words.ends_with(' ') ? words : words + ' ';
}

} // namespace

std::size_t findColumn(const MeasuredTable& table, std::string_view text, const Place& place) {
    const std::vector<MeasuredColumn>& columns = table.columns;
    const std::string plain = withPlainSpaces(std::string(text));
    text = trimmed(plain);
    const auto number = parseNumber(text);
    if (number && *number >= 1 && *number <= static_cast<double>(columns.size()) &&
        *number == std::floor(*number))
        return static_cast<std::size_t>(*number) - 1;

    const std::string words = spacedWords(text);
    const std::function<bool(const MeasuredColumn&)> everLooser[]{
        [&](const auto& column) { return column.name == text; },
        [&](const auto& column) { return !text.empty() && withoutUnit(column.heading) == text; },
        [&](const auto& column) { return words != " " && spacedWords(withoutUnit(column.heading)) == words; },
        [&](const auto& column) {
            return !number && words != " " && spacedWords(column.name).find(words) != std::string::npos;
        },
    };
    for (const auto& fits : everLooser) {
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (!fits(columns[i]))
                continue;
            if (found && columns[*found].heading != columns[i].heading)
                throw InputError(place,
                                 inQuotes(text) + " may mean " + inQuotes(columns[*found].name) + " or " +
                                     inQuotes(columns[i].name),
                                 "Give the whole name, or the number: " + std::to_string(*found + 1) +
                                     " or " + std::to_string(i + 1) + '.');
            found = found.value_or(i);
        }
        if (found)
            return *found;
    }
    const std::vector<std::string> names = listOf(columns, &MeasuredColumn::name);
    throw InputError(place,
                     table.fileName + " has no column " + inQuotes(text) +
                         (table.tables.size() > 1 ? " in " + inQuotes(*table.format.table) + ", one of " +
                                                        tableList(table.tables) + " (‹table› chooses another)"
                                                  : ""),
                     number ? "Its columns count from 1 to " + std::to_string(columns.size()) + '.'
                            : suggestName(text, names));
}

} // namespace oscilla

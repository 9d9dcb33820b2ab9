#include "core/measured/rows.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/measured/cell_number.h"
#include "core/measured/clock_text.h"

#include <algorithm>

namespace oscilla {

bool Cell::isMissing() const {
    constexpr std::string_view words[]{"",  "nan", "-nan", "na", "n/a",  "#n/a",   "#nv",
                                       "-", "--",  "null", "?",  "none", "\u2013", "\u2014"};
    return !isTyped() &&
           std::ranges::any_of(words, [&](std::string_view word) { return equalButForCase(text, word); });
}

bool Cell::holdsNumber() const {
    return isTyped() || cellNumber(text, '.') || cellNumber(text, ',') || clockReading(text);
}

std::string Cell::shownText() const {
    return isTyped() ? exactText(number) : std::string(text);
}

std::size_t Record::numberCount() const {
    return std::ranges::count_if(cells, &Cell::holdsNumber);
}

std::string Record::shownText() const {
    if (!text.empty())
        return std::string(text);
    return joined(listOf(cells, &Cell::shownText), " | ");
}

std::vector<Record> firstRecords(RowSource& source, std::size_t fromLine) {
    constexpr std::size_t sampledRows = 1000;
    constexpr std::size_t sampledSize = 1 << 20;
    std::vector<Record> records;
    source.rewind();
    std::size_t size = 0;
    for (Record record; records.size() < sampledRows && size < sampledSize && source.next(record);)
        if (!record.cells.empty() && record.line >= fromLine) {
            size += std::max(record.text.size(), record.cells.size());
            records.push_back(record);
        }
    return records;
}

} // namespace oscilla

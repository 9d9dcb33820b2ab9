#include "core/measured/table_layout.h"

#include "core/base/ascii.h"
#include "core/base/text.h"
#include "core/measured/cell_number.h"

#include <algorithm>
#include <set>

namespace oscilla {
namespace {

using Records = std::vector<Record>;

/// How many numbers make a row of samples: two, unless hardly any row has more than one.
std::size_t leastNumbersInRow(const Records& records) {
    const auto rowsWith = [&](std::size_t count) {
        return std::ranges::count_if(records, [=](const Record& row) { return row.numberCount() >= count; });
    };
    return rowsWith(2) <= 2 && rowsWith(1) > 3 * rowsWith(2) ? 1 : 2;
}

/// An oscilloscope lists its settings beside its first samples, each value to the right of its own label.
bool holdsSettings(const std::vector<const Record*>& rows, std::size_t column) {
    constexpr std::size_t mostSettings = 60;
    std::set<std::string_view> labels;
    for (std::size_t row = 0; row < rows.size() && column > 0; ++row) {
        const std::vector<Cell>& cells = rows[row]->cells;
        if (column >= cells.size() || cells[column].isEmpty())
            continue;
        const Cell& label = cells[column - 1];
        if (row >= mostSettings || row + 3 >= rows.size() || label.isEmpty() || label.holdsNumber() ||
            !labels.insert(label.text).second)
            return false;
    }
    return !labels.empty();
}

/// A column counts when more than a few stray rows reach it, and is numeric when numbers outweigh text.
std::vector<bool> numericColumns(const Records& records, std::size_t leastNumbers) {
    std::vector<const Record*> rows;
    std::vector<int> balance;
    std::vector<std::size_t> widths;
    for (const Record& record : records) {
        if (record.numberCount() < leastNumbers)
            continue;
        rows.push_back(&record);
        widths.push_back(record.cells.size());
        balance.resize(std::max(balance.size(), record.cells.size()));
        for (std::size_t i = 0; i < record.cells.size(); ++i)
            balance[i] += record.cells[i].holdsNumber() ? 1 : record.cells[i].isMissing() ? 0 : -1;
    }
    std::ranges::sort(widths);
    std::vector<bool> numeric(widths.empty() ? 0 : widths[widths.size() * 3 / 4]);
    for (std::size_t i = 0; i < numeric.size(); ++i)
        numeric[i] = balance[i] > 0 && !holdsSettings(rows, i);
    return numeric;
}

enum class RowKind { Numbers, Mixed, Names, Other };

RowKind kindOfRow(const Record& record, const TableLayout& layout) {
    const std::size_t leading = layout.firstNumeric();
    std::size_t numbers = 0;
    std::size_t texts = 0;
    for (std::size_t i = 0; i < std::min(record.cells.size(), layout.numeric.size()); ++i) {
        if (!layout.numeric[i] || record.cells[i].isMissing())
            continue;
        if (record.cells[i].holdsNumber())
            ++numbers;
        else
            texts += i == leading ? layout.numeric.size() : 1;
    }
    if (numbers > 0)
        return numbers >= texts ? RowKind::Numbers : RowKind::Mixed;
    return texts > 0 && record.cells.size() > leading + 1 ? RowKind::Names : RowKind::Other;
}

/// In a single column nothing beside it tells such a sample from a name.
bool isDamagedSample(const Cell& cell) {
    const std::size_t mark = cell.text.find_first_of(".,");
    const auto isDigitAt = [&](std::size_t at) {
        return at < cell.text.size() && isAsciiDigit(cell.text[at]);
    };
    return cell.isMissing() || (cell.text.starts_with('#') && cell.text.ends_with('!')) ||
           equalButForCase(cell.text, "inf") || equalButForCase(cell.text, "infinity") ||
           (mark != std::string_view::npos && isDigitAt(mark - 1) && isDigitAt(mark + 1) &&
            isDigitAt(cell.text.size() - 1));
}

/// The numbers start after the last row of names that precedes three rows of them, or the longest run.
std::size_t firstDataRow(const Records& records, const TableLayout& layout, std::size_t leastNumbers) {
    std::size_t start = 0;
    std::size_t longest = 0;
    for (std::size_t row = 0, run = 0; row < records.size() && longest < 3; ++row) {
        run = kindOfRow(records[row], layout) == RowKind::Numbers ? run + 1 : 0;
        if (run > longest) {
            longest = run;
            start = row + 1 - run;
        }
    }
    // A mixed row right under the names is a damaged row of data; with no names above, it holds the names.
    std::optional<std::size_t> mixed;
    for (std::size_t row = start; row-- > 0;) {
        const RowKind kind = kindOfRow(records[row], layout);
        if (kind == RowKind::Names)
            return mixed == row + 1 ? *mixed : start;
        if (kind == RowKind::Mixed)
            mixed = row;
        else if (kind == RowKind::Numbers && records[row].numberCount() >= leastNumbers)
            start = row;
    }
    while (layout.numeric.size() == 1 && start > 0 && records[start - 1].cells.size() == 1 &&
           isDamagedSample(records[start - 1].cells[0]))
        --start;
    const bool loneTitle = start == 0 && records.size() > 1 && records[0].cells.size() < leastNumbers;
    return loneTitle ? 1 : start;
}

/// Rows from all over a long table, whose first rows may hold nothing but zeros.
void addSpreadRecords(Records& records, const RowSource& source, std::size_t leastNumbers) {
    constexpr int places = 200;
    const double seen = source.position();
    for (int i = 0; i < places && seen < 1; ++i)
        if (Record record = source.rowNear(seen + (1 - seen) * i / places);
            record.numberCount() >= leastNumbers)
            records.push_back(std::move(record));
}

/// Each column has the mark that its own cells prove, such as 0,5; failing that, the mark of the others.
/// A workbook's typed numbers and clock times prove nothing.
void detectDecimalMarks(TableLayout& layout, const Records& rows, bool betweenCommas,
                        const std::string& fileName) {
    std::vector<int> pointLead(layout.numeric.size());
    int wholeLead = 0;
    std::optional<std::pair<std::size_t, std::string_view>> doubtful;
    for (const Record& record : rows)
        for (std::size_t i = 0; i < std::min(record.cells.size(), pointLead.size()); ++i) {
            const std::string_view text = record.cells[i].text;
            const auto withPoint = cellNumber(text, '.');
            const auto withComma = cellNumber(text, ',');
            if (!layout.numeric[i] || withPoint == withComma)
                continue;
            layout.wholeNumbersOnly = false;
            const bool pointBetweenCommas = betweenCommas && text.find(',') == std::string_view::npos;
            const int vote = !withComma || pointBetweenCommas ? 1 : !withPoint ? -1 : 0;
            pointLead[i] += vote;
            wholeLead += vote;
            if (vote == 0 && !doubtful)
                doubtful = {record.line, text};
        }
    if (wholeLead == 0 && doubtful)
        throw InputError({fileName, static_cast<int>(doubtful->first)},
                         "the mark in " + inQuotes(doubtful->second) +
                             " may set off decimals or thousands, and no other number tells which",
                         "Choose the decimal mark (‹decimal› point or ‹decimal› comma).");
    for (const int lead : pointLead)
        layout.decimalMarks.push_back((lead != 0 ? lead : wholeLead) < 0 ? ',' : '.');
}

[[noreturn]] void refuseAsNoTable(const Records& records, bool isText, const std::string& fileName) {
    if (records.empty())
        throw InputError({fileName}, "holds no rows");
    const Record& example = records[records.size() / 2];
    throw InputError({fileName, static_cast<int>(example.line)},
                     "no column holds numbers; this line reads " + inQuotes(example.shownText()),
                     isText ? "Check the separator (‹separator›), and keep units out of the cells."
                            : "Keep one number in a cell, and units out of it.");
}

} // namespace

std::size_t TableLayout::firstNumeric() const {
    return std::ranges::find(numeric, true) - numeric.begin();
}

TableLayout detectLayout(RowSource& source, const TableFormat& format, const std::string& fileName) {
    TableLayout layout;
    const std::size_t fromLine = format.headerLine.value_or(0);
    Records records = firstRecords(source, fromLine);
    if (fromLine > 0) {
        if (records.empty() || records.front().line != fromLine)
            throw InputError({fileName}, "has no names on line " + std::to_string(fromLine),
                             "Choose another header line (‹header›).");
        layout.above.push_back(records.front());
        records.erase(records.begin());
    }
    const std::size_t leastNumbers = leastNumbersInRow(records);
    layout.numeric = numericColumns(records, leastNumbers);
    if (layout.firstNumeric() == layout.numeric.size())
        refuseAsNoTable(records, format.separator.has_value(), fileName);

    const auto firstData =
        records.begin() + static_cast<std::ptrdiff_t>(firstDataRow(records, layout, leastNumbers));
    layout.firstDataLine = firstData->line;
    layout.above.insert(layout.above.end(), records.begin(), firstData);
    std::copy_if(records.begin(), firstData, std::back_inserter(layout.strayRows),
                 [](const Record& record) { return record.numberCount() == record.cells.size(); });
    records.erase(records.begin(), firstData);
    if (format.decimalMark) {
        layout.decimalMarks.assign(layout.numeric.size(), *format.decimalMark);
        layout.wholeNumbersOnly = std::ranges::none_of(
            records, [](const Record& record) { return record.text.find('.') != std::string_view::npos; });
    } else {
        addSpreadRecords(records, source, leastNumbers);
        detectDecimalMarks(layout, records, format.separator == ',', fileName);
    }
    return layout;
}

} // namespace oscilla

#include "core/io/measured/table_layout.h"

#include "core/base/text.h"
#include "core/io/measured/cell_number.h"

#include <algorithm>

namespace oscilla {
namespace {

using Records = std::vector<Record>;

Records firstRecords(std::string_view text, char separator, std::size_t fromLine) {
    constexpr std::size_t sampledRows = 1000;
    constexpr std::size_t sampledBytes = 1 << 20;
    Records records;
    RecordReader reader(text, separator);
    std::size_t bytes = 0;
    for (Record record; records.size() < sampledRows && bytes < sampledBytes && reader.next(record);)
        if (!record.cells.empty() && record.line >= fromLine) {
            bytes += record.text.size();
            records.push_back(record);
        }
    return records;
}

std::size_t numberCountOf(const Record& record) {
    return std::ranges::count_if(record.cells, holdsNumber);
}

/// The right separator is the one that leaves most digits inside numbers: a wrong one cuts or glues them.
char detectSeparator(std::string_view text, std::size_t fromLine) {
    char best = ',';
    std::size_t mostDigits = 0;
    for (const auto& choice : separatorChoices()) {
        std::size_t digits = 0;
        for (const Record& record : firstRecords(text, choice.value, fromLine)) {
            if (numberCountOf(record) < 2)
                continue;
            for (const std::string_view cell : record.cells)
                if (holdsNumber(cell))
                    digits += std::ranges::count_if(cell, [](char c) { return c >= '0' && c <= '9'; });
        }
        // Spaces also find the numbers within a remark, so they must do clearly better.
        if (digits > (choice.value == ' ' ? mostDigits + mostDigits / 4 : mostDigits)) {
            mostDigits = digits;
            best = choice.value;
        }
    }
    return best;
}

/// A column counts when more than a few stray rows reach it, and is numeric when numbers outweigh text.
std::vector<bool> numericColumns(const Records& records) {
    std::vector<int> balance;
    std::vector<std::size_t> widths;
    for (const Record& record : records) {
        if (numberCountOf(record) < 2)
            continue;
        widths.push_back(record.cells.size());
        balance.resize(std::max(balance.size(), record.cells.size()));
        for (std::size_t i = 0; i < record.cells.size(); ++i)
            balance[i] += holdsNumber(record.cells[i]) ? 1 : isMissing(record.cells[i]) ? 0 : -1;
    }
    std::ranges::sort(widths);
    std::vector<bool> numeric(widths.empty() ? 0 : widths[widths.size() * 3 / 4]);
    for (std::size_t i = 0; i < numeric.size(); ++i)
        numeric[i] = balance[i] > 0;
    return numeric;
}

enum class RowKind { Numbers, Mixed, Names, Other };

RowKind kindOfRow(const Record& record, const TableLayout& layout) {
    std::size_t numbers = 0;
    std::size_t texts = 0;
    for (std::size_t i = 0; i < std::min(record.cells.size(), layout.numeric.size()); ++i) {
        if (!layout.numeric[i] || isMissing(record.cells[i]))
            continue;
        if (holdsNumber(record.cells[i]))
            ++numbers;
        else
            texts += i == layout.firstNumeric() && numbers == 0 ? layout.numeric.size() : 1;
    }
    if (numbers > 0)
        return numbers >= texts ? RowKind::Numbers : RowKind::Mixed;
    return texts > 0 && record.cells.size() > layout.firstNumeric() + 1 ? RowKind::Names : RowKind::Other;
}

/// The numbers start after the last row of names that precedes three rows of them, or the longest run.
std::size_t firstDataRow(const Records& records, const TableLayout& layout) {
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
        else if (kind == RowKind::Numbers && numberCountOf(records[row]) >= 2)
            start = row;
    }
    const bool loneTitle = start == 0 && records.size() > 1 && records[0].cells.size() == 1;
    return loneTitle ? 1 : start;
}

/// Rows from all over a long text, whose first rows may hold nothing but zeros.
void addSpreadRecords(Records& records, std::string_view text, char separator) {
    constexpr std::size_t places = 200;
    const std::size_t seen = records.back().text.data() + records.back().text.size() - text.data();
    for (std::size_t i = 0; i < places && seen + 2 < text.size(); ++i) {
        RecordReader reader(text.substr(seen + (text.size() - seen) * i / places, 1 << 16), separator);
        Record record;
        if (reader.next(record) && reader.next(record) && numberCountOf(record) >= 2) {
            record.line = 0;
            records.push_back(record);
        }
    }
}

/// Each column has the mark that its own cells prove, such as 0,5; failing that, the mark of the others.
void detectDecimalMarks(TableLayout& layout, const Records& rows, const std::string& fileName) {
    std::vector<int> pointLead(layout.numeric.size());
    int wholeLead = 0;
    std::optional<std::pair<std::size_t, std::string_view>> doubtful;
    for (const Record& record : rows)
        for (std::size_t i = 0; i < std::min(record.cells.size(), pointLead.size()); ++i) {
            const auto withPoint = cellNumber(record.cells[i], '.');
            const auto withComma = cellNumber(record.cells[i], ',');
            if (!layout.numeric[i] || withPoint == withComma)
                continue;
            layout.wholeNumbersOnly = false;
            const bool pointBetweenCommas =
                layout.separator == ',' && record.cells[i].find(',') == std::string_view::npos;
            const int vote = !withComma || pointBetweenCommas ? 1 : !withPoint ? -1 : 0;
            pointLead[i] += vote;
            wholeLead += vote;
            if (vote == 0 && !doubtful)
                doubtful = {record.line, record.cells[i]};
        }
    if (wholeLead == 0 && doubtful)
        throw InputError({fileName, static_cast<int>(doubtful->first)},
                         "the mark in " + inQuotes(doubtful->second) +
                             " may set off decimals or thousands, and no other number tells which",
                         "Choose the decimal mark (‹decimal› point or ‹decimal› comma).");
    for (const int lead : pointLead)
        layout.decimalMarks.push_back((lead != 0 ? lead : wholeLead) < 0 ? ',' : '.');
}

[[noreturn]] void refuseAsNoTable(const Records& records, const std::string& fileName) {
    if (records.empty())
        throw InputError({fileName}, "holds no rows");
    const Record& example = records[records.size() / 2];
    throw InputError({fileName, static_cast<int>(example.line)},
                     "no two columns hold numbers, for a time and a value; this line reads " +
                         inQuotes(example.text),
                     "Check the separator (‹separator›), and keep units out of the cells.");
}

} // namespace

std::size_t TableLayout::firstNumeric() const {
    return std::ranges::find(numeric, true) - numeric.begin();
}

TableLayout detectLayout(std::string_view text, const TableFormat& format, const std::string& fileName) {
    TableLayout layout;
    const std::size_t fromLine = format.headerLine.value_or(0);
    layout.separator = format.separator ? *format.separator : detectSeparator(text, fromLine);
    Records records = firstRecords(text, layout.separator, fromLine);
    if (fromLine > 0) {
        if (records.empty() || records.front().line != fromLine)
            throw InputError({fileName}, "has no names on line " + std::to_string(fromLine),
                             "Choose another header line (‹header›).");
        layout.above.push_back(records.front());
        records.erase(records.begin());
    }
    layout.numeric = numericColumns(records);
    if (std::ranges::count(layout.numeric, true) < 2)
        refuseAsNoTable(records, fileName);

    const auto firstData = records.begin() + static_cast<std::ptrdiff_t>(firstDataRow(records, layout));
    layout.firstDataLine = firstData->line;
    layout.above.insert(layout.above.end(), records.begin(), firstData);
    records.erase(records.begin(), firstData);
    if (format.decimalMark) {
        layout.decimalMarks.assign(layout.numeric.size(), *format.decimalMark);
        layout.wholeNumbersOnly = std::ranges::none_of(
            records, [](const Record& record) { return record.text.find('.') != std::string_view::npos; });
    } else {
        addSpreadRecords(records, text, layout.separator);
        detectDecimalMarks(layout, records, fileName);
    }
    return layout;
}

} // namespace oscilla

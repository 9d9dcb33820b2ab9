#include "core/io/measured/measured_table.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/measured/cell_number.h"
#include "core/io/measured/table_header.h"
#include "core/io/measured/table_source.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

/// Counts faults of one kind, and remembers the first.
struct FaultTally {
    std::size_t count = 0;
    std::string first;

    void add(std::size_t line, std::string_view text) {
        if (count++ == 0)
            first = "line " + std::to_string(line) + ": " + inQuotes(text);
    }

    void tell(std::vector<std::string>& notes, const std::string& one, const std::string& many) const {
        if (count > 0)
            notes.push_back(std::to_string(count) + ' ' +
                            (count == 1 ? one + ", on " : many + ", first on ") + first + '.');
    }
};

void checkHeader(const TableLayout& layout, const TableHeader& header, const TableFormat& format,
                 const std::string& fileName) {
    if (header.columns.size() > maxMeasuredColumns)
        throw InputError({fileName},
                         "has more than the limit of " + std::to_string(maxMeasuredColumns) + " columns");
    const bool oneName = layout.above.size() == 1 && header.line == 0 && layout.numeric.size() == 2;
    const bool moreCellsThanNames = header.line > 0 && header.namedCount < layout.numeric.size();
    if (layout.separator == ',' && layout.wholeNumbersOnly && !format.separator && !format.headerLine &&
        (oneName || moreCellsThanNames))
        throw InputError(
            {fileName, static_cast<int>(layout.firstDataLine)},
            "the rows have more cells than the header has names, so commas seem to mark decimals "
            "as well as columns",
            "Export two columns or more with tabs or semicolons, or choose the separator "
            "(‹separator› comma) if the numbers are whole.");
}

/// Counted before any is stored: short rows under a wide header take far more memory than their text.
void checkCellCount(std::string_view text, const MeasuredTable& table) {
    const auto endsLine = [](char c) { return c == '\n' || c == '\r'; };
    std::size_t lines = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
        lines += !endsLine(text[i]) && (i == 0 || endsLine(text[i - 1]));
    if (lines * table.columns.size() > maxMeasuredCells)
        throw InputError({table.fileName}, "has more than the limit of " +
                                               std::to_string(maxMeasuredCells / 1'000'000) +
                                               " million cells");
}

void readRows(std::string_view text, const TableLayout& layout, MeasuredTable& table,
              const Progress& progress) {
    checkCellCount(text, table);
    const std::size_t width = table.columns.size();
    const std::size_t leading = layout.firstNumeric();
    std::vector<char> marks = layout.decimalMarks;
    marks.resize(width, marks[leading]);
    FaultTally rows;
    FaultTally cells;
    std::vector<double> values(width);
    std::vector<std::size_t> unread;
    RecordReader reader(text, layout.separator);
    for (Record record; reader.next(record);) {
        if (record.line % 16384 == 0)
            progress.update(static_cast<double>(reader.position()) / static_cast<double>(text.size()));
        if (record.line < layout.firstDataLine || record.cells.empty())
            continue;
        std::ranges::fill(values, NAN);
        unread.clear();
        bool anyNumber = false;
        for (std::size_t i = 0; i < std::min(width, record.cells.size()); ++i) {
            if (const auto value = cellNumber(record.cells[i], marks[i])) {
                values[i] = *value;
                anyNumber = true;
            } else if (i < layout.numeric.size() && layout.numeric[i] && !isMissing(record.cells[i])) {
                unread.push_back(i);
            } else if (table.columns[i].numberCount == 0 && table.columns[i].textExample.empty()) {
                table.columns[i].textExample = record.cells[i];
            }
        }
        // A number beyond the last column means that the cells have slipped; a remark there does no harm.
        const bool slipped = record.cells.size() > width && holdsNumber(record.cells[width]);
        if (!anyNumber || slipped || (!unread.empty() && unread.front() == leading)) {
            rows.add(record.line, record.text);
            continue;
        }
        for (const std::size_t i : unread)
            cells.add(record.line, record.cells[i]);
        for (std::size_t i = 0; i < width; ++i) {
            table.columns[i].values.push_back(values[i]);
            table.columns[i].numberCount += !std::isnan(values[i]);
        }
    }
    if (rows.count > table.rowCount())
        throw InputError({table.fileName}, "most rows can't be read as numbers, first on " + rows.first,
                         "Check the separator and the decimal mark (‹separator›, ‹decimal›).");
    table.skippedRows = rows.count;
    rows.tell(table.notes, "row was skipped", "rows were skipped");
    cells.tell(table.notes, "cell that is no number was skipped", "cells that are no numbers were skipped");
}

} // namespace

std::span<const FormatChoice<Encoding>> encodingChoices() {
    static constexpr FormatChoice<Encoding> choices[]{
        {Encoding::Utf8, "utf-8", "UTF-8"},
        {Encoding::Utf16Little, "utf-16le", "UTF-16 LE"},
        {Encoding::Utf16Big, "utf-16be", "UTF-16 BE"},
        {Encoding::Windows1252, "windows-1252", "Windows-1252"}};
    return choices;
}

std::span<const FormatChoice<char>> separatorChoices() {
    static constexpr FormatChoice<char> choices[]{{'\t', "tab", "Tab"},
                                                  {';', "semicolon", "Semicolon"},
                                                  {'|', "bar", "Bar"},
                                                  {',', "comma", "Comma"},
                                                  {' ', "space", "Spaces"}};
    return choices;
}

std::span<const FormatChoice<char>> decimalMarkChoices() {
    static constexpr FormatChoice<char> choices[]{{'.', "point", "Point"}, {',', "comma", "Comma"}};
    return choices;
}

MeasuredTable parseMeasuredTable(std::string bytes, const std::string& fileName, TableFormat format,
                                 const Progress& progress) {
    MeasuredTable table{fileName, std::move(format)};
    const std::string text = tableText(std::move(bytes), table);
    const TableLayout layout = detectLayout(text, table.format, fileName);
    TableHeader header = readHeader(layout, table.format);
    checkHeader(layout, header, table.format, fileName);
    table.columns = std::move(header.columns);
    table.format.separator = layout.separator;
    table.format.decimalMark = layout.decimalMarks[layout.firstNumeric()];
    table.format.headerLine = header.line;
    readRows(text, layout, table, progress);
    return table;
}

MeasuredTable readMeasuredTable(const std::filesystem::path& path, const TableFormat& format,
                                const Progress& progress) {
    return parseMeasuredTable(readFile(path, maxMeasuredBytes), path.string(), format, progress);
}

} // namespace oscilla

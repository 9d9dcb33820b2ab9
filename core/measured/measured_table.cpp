#include "core/measured/measured_table.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/measured/preamble_units.h"
#include "core/measured/record_reader.h"
#include "core/measured/separator.h"
#include "core/measured/table_header.h"
#include "core/measured/table_rows.h"
#include "core/measured/table_source.h"

#include <algorithm>

namespace oscilla {
namespace {

void refuseCommasOfTwoKinds(const TableLayout& layout, const TableHeader& header,
                            const std::string& fileName) {
    const bool oneName = layout.above.size() == 1 && header.line == 0 && layout.numeric.size() == 2;
    const bool moreCellsThanNames = header.line > 0 && header.namedCount < layout.numeric.size();
    if (layout.wholeNumbersOnly && (oneName || moreCellsThanNames))
        throw InputError(
            {fileName, static_cast<int>(layout.firstDataLine)},
            "the rows have more cells than the header has names, so commas seem to mark decimals "
            "as well as columns",
            "Export it with tabs or semicolons, or choose the separator (‹separator› comma) if the numbers "
            "are whole.");
}

void readContent(TableContent& content, MeasuredTable& table, const Progress& progress) {
    const TableFormat given = table.format;
    std::unique_ptr<RowSource> source;
    if (const std::string* text = std::get_if<std::string>(&content)) {
        if (!given.separator)
            table.format.separator = detectSeparator(*text, given, table.fileName);
        source = std::make_unique<RecordReader>(*text, *table.format.separator);
    } else {
        source = std::move(std::get<std::unique_ptr<RowSource>>(content));
    }
    const TableLayout layout = detectLayout(*source, table.format, table.fileName);
    TableHeader header = readHeader(layout, table.format);
    if (header.columns.size() > maxMeasuredColumns)
        throw InputError({table.fileName},
                         "has more than the limit of " + std::to_string(maxMeasuredColumns) + " columns");
    if (table.format.separator == ',' && !given.separator && !given.headerLine)
        refuseCommasOfTwoKinds(layout, header, table.fileName);
    table.columns = std::move(header.columns);
    const auto names = std::ranges::find(layout.above, header.line, &Record::line);
    applyPreambleUnits({layout.above.begin(), names}, table);
    table.format.decimalMark = layout.decimalMarks[layout.firstNumeric()];
    table.format.headerLine = header.line;
    readRows(*source, layout, table, progress);
}

} // namespace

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

char formatChoiceNamed(std::span<const FormatChoice<char>> choices, const std::string& text,
                       const Place& place) {
    std::vector<std::string> ids;
    for (const auto& choice : choices) {
        if (text == choice.id || text == std::string(1, choice.value))
            return choice.value;
        ids.emplace_back(choice.id);
    }
    throw InputError(place, "can't be " + inQuotes(text), suggestName(text, ids));
}

MeasuredTable parseMeasuredTable(std::string bytes, const std::string& fileName, TableFormat format,
                                 const Progress& progress) {
    MeasuredTable table{fileName, std::move(format)};
    TableContent content = tableContent(std::move(bytes), table, progress.part(0, 0.9));
    try {
        readContent(content, table, progress.part(std::holds_alternative<std::string>(content) ? 0 : 0.9, 1));
    } catch (const InputError& error) {
        if (table.tables.size() < 2)
            throw;
        const std::string others = "This is " + inQuotes(*table.format.table) + " of " +
                                   tableList(table.tables) + " (‹table› chooses another).";
        throw InputError(error.place(), error.cause(),
                         error.suggestion().empty() ? others : error.suggestion() + ' ' + others);
    }
    return table;
}

MeasuredTable readMeasuredTable(const std::filesystem::path& path, const TableFormat& format,
                                const Progress& progress) {
    return parseMeasuredTable(readFile(path, maxMeasuredBytes), path.string(), format, progress);
}

} // namespace oscilla

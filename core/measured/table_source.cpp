#include "core/measured/table_source.h"

#include "core/base/files.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/measured/peer_record.h"
#include "core/measured/workbook/sheet.h"

#include <algorithm>

namespace oscilla {
namespace {

/// phyphox keeps notes on the device in meta/, and macOS adds a shadow of each file.
bool isRecordingName(const std::string& name) {
    const std::string path = '/' + name;
    const std::string extension = extensionOf(name);
    return path.find("/meta/") == std::string::npos && path.find("/__MACOSX/") == std::string::npos &&
           path.find("/.") == std::string::npos &&
           (extension == "csv" || extension == "tsv" || extension == "txt" || extension == "dat");
}

std::vector<std::string> recordingsIn(const ZipArchive& archive) {
    std::vector<std::string> names;
    std::ranges::copy_if(archive.names(), std::back_inserter(names), isRecordingName);
    return names;
}

std::vector<std::string> sheetNames(const Workbook& workbook) {
    return listOf(workbook.sheets, &Workbook::SheetEntry::name);
}

std::optional<std::size_t> requestedTable(const MeasuredTable& table) {
    const std::vector<std::string>& names = table.tables;
    if (names.empty())
        throw InputError({table.fileName}, "holds no .csv, .tsv, .txt or .dat file and no Excel sheet",
                         "Export the recording as CSV.");
    if (!table.format.table)
        return std::nullopt;
    const auto chosen = std::ranges::find(names, *table.format.table);
    if (chosen == names.end())
        throw InputError({table.fileName},
                         "has no table " + inQuotes(*table.format.table) + ", but " + tableList(names));
    return chosen - names.begin();
}

void noteTableTaken(MeasuredTable& table, std::size_t index) {
    table.format.table = table.tables[index];
    if (table.tables.size() > 1)
        table.notes.push_back("Of " + tableList(table.tables) + ", " + inQuotes(*table.format.table) +
                              " was read (‹table› chooses another).");
}

std::string unzippedTable(const ZipArchive& archive, MeasuredTable& table) {
    const std::vector<std::string>& names = table.tables = recordingsIn(archive);
    if (!requestedTable(table)) {
        // A text file beside the tables is mostly a note.
        const auto csv = std::ranges::find(names, "csv", [](const auto& name) { return extensionOf(name); });
        noteTableTaken(table, csv == names.end() ? 0 : csv - names.begin());
    }
    return archive.read(*table.format.table);
}

/// The first visible sheet with more rows of numbers than a cover or a summary has, or else the one with
/// most.
std::unique_ptr<Sheet> chosenSheet(const ZipArchive& archive, MeasuredTable& table,
                                   const Progress& progress) {
    const auto workbook = std::make_shared<const Workbook>(archive);
    table.tables = sheetNames(*workbook);
    if (const auto index = requestedTable(table))
        return std::make_unique<Sheet>(archive, workbook, *index, progress);
    constexpr std::size_t enoughRows = 30;
    std::unique_ptr<Sheet> best;
    std::size_t bestIndex = 0;
    std::size_t mostRows = 0;
    for (std::size_t i = 0; i < workbook->sheets.size() && mostRows < enoughRows; ++i) {
        if (workbook->sheets[i].hidden)
            continue;
        auto sheet = std::make_unique<Sheet>(archive, workbook, i, progress);
        // A label beside a number is a setting.
        const std::size_t rows = std::ranges::count_if(firstRecords(*sheet, 0), [](const Record& record) {
            const auto filled =
                std::ssize(record.cells) - std::ranges::count_if(record.cells, &Cell::isEmpty);
            return record.numberCount() >= (filled > 1 ? 2 : 1);
        });
        if (rows > mostRows || !best) {
            best = std::move(sheet);
            bestIndex = i;
            mostRows = rows;
        }
    }
    if (!best)
        throw InputError({table.fileName}, "has only hidden sheets: " + tableList(table.tables),
                         "Choose one (‹table›).");
    noteTableTaken(table, bestIndex);
    return best;
}

} // namespace

TableContent tableContent(std::string bytes, MeasuredTable& table, const Progress& progress) {
    if (bytes.starts_with("\xd0\xcf\x11\xe0"))
        throw InputError({table.fileName}, "is an Excel workbook of the old kind, or one with a password",
                         "Save it as .xlsx or CSV.");
    if (ZipArchive::recognises(bytes)) {
        const ZipArchive archive(bytes, table.fileName);
        if (Workbook::isIn(archive)) {
            table.format.encoding.reset();
            table.format.separator.reset();
            return chosenSheet(archive, table, progress);
        }
        bytes = unzippedTable(archive, table);
    } else if (table.format.table) {
        throw InputError({table.fileName},
                         "is no ZIP or workbook, so it has no table " + inQuotes(*table.format.table));
    }
    if (!table.format.encoding)
        table.format.encoding = detectEncoding(bytes);
    if (!isEncoding(*table.format.encoding))
        throw InputError({"‹encoding›"}, inQuotes(*table.format.encoding) + " is no known encoding",
                         "Some are utf-8, utf-16le, windows-1252, windows-1251, shift_jis and gb18030.");
    std::string text = withPlainSpaces(decodedText(bytes, *table.format.encoding));
    const std::string_view start = std::string_view(text).substr(0, 4096);
    if (std::ranges::count_if(start, [](unsigned char c) { return c < '\t'; }) > std::ssize(start) / 100)
        throw InputError({table.fileName}, "is not text in " + *table.format.encoding,
                         "Export the recording as CSV, or choose the encoding (‹encoding›).");
    if (auto rows = rowsOfPeerRecord(text, table.fileName)) {
        table.format = {table.format.table, table.format.encoding};
        return std::move(*rows);
    }
    return text;
}

std::string tableList(const std::vector<std::string>& names) {
    constexpr std::size_t mostListed = 12;
    std::vector<std::string> items;
    for (std::size_t i = 0; i < std::min(names.size(), mostListed); ++i)
        items.push_back(inQuotes(names[i]));
    if (names.size() > mostListed)
        items.push_back(std::to_string(names.size() - mostListed) + " more");
    return listInWords(items);
}

std::vector<std::string> tablesInFile(const std::filesystem::path& path) {
    try {
        const std::string bytes = readFile(path, maxMeasuredBytes);
        const ZipArchive archive(bytes, path.string());
        return Workbook::isIn(archive) ? sheetNames(Workbook(archive)) : recordingsIn(archive);
    } catch (const InputError&) {
        return {};
    }
}

} // namespace oscilla

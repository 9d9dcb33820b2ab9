#include "core/io/measured/table_source.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/measured/text_encoding.h"
#include "core/io/measured/workbook.h"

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

std::size_t chooseTable(MeasuredTable& table) {
    const std::vector<std::string>& names = table.tables;
    if (names.empty())
        throw InputError({table.fileName}, "holds no .csv, .tsv, .txt or .dat file and no Excel sheet",
                         "Export the recording as CSV.");
    if (!table.format.table) {
        // A text file beside the tables is mostly a note.
        const auto csv = std::ranges::find(names, "csv", [](const auto& name) { return extensionOf(name); });
        table.format.table = csv == names.end() ? names.front() : *csv;
        if (names.size() > 1)
            table.notes.push_back("Of " + std::to_string(names.size()) + " tables, " +
                                  inQuotes(*table.format.table) + " was read (‹table› chooses another).");
    }
    const auto chosen = std::ranges::find(names, *table.format.table);
    if (chosen == names.end())
        throw InputError({table.fileName}, "has no table " + inQuotes(*table.format.table),
                         suggestName(*table.format.table, names));
    return chosen - names.begin();
}

std::string unpackedTable(std::string_view bytes, MeasuredTable& table) {
    const ZipArchive archive(bytes, table.fileName);
    if (isWorkbook(archive)) {
        table.tables = sheetNames(archive);
        table.format.encoding = Encoding::Utf8;
        table.format.separator = '\t';
        table.format.decimalMark = table.format.decimalMark.value_or('.');
        return sheetText(archive, chooseTable(table));
    }
    std::ranges::copy_if(archive.names(), std::back_inserter(table.tables), isRecordingName);
    return archive.read(table.tables[chooseTable(table)]);
}

} // namespace

std::string tableText(std::string bytes, MeasuredTable& table) {
    if (bytes.starts_with("\xd0\xcf\x11\xe0"))
        throw InputError({table.fileName}, "is an Excel workbook of the old kind",
                         "Save it as .xlsx or CSV.");
    if (ZipArchive::recognises(bytes))
        bytes = unpackedTable(bytes, table);
    else if (table.format.table)
        throw InputError({table.fileName},
                         "is no ZIP or workbook, so it has no table " + inQuotes(*table.format.table));
    if (!table.format.encoding)
        table.format.encoding = detectEncoding(bytes);
    std::string text = decodedText(std::move(bytes), *table.format.encoding);
    const std::string_view start = std::string_view(text).substr(0, 4096);
    if (std::ranges::count_if(start, [](unsigned char c) { return c < '\t'; }) > std::ssize(start) / 100)
        throw InputError({table.fileName}, "is not text in any encoding that was tried",
                         "Export the recording as CSV, or choose the encoding (‹encoding›).");
    return text;
}

} // namespace oscilla

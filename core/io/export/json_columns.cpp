#include "core/base/json.h"
#include "core/io/export/column_files.h"

namespace oscilla {
namespace {

/// The whole document but for its numbers, which go between the brackets of each column's empty list.
std::string jsonOutline(const ColumnStore& store) {
    Json outline{{"model", store.modelName()}, {"integrators", store.integrators()}};
    std::vector<std::pair<std::string, Json>> units;
    std::vector<std::pair<std::string, Json>> columns;
    for (const Column& column : store.columns()) {
        units.emplace_back(column.name, column.unit);
        columns.emplace_back(column.name, Json::array());
    }
    outline["units"] = Json::object_t(units.begin(), units.end());
    outline["columns"] = Json::object_t(columns.begin(), columns.end());
    return jsonDocument(outline);
}

Json jsonBlock(ColumnStore& store, std::size_t column, std::size_t block) {
    const std::span<const double> values = store.read(column, block);
    if (!store.holdsIntegrators(column))
        return Json::array_t(values.begin(), values.end());
    Json names = Json::array();
    for (const double index : values)
        names.push_back(store.integrators()[static_cast<std::size_t>(index)]);
    return names;
}

} // namespace

void writeJsonColumns(ColumnStore& store, OutputFile& file, const Progress& progress) {
    const std::string outline = jsonOutline(store);
    std::string text;
    std::size_t written = 0;
    std::size_t lineEnd = outline.find('\n', outline.find("\n  \"columns\"") + 1);
    for (std::size_t column = 0; column < store.columns().size(); ++column) {
        lineEnd = outline.find('\n', lineEnd + 1);
        const std::size_t inside = outline.rfind(']', lineEnd);
        text.append(outline, written, inside - written);
        written = inside;
        for (std::size_t block = 0; block < store.blockCount(); ++block) {
            progress.update(store.fractionAt(column, block));
            if (const std::string list = jsonText(jsonBlock(store, column, block)); list != "[]")
                text.append(block > 0 ? "," : "").append(list, 1, list.size() - 2);
            writeWhenLong(text, file);
        }
    }
    file.write(text + outline.substr(written));
}

} // namespace oscilla

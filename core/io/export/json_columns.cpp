#include "core/base/json_writer.h"
#include "core/base/number_text.h"
#include "core/io/export/column_files.h"

#include <cmath>
#include <utility>

namespace oscilla {
namespace {

std::string jsonPreamble(const ColumnStore& store) {
    std::string text = "{\n  \"model\": " + quotedString(store.modelName()) + ",\n  \"integrators\": [";
    const char* separator = "";
    for (const std::string& integrator : store.integrators())
        text += std::exchange(separator, ", ") + quotedString(integrator);
    text += "],\n  \"units\": {";
    separator = "";
    for (const Column& column : store.columns())
        text += std::exchange(separator, ", ") + quotedString(column.name) + ": " + quotedString(column.unit);
    return text + "},\n  \"columns\": {";
}

/// Always with a point or an exponent, since readers make integers of "-0" and "12345678901234567890".
void appendJsonReal(std::string& text, double value) {
    if (!std::isfinite(value)) {
        text += "null";
        return;
    }
    const std::size_t start = text.size();
    appendExact(text, value);
    if (value == std::floor(value) && text.find('e', start) == std::string::npos)
        text += ".0";
}

} // namespace

void writeJsonColumns(ColumnStore& store, OutputFile& file, const Progress& progress) {
    std::string text = jsonPreamble(store);
    for (std::size_t column = 0; column < store.columns().size(); ++column) {
        text += (column == 0 ? "\n    " : ",\n    ") + quotedString(store.columns()[column].name) + ": [";
        const char* separator = "";
        for (std::size_t block = 0; block < store.blockCount(); ++block) {
            progress.update(store.fractionAt(column, block));
            for (const double value : store.read(column, block)) {
                text += std::exchange(separator, ",");
                if (store.holdsIntegrators(column))
                    text += quotedString(store.integrators()[static_cast<std::size_t>(value)]);
                else
                    appendJsonReal(text, value);
            }
            writeWhenLong(text, file);
        }
        text += ']';
    }
    file.write(text + "\n  }\n}\n");
}

} // namespace oscilla

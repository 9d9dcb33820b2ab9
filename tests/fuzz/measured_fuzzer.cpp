#include "core/measured/measured_table.h"
#include "tests/fuzz/fuzzer.h"

namespace oscilla {
namespace {

void fuzzMeasuredTable(std::string_view bytes) {
    const MeasuredTable table = parseMeasuredTable(std::string(bytes), "recording.csv");
    for (const MeasuredColumn& column : table.columns)
        if (column.values.size() != table.rowCount())
            throw std::logic_error("the columns differ in length");
    findColumn(table, table.columns.back().name);
}

} // namespace
} // namespace oscilla

OSCILLA_FUZZER(oscilla::fuzzMeasuredTable)

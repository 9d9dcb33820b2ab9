#pragma once

#include "core/measured/measured_table.h"
#include "core/measured/rows.h"

#include <memory>
#include <variant>

namespace oscilla {

/// Text in UTF-8, or the cells of a sheet.
using TableContent = std::variant<std::string, std::unique_ptr<RowSource>>;

/// Unpacks and decodes the bytes. Fills in the table's list of tables and the parts of its format that this
/// decides. Throws InputError for what is neither text nor a workbook.
TableContent tableContent(std::string bytes, MeasuredTable& table, const Progress& progress);

/// "'Cover', 'Data' and 'Old'", cut short when there are many.
std::string tableList(const std::vector<std::string>& names);

} // namespace oscilla

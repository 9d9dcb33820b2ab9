#pragma once

#include "core/io/measured/zip_archive.h"

// The values of an Excel workbook (.xlsx). Of a formula, it is the result that was saved with it.
namespace oscilla {

bool isWorkbook(const ZipArchive& archive);
std::vector<std::string> sheetNames(const ZipArchive& archive);

/// A sheet as UTF-8 text with tabs, in which line n is row n.
std::string sheetText(const ZipArchive& archive, std::size_t sheet);

} // namespace oscilla

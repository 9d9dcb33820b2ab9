#pragma once

#include "core/base/files.h"
#include "core/io/export/column_store.h"

// The formats that hold a trajectory column after column. None has a date: equal runs give equal bytes.
namespace oscilla {

void writeJsonColumns(ColumnStore& store, OutputFile& file, const Progress& progress);
void writeNpzColumns(ColumnStore& store, OutputFile& file, const Progress& progress);
void writeMatColumns(ColumnStore& store, OutputFile& file, const Progress& progress);

/// Throws InputError if a column of so many rows passes MATLAB's 2 GB a variable.
void checkMatRowCount(double rows, const Place& place);

/// Hands the text over and empties it, once it is long enough to be worth a call.
inline void writeWhenLong(std::string& text, OutputFile& file) {
    if (text.size() >= std::size_t{1} << 16) {
        file.write(text);
        text.clear();
    }
}

} // namespace oscilla

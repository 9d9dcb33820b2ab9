#pragma once

#include <string_view>
#include <vector>

namespace oscilla {

/// One row of a text table. Cells are views of the text, without their quotes and the spaces around them.
struct Record {
    std::size_t line = 0; ///< From 1.
    std::string_view text;
    std::vector<std::string_view> cells; ///< Up to the last that is not empty.
};

/// Splits text into records, at LF, CRLF or CR. A quoted cell may hold separators and a few line breaks; a
/// quote that is not closed at the end of a cell is plain text, and so swallows no rows.
class RecordReader {
public:
    /// A space as separator stands for any run of spaces and tabs.
    RecordReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

    /// False at the end of the text.
    bool next(Record& record);
    std::size_t position() const { return at_; }

private:
    bool endsCell(std::size_t at) const;
    void skipPadding(std::size_t& at) const;
    bool readQuoted(std::string_view& cell);

    std::string_view text_;
    char separator_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
};

/// Without the spaces around it: plain, no-break and zero-width ones, and the marks that end old files.
std::string_view withoutPadding(std::string_view cell);

} // namespace oscilla

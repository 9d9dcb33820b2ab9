#pragma once

#include "core/measured/rows.h"

namespace oscilla {

/// Splits text into records, at LF, CRLF or CR. A quoted cell may hold separators and line breaks. A quote
/// that is not closed at the end of a cell is plain text, as are ditto marks, and so swallows no rows.
class RecordReader final : public RowSource {
public:
    /// A space as separator stands for any run of spaces and tabs.
    RecordReader(std::string_view text, char separator) : text_(text), separator_(separator) {}

    bool next(Record& record) override;
    void rewind() override { at_ = line_ = 0; }
    double position() const override;
    Record rowNear(double position) const override;
    std::size_t mostRows() const override;

private:
    bool endsCell(std::size_t at) const;
    void skipPadding(std::size_t& at) const;
    std::size_t closingQuote(std::size_t opening) const;
    bool standsAlone(std::size_t quote) const;
    bool readQuoted(std::string_view& cell, Record& record);

    std::string_view text_;
    char separator_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
};

/// Without the spaces around it: plain, no-break and zero-width ones, and the marks that end old files.
std::string_view withoutPadding(std::string_view cell);

} // namespace oscilla

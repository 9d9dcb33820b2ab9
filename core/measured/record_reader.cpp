#include "core/measured/record_reader.h"

#include "core/measured/measured_table.h"

#include <algorithm>

namespace oscilla {

std::string_view withoutPadding(std::string_view cell) {
    constexpr std::string_view wideSpaces[]{"\u00a0", "\u2009", "\u202f", "\u200b", "\u3000", "\ufeff"};
    const auto isPlain = [](char c) { return static_cast<signed char>(c) > ' '; };
    const auto isBlank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
    while (!cell.empty() && !(isPlain(cell.front()) && isPlain(cell.back()))) {
        const std::size_t size = cell.size();
        cell.remove_prefix(isBlank(cell.front()));
        cell.remove_suffix(!cell.empty() && isBlank(cell.back()));
        for (const std::string_view space : wideSpaces) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
        if (cell.size() == size)
            break;
    }
    return cell;
}

bool RecordReader::endsCell(std::size_t at) const {
    if (at >= text_.size())
        return true;
    const char c = text_[at];
    return c == separator_ || c == '\n' || c == '\r' || (c == '\t' && separator_ == ' ');
}

void RecordReader::skipPadding(std::size_t& at) const {
    while (at < text_.size() && (text_[at] == ' ' || (text_[at] == '\t' && separator_ != '\t')))
        ++at;
}

/// The next quote that is not doubled, or npos.
std::size_t RecordReader::closingQuote(std::size_t opening) const {
    std::size_t at = text_.find('"', opening + 1);
    while (at != std::string_view::npos && text_.substr(at).starts_with("\"\""))
        at = text_.find('"', at + 2);
    return at;
}

bool RecordReader::standsAlone(std::size_t quote) const {
    std::size_t before = quote;
    std::size_t after = quote + 1;
    if (separator_ != ' ') {
        before = text_.substr(0, quote).find_last_not_of(' ') + 1;
        skipPadding(after);
    }
    return (before == 0 || endsCell(before - 1)) && endsCell(after);
}

bool RecordReader::readQuoted(std::string_view& cell, Record& record) {
    const std::size_t opening = at_ + (text_[at_] == '='); // Spreadsheets keep a cell as text with ="...".
    if (opening >= text_.size() || text_[opening] != '"')
        return false;
    const std::size_t closing = closingQuote(opening);
    if (closing == std::string_view::npos)
        return false;
    std::size_t after = closing + 1;
    if (separator_ != ' ')
        skipPadding(after);
    if (!endsCell(after))
        return false;

    std::size_t breaks = 0;
    std::size_t rows = 0;
    std::size_t separators = 0;
    for (std::size_t at = opening + 1; at < closing; ++at) {
        if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) {
            ++breaks;
            separators = 0;
        } else if (text_[at] == separator_ && breaks > 0) {
            rows += ++separators == std::max<std::size_t>(record.cells.size(), 1);
        }
    }
    if (rows > 0 && standsAlone(opening) && standsAlone(closing))
        return false; // Ditto marks in two rows.
    cell = text_.substr(opening + 1, closing - opening - 1);
    at_ = after;
    line_ += breaks;
    record.quotedRows += rows;
    return true;
}

bool RecordReader::next(Record& record) {
    if (at_ >= text_.size())
        return false;
    record.line = ++line_;
    record.cells.clear();
    record.quotedRows = 0;
    const std::size_t lineStart = at_;
    for (;; ++at_) {
        skipPadding(at_);
        std::string_view cell;
        if (at_ < text_.size() && !readQuoted(cell, record)) {
            std::size_t end = at_;
            while (!endsCell(end))
                ++end;
            cell = text_.substr(at_, end - at_);
            at_ = end;
        }
        cell = withoutPadding(cell);
        if (record.cells.size() <= maxMeasuredColumns) // One more, so that the excess is seen.
            record.cells.push_back({cell});
        if (at_ >= text_.size() || text_[at_] == '\n' || text_[at_] == '\r')
            break;
    }
    record.text = text_.substr(lineStart, at_ - lineStart);
    at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
    while (!record.cells.empty() && record.cells.back().isEmpty())
        record.cells.pop_back();
    return true;
}

double RecordReader::position() const {
    return at_ >= text_.size() ? 1 : static_cast<double>(at_) / static_cast<double>(text_.size());
}

Record RecordReader::rowNear(double position) const {
    const auto start = static_cast<std::size_t>(position * static_cast<double>(text_.size()));
    RecordReader reader(text_.substr(start, 1 << 16), separator_);
    Record record;
    if (!reader.next(record) || !reader.next(record)) // The first may be cut.
        return {};
    record.line = 0;
    return record;
}

std::size_t RecordReader::mostRows() const {
    const auto endsLine = [](char c) { return c == '\n' || c == '\r'; };
    std::size_t lines = 0;
    for (std::size_t i = 0; i < text_.size(); ++i)
        lines += !endsLine(text_[i]) && (i == 0 || endsLine(text_[i - 1]));
    return lines;
}

} // namespace oscilla

#include "core/io/measured/record_reader.h"

#include "core/io/measured/measured_table.h"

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

bool RecordReader::readQuoted(std::string_view& cell) {
    constexpr std::size_t mostBreaks = 3;
    constexpr std::size_t longestCell = 4096;
    const std::size_t start = at_ + (text_[at_] == '='); // Spreadsheets keep a cell as text with ="...".
    if (start >= text_.size() || text_[start] != '"')
        return false;
    std::size_t breaks = 0;
    const std::size_t limit = std::min(text_.size(), start + longestCell);
    for (std::size_t at = start + 1; at < limit && breaks <= mostBreaks; ++at) {
        breaks += text_[at] == '\n';
        if (text_[at] != '"')
            continue;
        std::size_t after = at + 1;
        if (after < text_.size() && text_[after] == '"') {
            ++at;
            continue;
        }
        if (separator_ != ' ')
            skipPadding(after);
        if (!endsCell(after))
            return false;
        cell = text_.substr(start + 1, at - start - 1);
        at_ = after;
        line_ += breaks;
        return true;
    }
    return false;
}

bool RecordReader::next(Record& record) {
    if (at_ >= text_.size())
        return false;
    record.line = ++line_;
    record.cells.clear();
    const std::size_t lineStart = at_;
    for (;; ++at_) {
        skipPadding(at_);
        std::string_view cell;
        if (at_ < text_.size() && !readQuoted(cell)) {
            std::size_t end = at_;
            while (!endsCell(end))
                ++end;
            cell = text_.substr(at_, end - at_);
            at_ = end;
        }
        cell = withoutPadding(cell);
        if (record.cells.size() <= maxMeasuredColumns) // One more, so that the excess is seen.
            record.cells.push_back(cell);
        if (at_ >= text_.size() || text_[at_] == '\n' || text_[at_] == '\r')
            break;
    }
    record.text = text_.substr(lineStart, at_ - lineStart);
    at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
    while (!record.cells.empty() && record.cells.back().empty())
        record.cells.pop_back();
    return true;
}

} // namespace oscilla

#include "core/measured/cell_number.h"

#include "core/base/ascii.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace oscilla {
namespace {

constexpr std::size_t longestNumber = 64;

std::size_t leadingDigits(std::string_view text) {
    return std::ranges::find_if_not(text, isAsciiDigit) - text.begin();
}

bool takePrefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes)
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            return true;
        }
    return false;
}

std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

/// Copies a number into the spelling that from_chars reads.
class NumberSpelling {
public:
    explicit NumberSpelling(std::string_view cell) : rest_(cell) {}

    std::optional<double> read(char decimalMark) {
        copySign();
        const bool mayGroup = !rest_.starts_with('0');
        const std::size_t leading = copyDigits();
        const std::string_view otherMark = decimalMark == '.' ? "," : ".";
        bool grouped = false;
        while (mayGroup && leading >= 1 && leading <= 3 && !rest_.starts_with(decimalMark) &&
               takePrefix(rest_, {otherMark, " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"})) {
            if (copyDigits() != 3)
                return std::nullopt;
            grouped = true;
        }
        if (rest_.starts_with(decimalMark)) {
            rest_.remove_prefix(1);
            plain_[size_++] = '.';
            if (copyDigits() == 0 && decimalMark == ',')
                return std::nullopt;
        }
        if (!grouped && !rest_.empty() && takePrefix(rest_, {"E", "e", "D", "d", "×10^", "*10^"})) {
            plain_[size_++] = 'e';
            copySign();
            copyDigits();
        }
        return rest_.empty() ? plainNumber({plain_.data(), size_}) : std::nullopt;
    }

private:
    void copySign() {
        if (rest_.empty() || isAsciiDigit(rest_[0]))
            return;
        if (takePrefix(rest_, {"-", "\u2212", "\u2013", "\u2010", "\u2011"}))
            plain_[size_++] = '-';
        else
            takePrefix(rest_, {"+"});
    }

    std::size_t copyDigits() {
        std::size_t count = 0;
        for (; count < rest_.size() && isAsciiDigit(rest_[count]); ++count)
            plain_[size_++] = rest_[count];
        rest_.remove_prefix(count);
        return count;
    }

    std::string_view rest_;
    std::array<char, longestNumber> plain_;
    std::size_t size_ = 0;
};

} // namespace

std::optional<double> cellNumber(std::string_view cell, char decimalMark) {
    cell.remove_prefix(cell.starts_with('\'')); // A spreadsheet's mark for a number kept as text.
    if (cell.empty() || cell.size() > longestNumber)
        return std::nullopt;
    if (decimalMark == '.')
        if (const auto value = plainNumber(cell))
            return value;
    const auto value = NumberSpelling(cell).read(decimalMark);
    if (value)
        return value;
    if (cell.find("\xef\xbc") != std::string_view::npos) // The wide digits of East Asian keyboards.
        if (const std::string narrow = normalisedText(cell); narrow != cell)
            return cellNumber(narrow, decimalMark);
    // Spreadsheets can show a negative number as (1.5) or 1.5-.
    const bool bracketed = cell.starts_with('(') && cell.ends_with(')');
    if (const auto digits = cell.substr(bracketed, cell.size() - 1 - bracketed);
        (bracketed || cell.ends_with('-')) && leadingDigits(digits) > 0) {
        const auto magnitude = NumberSpelling(digits).read(decimalMark);
        return magnitude ? std::optional(-*magnitude) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace oscilla

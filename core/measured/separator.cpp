#include "core/measured/separator.h"

#include "core/base/ascii.h"
#include "core/base/text.h"
#include "core/measured/cell_number.h"
#include "core/measured/record_reader.h"

#include <algorithm>

namespace oscilla {
namespace {

std::vector<Record> firstRecordsWith(std::string_view text, char separator, const TableFormat& format) {
    RecordReader reader(text, separator);
    return firstRecords(reader, format.headerLine.value_or(0));
}

std::size_t digitsInNumbers(const Record& record) {
    std::size_t digits = 0;
    for (const Cell& cell : record.cells)
        if (cell.holdsNumber())
            digits += std::ranges::count_if(cell.text, isAsciiDigit);
    return digits;
}

/// Lines such as 12,34 are two whole numbers, or one with a decimal comma.
bool commaMarksDecimals(std::string_view text, const TableFormat& format, const std::string& fileName) {
    const std::vector<Record> lines = firstRecordsWith(text, ';', format);
    std::vector<Record> split;
    std::size_t numbers = 0;
    for (const Record& line : lines) {
        const bool hasComma = line.text.find(',') != std::string_view::npos;
        const bool isNumber = line.cells.size() == 1 && cellNumber(line.cells[0].text, ',');
        numbers += isNumber;
        if (isNumber && hasComma)
            split.push_back(line);
        else if (hasComma && numbers > 0)
            return false;
    }
    if (split.size() < 2 || format.decimalMark)
        return split.size() >= 2 && format.decimalMark == ',';
    const auto first = std::ranges::find(lines, split.front().line, &Record::line);
    if (first != lines.begin() && first[-1].text.find(',') != std::string_view::npos)
        return false; // Two names.

    bool rises = true;
    double before = -INFINITY;
    for (const Record& line : split) {
        const std::string_view number = line.cells[0].text;
        const std::string_view decimals = number.substr(number.find(',') + 1);
        if (number.starts_with("-0,") || (decimals.size() > 1 && decimals[0] == '0') ||
            line.text.starts_with('"'))
            return true;
        const double whole = std::trunc(*cellNumber(number, ','));
        rises = rises && whole > before;
        before = whole;
    }
    if (!rises)
        throw InputError(
            {fileName, static_cast<int>(split.front().line)},
            inQuotes(split.front().text) + " may be one number or two",
            "Choose the comma as decimal mark or as separator (‹decimal› comma, or ‹separator› comma).");
    return false;
}

} // namespace

/// The right separator is the one that leaves most digits inside numbers: a wrong one cuts or glues them.
char detectSeparator(std::string_view text, const TableFormat& format, const std::string& fileName) {
    if (commaMarksDecimals(text, format, fileName))
        return ';';
    char best = ',';
    std::size_t mostDigits = 0;
    std::size_t digitsAlone = 0;
    for (const auto& choice : separatorChoices()) {
        std::size_t digits = 0;
        for (const Record& record : firstRecordsWith(text, choice.value, format))
            if (record.numberCount() >= 2)
                digits += digitsInNumbers(record);
            else if (choice.value == ',' && record.cells.size() == 1)
                digitsAlone += digitsInNumbers(record);
        // Spaces also find the numbers within a remark, so they must do clearly better.
        if (digits >
            (choice.value == ' ' ? std::max(mostDigits + mostDigits / 4, digitsAlone) : mostDigits)) {
            mostDigits = digits;
            best = choice.value;
        }
    }
    return best;
}

} // namespace oscilla

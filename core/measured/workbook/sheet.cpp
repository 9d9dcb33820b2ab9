#include "core/measured/workbook/sheet.h"

#include "core/base/ascii.h"
#include "core/base/text.h"
#include "core/measured/cell_number.h"
#include "core/measured/measured_table.h"
#include "core/measured/record_reader.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace oscilla {
namespace {

std::size_t wholeNumberOr(std::string_view text, std::size_t otherwise) {
    std::from_chars(text.data(), text.data() + text.size(), otherwise);
    return otherwise;
}

/// "AB7" is in column 28.
std::size_t columnOfReference(std::string_view reference, std::size_t otherwise) {
    std::size_t column = 0;
    for (const char letter : reference.substr(0, 3))
        if (isAsciiUpper(letter))
            column = 26 * column + (letter - 'A' + 1);
    return column > 0 ? column : otherwise;
}

/// A date's 15 digits leave some microseconds of rounding on what was a whole number of milliseconds.
double secondsOfDays(double days, Workbook::Style style, double dayOf1970) {
    const bool dated = days >= 366 && (style == Workbook::Style::Date || days > dayOf1970);
    const double seconds = 86400 * (dated ? days - dayOf1970 : days);
    const double rounded = std::round(1000 * seconds) / 1000;
    return std::abs(rounded - seconds) < 86400 * 3e-15 * std::abs(days) ? rounded : seconds;
}

} // namespace

struct Sheet::OpenCell {
    std::string type;
    std::size_t style = 0;
    std::string value;
    bool lacksResult = false;
};

Sheet::Sheet(const ZipArchive& archive, std::shared_ptr<const Workbook> workbook, std::size_t index,
             const Progress& progress)
    : workbook_(std::move(workbook)) {
    const Workbook::SheetEntry& entry = workbook_->sheets[index];
    if (!archive.has(entry.part))
        throw InputError({archive.fileName()},
                         "is a damaged workbook: the sheet " + inQuotes(entry.name) + " is missing");
    std::size_t line = 0;
    std::size_t column = 0;
    std::size_t area = 0;
    OpenCell cell;
    const auto open = [&](const XmlTag& tag) {
        if (tag.is("row", "c")) {
            column = columnOfReference(tag.attribute("r"), column + 1);
            cell.type = tag.attribute("t");
            cell.style = wholeNumberOr(tag.attribute("s"), 0);
            cell.value.clear();
            cell.lacksResult = false;
        } else if (tag.is("sheetData", "row")) {
            line = wholeNumberOr(tag.attribute("r"), line + 1);
            area += std::exchange(column, 0) > 0 && !columns_.empty() ? columns_.back() : 0;
        }
    };
    const auto keep = [&](const Cell& typed) {
        if (column > maxMeasuredColumns || area > maxMeasuredCells)
            throw InputError({archive.fileName()}, "has a sheet with more than the limit of " +
                                                       std::to_string(maxMeasuredColumns) + " columns or " +
                                                       std::to_string(maxMeasuredCells / 1'000'000) +
                                                       " million cells");
        if (rows_.empty() || rows_.back().line != line)
            rows_.push_back({line, cells_.size()});
        cells_.push_back(typed);
        columns_.push_back(static_cast<std::uint16_t>(std::max<std::size_t>(column, 1) - 1));
    };
    const auto close = [&](const XmlTag& tag, std::string_view text) {
        if (tag.is("c", "v"))
            cell.value = text;
        else if (tag.is("c", "f"))
            cell.lacksResult = cell.type != "str";
        else if (!tag.is("row", "c"))
            appendTextRun(cell.value, tag, text);
        else if (const Cell typed = typedCell(cell); !typed.isEmpty())
            keep(typed);
    };
    visitXml(archive, entry.part, {open, close}, progress);
}

/// The types are those of 18.18.11. A date of type "d" is ISO 8601 text, and an error is its name.
Cell Sheet::typedCell(const OpenCell& cell) {
    if (cell.value.empty())
        return {cell.lacksResult ? "a formula with no saved result" : ""};
    if (cell.type == "s") {
        const std::vector<std::string>& strings = workbook_->sharedStrings;
        const std::size_t index = wholeNumberOr(trimmed(cell.value), strings.size());
        return {index < strings.size() ? withoutPadding(strings[index]) : "a string that the workbook lacks"};
    }
    if (cell.type == "b")
        return {trimmed(cell.value) == "1" ? "TRUE" : "FALSE"};
    if (cell.type.empty() || cell.type == "n")
        if (const auto number = cellNumber(withoutPadding(cell.value), '.')) {
            const auto style = cell.style < workbook_->styles.size() ? workbook_->styles[cell.style]
                                                                     : Workbook::Style::Number;
            if (style == Workbook::Style::Number)
                return {.number = *number};
            const double seconds = secondsOfDays(*number, style, workbook_->dayOf1970);
            if (std::isfinite(seconds))
                return {.number = seconds, .isTime = true};
        }
    return {withoutPadding(strings_.emplace_back(cell.value))};
}

void Sheet::fill(Record& record, std::size_t row) const {
    record.line = rows_[row].line;
    record.cells.clear();
    const std::size_t end = row + 1 < rows_.size() ? rows_[row + 1].firstCell : cells_.size();
    for (std::size_t i = rows_[row].firstCell; i < end; ++i) {
        record.cells.resize(std::max<std::size_t>(record.cells.size(), columns_[i] + 1));
        record.cells[columns_[i]] = cells_[i];
    }
}

bool Sheet::next(Record& record) {
    if (nextRow_ == rows_.size())
        return false;
    fill(record, nextRow_++);
    return true;
}

double Sheet::position() const {
    return rows_.empty() ? 1 : static_cast<double>(nextRow_) / static_cast<double>(rows_.size());
}

Record Sheet::rowNear(double position) const {
    Record record;
    if (const auto row = static_cast<std::size_t>(position * static_cast<double>(rows_.size()));
        row < rows_.size())
        fill(record, row);
    return record;
}

} // namespace oscilla

#include "core/measured/table_rows.h"

#include "core/base/text.h"
#include "core/measured/cell_number.h"
#include "core/measured/clock_text.h"

#include <algorithm>

namespace oscilla {
namespace {

using Notation = MeasuredColumn::Notation;

/// Counts faults of one kind, and remembers the first.
struct FaultCount {
    std::size_t count = 0;
    std::string first;

    template <class Part>
    void add(std::size_t line, const Part& part, std::size_t number = 1) {
        if (count == 0)
            first = "line " + std::to_string(line) + ": " + inQuotes(part.shownText());
        count += number;
    }

    void tell(std::vector<std::string>& notes, const std::string& one, const std::string& many) const {
        if (count > 0)
            notes.push_back(std::to_string(count) + ' ' +
                            (count == 1 ? one + ", on " : many + ", first on ") + first + '.');
    }
};

struct CellValue {
    double value = NAN;
    double dayFirst = NAN; ///< The other reading of a date such as 3/4/2025.
    Notation notation = Notation::Number;
};

CellValue valueOfCell(const Cell& cell, char decimalMark) {
    if (cell.isTyped())
        return {cell.number, NAN, cell.isTime ? Notation::Clock : Notation::Number};
    if (const auto number = cellNumber(cell.text, decimalMark))
        return {*number};
    if (const auto clock = clockReading(cell.text))
        return {clock->monthFirst, clock->dayFirst == clock->monthFirst ? NAN : clock->dayFirst,
                clock->twoFields ? Notation::MinutesAndSeconds : Notation::Clock};
    return {};
}

double extentOf(const std::vector<double>& values) {
    double least = INFINITY;
    double most = -INFINITY;
    for (const double value : values) {
        least = std::fmin(least, value);
        most = std::fmax(most, value);
    }
    return most - least;
}

/// The order of day and month matters only where the date changes. Read wrongly, the next day is a month
/// away.
void settleDayOrder(MeasuredColumn& column, std::vector<double> dayFirst, std::vector<std::string>& notes) {
    dayFirst.resize(column.values.size(), NAN);
    for (std::size_t row = 0; row < dayFirst.size(); ++row)
        dayFirst[row] = std::isnan(dayFirst[row]) ? column.values[row] : dayFirst[row];
    const double saving = extentOf(column.values) - extentOf(dayFirst);
    if (std::abs(saving) < 1)
        return;
    if (saving > 0)
        column.values = std::move(dayFirst);
    notes.push_back("The dates of " + inQuotes(column.name) + " are read with the " +
                    (saving > 0 ? "day" : "month") + " first, which keeps them closer together.");
}

/// A remark or a repeated header, which stands for no sample.
bool isRemark(const Record& record, const MeasuredTable& table) {
    const auto first = std::ranges::find_if_not(record.cells, &Cell::isEmpty);
    const std::size_t column = std::min<std::size_t>(first - record.cells.begin(), table.columns.size() - 1);
    const bool error = first->isMissing() || first->text.ends_with('!') || first->text.ends_with('?');
    return (first->text.starts_with('#') && !error) || first->text.starts_with('%') ||
           first->text.starts_with("//") ||
           (!first->isTyped() && first->text == table.columns[column].heading);
}

class RowCollector {
public:
    RowCollector(const TableLayout& layout, MeasuredTable& table)
        : layout_(layout), table_(table), leading_(layout.firstNumeric()), marks_(layout.decimalMarks),
          values_(table.columns.size()), dayFirst_(table.columns.size()) {
        marks_.resize(values_.size(), marks_[leading_]);
        for (const Record& record : layout.strayRows)
            if (record.line != table.format.headerLine)
                rows_.add(record.line, record);
    }

    void add(const Record& record) {
        if (record.quotedRows > 0)
            quoted_.add(record.line, record, record.quotedRows);
        if (readCells(record)) {
            for (const std::size_t i : unread_)
                cells_.add(record.line, record.cells[i]);
            keepValues();
            return;
        }
        rows_.add(record.line, record);
        if (!isRemark(record, table_))
            table_.lostSamples.push_back(table_.rowCount());
    }

    void finish() {
        if (rows_.count > table_.rowCount())
            throw InputError({table_.fileName}, "most rows can't be read as numbers, first on " + rows_.first,
                             "Check the separator and the decimal mark (‹separator›, ‹decimal›).");
        table_.skippedRows = rows_.count;
        rows_.tell(table_.notes, "row was skipped", "rows were skipped");
        cells_.tell(table_.notes, "cell that is no number was skipped",
                    "cells that are no numbers were skipped");
        quoted_.tell(table_.notes, "line inside quotes is text and no sample",
                     "lines inside quotes are text and no samples");
        for (std::size_t i = 0; i < dayFirst_.size(); ++i)
            if (!dayFirst_[i].empty())
                settleDayOrder(table_.columns[i], std::move(dayFirst_[i]), table_.notes);
    }

private:
    /// False for a row that is no row of samples.
    bool readCells(const Record& record) {
        const std::size_t width = values_.size();
        std::ranges::fill(values_, CellValue());
        unread_.clear();
        bool anyNumber = false;
        for (std::size_t i = 0; i < std::min(width, record.cells.size()); ++i) {
            const Cell& cell = record.cells[i];
            MeasuredColumn& column = table_.columns[i];
            values_[i] = valueOfCell(cell, marks_[i]);
            if (!std::isnan(values_[i].value))
                anyNumber = true;
            else if (i < layout_.numeric.size() && layout_.numeric[i] && !cell.isMissing())
                unread_.push_back(i);
            else if (column.numberCount == 0 && column.textExample.empty())
                column.textExample = cell.text;
        }
        // A number beyond the last column means that the cells have slipped; a remark there does no harm.
        const bool slipped = record.cells.size() > width && record.cells[width].holdsNumber();
        // Text in the place of the time marks a row such as "Mean, 2.3".
        const bool labelled = !unread_.empty() && unread_.front() == leading_;
        return anyNumber && !slipped && !labelled;
    }

    void keepValues() {
        for (std::size_t i = 0; i < values_.size(); ++i) {
            MeasuredColumn& column = table_.columns[i];
            if (!std::isnan(values_[i].dayFirst)) {
                dayFirst_[i].resize(column.values.size(), NAN);
                dayFirst_[i].push_back(values_[i].dayFirst);
            }
            column.values.push_back(values_[i].value);
            column.numberCount += !std::isnan(values_[i].value);
            column.notation = std::max(column.notation, values_[i].notation);
        }
    }

    const TableLayout& layout_;
    MeasuredTable& table_;
    std::size_t leading_;
    std::vector<char> marks_;
    std::vector<CellValue> values_;
    std::vector<std::size_t> unread_;
    std::vector<std::vector<double>> dayFirst_; ///< Empty for a column with no date that reads both ways.
    FaultCount rows_;
    FaultCount cells_;
    FaultCount quoted_;
};

} // namespace

void readRows(RowSource& source, const TableLayout& layout, MeasuredTable& table, const Progress& progress) {
    // Counted before any is stored: short rows under a wide header take far more memory than their text.
    const std::size_t mostRows = source.mostRows();
    if (mostRows * table.columns.size() > maxMeasuredCells)
        throw InputError({table.fileName}, "has more than the limit of " +
                                               std::to_string(maxMeasuredCells / 1'000'000) +
                                               " million cells");
    for (MeasuredColumn& column : table.columns)
        column.values.reserve(mostRows);
    RowCollector collector(layout, table);
    source.rewind();
    for (Record record; source.next(record);) {
        if (record.line % 16384 == 0)
            progress.update(source.position());
        if (record.line >= layout.firstDataLine && !record.cells.empty())
            collector.add(record);
    }
    collector.finish();
}

} // namespace oscilla

#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

// A table's cells as its file has them, before any is known to be a name or a sample.
namespace oscilla {

/// Text, which may spell a number, or a number that a workbook stores as one.
struct Cell {
    std::string_view text; ///< Without its quotes and the spaces around it.
    double number = NAN;
    bool isTime = false; ///< The number is a date or a time of day, in seconds.

    bool isTyped() const { return !std::isnan(number); }
    bool isEmpty() const { return text.empty() && !isTyped(); }
    /// Empty, or one of the words that stand for no value, such as NaN and #N/A.
    bool isMissing() const;
    /// With either decimal mark, or as a clock time.
    bool holdsNumber() const;
    std::string shownText() const;
};

struct Record {
    std::size_t line = 0;       ///< From 1.
    std::string_view text;      ///< Empty in a workbook.
    std::vector<Cell> cells;    ///< Up to the last that is not empty.
    std::size_t quotedRows = 0; ///< Further lines inside a quoted cell that have the shape of rows.

    std::size_t numberCount() const;
    std::string shownText() const;
};

/// The rows of a text or of a sheet. Cells are views, which hold as long as the source and its text do.
class RowSource {
public:
    virtual ~RowSource() = default;

    /// False after the last row.
    virtual bool next(Record& record) = 0;
    virtual void rewind() = 0;
    /// How far next() has come, from 0 to 1.
    virtual double position() const = 0;
    /// A row from about this position, whose line may not be known. It has no cells if there is none.
    virtual Record rowNear(double position) const = 0;
    /// At least the number of rows that are not blank.
    virtual std::size_t mostRows() const = 0;
};

/// The first rows from a line on that are not blank: enough to tell how the table is laid out.
std::vector<Record> firstRecords(RowSource& source, std::size_t fromLine);

} // namespace oscilla

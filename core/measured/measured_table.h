#pragma once

#include "core/base/errors.h"
#include "core/base/progress.h"

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

// A recording as lab programs and spreadsheets save it.
namespace oscilla {

constexpr std::size_t maxMeasuredBytes = std::size_t{512} << 20; ///< Of a file, and of a table in a ZIP.
constexpr std::size_t maxMeasuredColumns = 4096;
constexpr std::size_t maxMeasuredCells = 100'000'000;

/// How a file is written. What is left empty is told from the content.
struct TableFormat {
    std::optional<std::string> table;    ///< A file in a ZIP, or a sheet of a workbook.
    std::optional<std::string> encoding; ///< Any name that ICU knows.
    std::optional<char> separator;       ///< A space stands for any run of spaces and tabs.
    std::optional<char> decimalMark;
    std::optional<std::size_t> headerLine; ///< The line of the names, from 1; 0 when there is none.

    bool operator==(const TableFormat&) const = default;
};

/// One value of an override, as typed after its option and as shown in the window.
template <class Value>
struct FormatChoice {
    Value value;
    std::string_view id;
    std::string_view label;
};

std::span<const FormatChoice<char>> separatorChoices();
std::span<const FormatChoice<char>> decimalMarkChoices();
/// By its id, or the character itself. Throws InputError at `place`.
char formatChoiceNamed(std::span<const FormatChoice<char>> choices, const std::string& text,
                       const Place& place);

struct MeasuredColumn {
    /// Clock times and dates are held as seconds, whatever the heading says.
    enum class Notation { Number, MinutesAndSeconds, Clock };

    std::string name;    ///< Unique in its table.
    std::string heading; ///< As in the file, where it may repeat.
    std::string unit;
    std::vector<double> values; ///< One a row; NaN where the cell holds no number.
    std::size_t numberCount = 0;
    std::string textExample; ///< Of a column that holds text and not numbers.
    Notation notation = Notation::Number;
};

struct MeasuredTable {
    std::string fileName;
    TableFormat format;              ///< What was used.
    std::vector<std::string> tables; ///< The files of a ZIP, or the sheets of a workbook that have cells.
    std::vector<MeasuredColumn> columns;
    std::size_t skippedRows = 0;
    /// For each skipped row that was a damaged sample, and no remark, how many rows were kept before it.
    std::vector<std::size_t> lostSamples;
    std::vector<std::string> notes; ///< Sentences on all that was skipped or chosen, for the user.

    std::size_t rowCount() const { return columns.front().values.size(); }
};

/// Throws InputError, with the line and the override that helps, for a file that is ambiguous or no table.
MeasuredTable readMeasuredTable(const std::filesystem::path& path, const TableFormat& format = {},
                                const Progress& progress = {});
MeasuredTable parseMeasuredTable(std::string bytes, const std::string& fileName, TableFormat format = {},
                                 const Progress& progress = {});

/// The tables that a ZIP or a workbook holds, also where none of them can be read. Otherwise nothing.
std::vector<std::string> tablesInFile(const std::filesystem::path& path);

/// A column by its number from 1, its name, or a part of its name that no other has. Of columns with the
/// same heading it is the first. Throws InputError at `place`.
std::size_t findColumn(const MeasuredTable& table, std::string_view text, const Place& place = {});

} // namespace oscilla

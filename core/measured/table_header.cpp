#include "core/measured/table_header.h"

#include "core/base/text.h"
#include "core/measured/heading.h"
#include "core/measured/units.h"

#include <algorithm>
#include <map>
#include <set>

namespace oscilla {
namespace {

using Headings = std::vector<std::string>;

/// One line of text, with single spaces, and doubled quotes made single.
std::string tidyHeading(std::string_view cell) {
    std::string text;
    for (std::size_t at = 0; at < cell.size(); ++at) {
        if (static_cast<unsigned char>(cell[at]) > ' ')
            text += cell[at];
        else if (!text.ends_with(' '))
            text += ' ';
        at += cell.substr(at).starts_with("\"\"");
    }
    return text;
}

/// Between runs of spaces, a name of several words is known by the wider gaps around it.
Headings splitAtWideGaps(std::string_view line) {
    Headings headings;
    for (line = trimmed(line); !line.empty();) {
        const std::size_t gap = std::min({line.find("  "), line.find('\t'), line.size()});
        headings.push_back(tidyHeading(line.substr(0, gap)));
        line = trimmed(line.substr(gap));
    }
    return headings;
}

Headings headingsOf(const Record& record, std::size_t width, bool betweenSpaces) {
    const bool splitUp = betweenSpaces && record.cells.size() > width;
    if (splitUp)
        if (Headings wide = splitAtWideGaps(record.text.substr(record.text.starts_with('#')));
            wide.size() == width)
            return wide;
    Headings headings;
    for (const Cell& whole : record.cells) {
        const std::string text = whole.shownText();
        std::string_view cell = text;
        const bool first = &whole == &record.cells.front();
        if (first && (cell.starts_with('#') || cell.starts_with('%')) && (cell.size() > 1 || splitUp))
            cell = trimmed(cell.substr(1));
        if (splitUp && !headings.empty() && (cell.starts_with('(') || cell.starts_with('[')))
            headings.back() += ' ' + tidyHeading(cell);
        else if (!splitUp || !cell.empty())
            headings.push_back(tidyHeading(cell));
    }
    return headings;
}

bool isInBrackets(std::string_view cell) {
    return cell.starts_with('(') || cell.starts_with('[');
}

/// Names such as "t, s, v, a" are mostly units too, so the cell under a time decides where there is one.
bool holdsUnits(const Headings& row, const Headings& names) {
    const auto looksLikeUnit = [](std::string_view cell) { return isInBrackets(cell) || isUnit(cell); };
    if (const auto dashes = std::ranges::count(row, "-");
        dashes > 0 && dashes + std::ranges::count(row, "") == std::ssize(row))
        return true;
    const std::size_t time = std::ranges::find_if(names, namesTime) - names.begin();
    if (std::ranges::any_of(row, [](const std::string& cell) { return !isUnit(cell) && namesTime(cell); }))
        return false;
    if (time < std::min(row.size(), names.size()) && row.size() <= names.size() &&
        (looksLikeUnit(row[time]) || namesCount(row[time]) || row[time].find(":m") != std::string::npos))
        return true;
    return 2 * std::ranges::count_if(row, looksLikeUnit) > std::ssize(row) - std::ranges::count(row, "");
}

/// Where one name ends in its unit, as t_ms does, x_cm beside it does too.
void settleDoubtfulUnits(std::vector<MeasuredColumn>& columns) {
    const auto anyEndsIn = [&](const auto& endingOf) {
        return std::ranges::any_of(
            columns, [&](const auto& column) { return column.heading.ends_with(endingOf(column)); });
    };
    if (anyEndsIn([](const auto& column) { return '_' + column.unit; }) &&
        !anyEndsIn([](const auto&) { return "_out"; }))
        for (MeasuredColumn& column : columns)
            if (column.unit.empty())
                column.unit = doubtfulUnitIn(column.heading);
}

/// Columns with one heading are told apart by their group, as in "mass A: x", or else by a count.
void nameUniquely(std::vector<MeasuredColumn>& columns, const Headings& groups) {
    std::map<std::string, int> uses;
    for (const MeasuredColumn& column : columns)
        ++uses[column.heading];
    std::set<std::string> taken;
    std::string group;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (i < groups.size() && !groups[i].empty())
            group = groups[i];
        const std::string& heading = columns[i].heading;
        const std::string stem = heading.empty()                       ? "Column " + std::to_string(i + 1)
                                 : uses[heading] > 1 && !group.empty() ? group + ": " + heading
                                                                       : heading;
        columns[i].name = stem;
        if (!taken.insert(stem).second)
            columns[i].name += ", column " + std::to_string(i + 1);
    }
}

} // namespace

TableHeader readHeader(const TableLayout& layout, const TableFormat& format) {
    std::vector<std::pair<std::size_t, Headings>> rows;
    for (const Record& record : layout.above)
        if (format.headerLine != 0 &&
            (record.cells.size() > 1 || layout.numeric.size() == 1 || record.line == format.headerLine))
            rows.emplace_back(record.line,
                              headingsOf(record, layout.numeric.size(), format.separator == ' '));

    TableHeader header;
    Headings units;
    Headings names;
    Headings groups;
    if (rows.size() > 1 && holdsUnits(rows.back().second, rows[rows.size() - 2].second)) {
        units = rows.back().second;
        rows.pop_back();
    }
    // Vernier's text format has a row of symbols between names and units.
    if (format.headerLine || (!rows.empty() && layout.above.front().text.starts_with("Vernier Format")))
        rows.resize(format.headerLine ? std::min<std::size_t>(rows.size(), 1)
                                      : std::max<std::size_t>(rows.size() - 1, 1));
    if (!rows.empty())
        std::tie(header.line, names) = rows.back();
    if (rows.size() > 1 && rows[rows.size() - 2].first + 1 == header.line)
        groups = rows[rows.size() - 2].second;
    if (format.separator == ' ' && names.size() > layout.numeric.size()) {
        header.line = 0; // A sentence, or names that can't be told apart.
        names.clear();
    }

    header.namedCount = names.size();
    header.columns.resize(std::max(names.size(), layout.numeric.size()));
    names.resize(header.columns.size());
    units.resize(header.columns.size());
    for (std::size_t i = 0; i < header.columns.size(); ++i) {
        header.columns[i].heading = names[i];
        const std::string below = isInBrackets(units[i]) ? unitInHeading(units[i]) : units[i];
        header.columns[i].unit = Cell{below}.isMissing() ? unitInHeading(names[i]) : below;
    }
    settleDoubtfulUnits(header.columns);
    nameUniquely(header.columns, groups);
    return header;
}

} // namespace oscilla

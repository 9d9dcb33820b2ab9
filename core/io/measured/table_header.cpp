#include "core/io/measured/table_header.h"

#include "core/base/text.h"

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
        const bool noBreak = cell.substr(at).starts_with("\u00a0");
        if (static_cast<unsigned char>(cell[at]) > ' ' && !noBreak)
            text += cell[at];
        else if (!text.ends_with(' '))
            text += ' ';
        at += noBreak || cell.substr(at).starts_with("\"\"");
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

Headings headingsOf(const Record& record, const TableLayout& layout) {
    const std::size_t width = layout.numeric.size();
    const bool splitUp = layout.separator == ' ' && record.cells.size() > width;
    if (splitUp)
        if (Headings wide = splitAtWideGaps(record.text.substr(record.text.starts_with('#')));
            wide.size() == width)
            return wide;
    Headings headings;
    for (std::string_view cell : record.cells) {
        const bool first = cell.data() == record.cells.front().data();
        if (first && (cell.starts_with('#') || cell.starts_with('%')) && (cell.size() > 1 || splitUp))
            cell = trimmed(cell.substr(1));
        if (splitUp && !headings.empty() && (cell.starts_with('(') || cell.starts_with('[')))
            headings.back() += ' ' + tidyHeading(cell);
        else if (!splitUp || !cell.empty())
            headings.push_back(tidyHeading(cell));
    }
    return headings;
}

/// Where the last pair of brackets stands, and its length.
std::pair<std::size_t, std::size_t> unitBrackets(std::string_view heading) {
    const std::size_t close = heading.find_last_of(")]");
    int depth = 0;
    for (std::size_t at = close + 1; at-- > 0;) {
        depth += (heading[at] == ')' || heading[at] == ']') - (heading[at] == '(' || heading[at] == '[');
        if (depth == 0)
            return {at, close + 1 - at};
    }
    return {0, 0};
}

/// As microcontrollers' logs have it: time_ms, distance_cm, millis. In x_cm the ending may mean the centre of
/// mass, so a length needs a whole word before it.
std::string_view unitInName(std::string_view name) {
    if (name == "millis" || name == "micros")
        return name == "millis" ? "ms" : "us";
    const std::size_t bar = name.rfind('_');
    const std::string_view ending = bar == std::string_view::npos ? "" : name.substr(bar + 1);
    const bool isUnit =
        ending == "ms" || ending == "us" || ending == "deg" || ending == "mm" || (ending == "cm" && bar > 2);
    return isUnit ? ending : "";
}

std::string unitIn(std::string_view heading) {
    const auto [at, length] = unitBrackets(heading);
    if (length > 0)
        return std::string(trimmed(heading.substr(at + 1, length - 2)));
    const std::size_t slash = heading.find(" / ");
    return std::string(slash == std::string_view::npos ? unitInName(heading) : heading.substr(slash + 3));
}

bool looksLikeUnits(const Headings& row) {
    constexpr std::string_view units[]{"s",   "sec", "seconds", "ms", "µs", "us", "min", "m",  "cm", "mm",
                                       "rad", "deg", "°",       "N",  "V",  "mV", "J",   "kg", "Hz", "g"};
    const auto isUnit = [&](std::string_view cell) {
        return cell.starts_with('(') || cell.starts_with('[') ||
               std::ranges::count(units, cell.substr(0, cell.find_first_of("/^ "))) > 0;
    };
    return 2 * std::ranges::count_if(row, isUnit) > std::ssize(row) - std::ranges::count(row, "");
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

std::string withoutUnit(std::string_view heading) {
    const auto [at, length] = unitBrackets(heading);
    if (length == 0)
        return std::string(heading.substr(0, heading.find(" / ")));
    return std::string(trimmed(heading.substr(0, at))) + std::string(heading.substr(at + length));
}

bool isTimeColumn(const MeasuredColumn& column) {
    std::string name = withoutUnit(column.heading);
    std::ranges::transform(name, name.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; });
    return column.numberCount > 1 && (name == "t" || name.find("time") != std::string::npos ||
                                      column.unit == "s" || column.unit == "ms" || column.unit == "us");
}

TableHeader readHeader(const TableLayout& layout, const TableFormat& format) {
    std::vector<std::pair<std::size_t, Headings>> rows;
    for (const Record& record : layout.above)
        if (format.headerLine != 0 && (record.cells.size() > 1 || record.line == format.headerLine))
            rows.emplace_back(record.line, headingsOf(record, layout));

    TableHeader header;
    Headings units;
    Headings names;
    Headings groups;
    if (rows.size() > 1 && looksLikeUnits(rows.back().second)) {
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
    if (layout.separator == ' ' && names.size() > layout.numeric.size()) {
        header.line = 0; // A sentence, or names that can't be told apart.
        names.clear();
    }

    header.namedCount = names.size();
    header.columns.resize(std::max(names.size(), layout.numeric.size()));
    names.resize(header.columns.size());
    units.resize(header.columns.size());
    for (std::size_t i = 0; i < header.columns.size(); ++i) {
        header.columns[i].heading = names[i];
        const bool bracketed = units[i].starts_with('(') || units[i].starts_with('[');
        header.columns[i].unit = units[i].empty() ? unitIn(names[i])
                                 : bracketed      ? unitIn(units[i])
                                                  : units[i];
    }
    nameUniquely(header.columns, groups);
    return header;
}

} // namespace oscilla

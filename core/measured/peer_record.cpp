#include "core/measured/peer_record.h"

#include "core/base/errors.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/measured/units.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

/// Takes a number off the front. Fortran may leave no space before the next one's sign.
std::optional<double> takePeerNumber(std::string_view& text) {
    double value = 0;
    const auto [end, error] =
        std::from_chars(text.data() + text.starts_with('+'), text.data() + text.size(), value);
    if (error != std::errc() || !std::isfinite(value))
        return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return value;
}

/// "NPTS= 501, DT= .02 SEC" and the older "501 .02 NPTS, DT" both give the count first.
std::vector<double> numbersInPeerLine(std::string_view line) {
    std::vector<double> numbers;
    while (!line.empty())
        if (const auto number = takePeerNumber(line))
            numbers.push_back(*number);
        else
            line.remove_prefix(1);
    return numbers;
}

/// From "acceleration time series in units of g". Where the line gives no unit, it is PEER's usual one.
std::string peerHeading(const std::string& line, const Place& place) {
    const auto mentions = [&](std::string_view word) { return line.find(word) != std::string::npos; };
    using Kind = std::pair<std::string, std::string>;
    auto [name, unit] = mentions("velocity")       ? Kind{"Velocity", "cm/s"}
                        : mentions("displacement") ? Kind{"Displacement", "cm"}
                                                   : Kind{"Acceleration", "g"};
    for (const std::string_view lead : {" in ", "units of "})
        if (const std::size_t start = line.rfind(lead) + lead.size(); mentions(lead))
            unit = line.substr(start, line.find_first_of(" .,\r", start) - start);
    if (!isUnit(unit))
        throw InputError(place, "the unit " + inQuotes(unit) + " of this PEER record is not understood");
    return name + " (" + unit + ")";
}

} // namespace

std::optional<std::string> rowsOfPeerRecord(std::string_view text, const std::string& fileName) {
    const char lineEnd = text.substr(0, 400).find('\n') == std::string_view::npos ? '\r' : '\n';
    std::string above;
    std::string line;
    int number = 0;
    while (line.find("npts") == std::string::npos || line.find("dt") == std::string::npos) {
        const std::size_t end = text.substr(0, 400).find(lineEnd);
        if (++number > 6 || end == std::string_view::npos)
            return std::nullopt;
        above = std::exchange(line, foldedText(text.substr(0, end)));
        text.remove_prefix(end + 1);
    }
    const std::vector<double> settings = numbersInPeerLine(line);
    const std::string_view first = text.substr(0, text.find(lineEnd));
    if (settings.size() < 2 || first.find_first_not_of("0123456789+-.eE \t\r") != std::string_view::npos ||
        (numbersInPeerLine(first).size() < 3 && above.find("units of") == std::string::npos))
        return std::nullopt;
    const double count = settings[0];
    const double step = settings[1];
    if (count < 2 || step <= 0)
        throw InputError({fileName, number}, "a PEER record needs an NPTS of 2 or more and a DT above 0");

    // 3/100 is the 0.03 that was meant, and 3 * 0.01 may not be.
    const double rate = std::round(1 / step);
    std::string rows = "Time (s)," + peerHeading(above, {fileName, number - 1}) + "\n";
    ++number;
    for (std::size_t i = 0; static_cast<double>(i) < count; ++i) {
        const std::string_view blank = text.substr(0, text.find_first_not_of(" \t\r\n"));
        number += static_cast<int>(std::ranges::count(blank, lineEnd));
        text.remove_prefix(blank.size());
        if (text.empty())
            throw InputError({fileName}, "is cut short: it has " + std::to_string(i) + " of its " +
                                             exactText(count) + " samples");
        const std::string_view field = text;
        const auto value = takePeerNumber(text);
        if (!value || text.starts_with('.'))
            throw InputError({fileName, number},
                             inQuotes(field.substr(0, field.find_first_of(" \r\n"))) + " is no number",
                             value ? "Put a space between numbers that touch." : "");
        appendExact(rows, 1 / rate == step ? static_cast<double>(i) / rate : static_cast<double>(i) * step);
        appendExact(rows += ',', *value);
        rows += '\n';
    }
    // The last line may be filled up with zeros.
    if (std::ranges::any_of(numbersInPeerLine(text), [](double value) { return value != 0; }))
        throw InputError({fileName, number},
                         "has more samples than the " + exactText(count) + " of its NPTS");
    return rows;
}

} // namespace oscilla

#include "core/analysis/sweep/sweep_words.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

constexpr double largestCount = 1e6;

std::size_t parseCount(std::string_view text, const Place& place) {
    const double value = parseConstant(text, place);
    if (value < 1 || value > largestCount || value != std::floor(value))
        throw InputError(place, inQuotes(text) + " is not a whole number from 1 to 1000000");
    return static_cast<std::size_t>(value);
}

} // namespace

Measure parseMeasure(std::string_view text) {
    const Place place{"‹measure›"};
    const std::vector<std::string> parts = splitList(text, ':');
    const std::string id = parts.empty() ? "" : parts[0];
    std::vector<std::string> ids;
    for (const MeasureKind& kind : measureKinds()) {
        ids.emplace_back(kind.id);
        if (kind.id != id)
            continue;
        if (!kind.takesColumn && parts.size() > 1)
            throw InputError(place, id + " is a measure of the whole model, and takes no column");
        if (kind.takesColumn && (parts.size() != 2 || parts[1].empty()))
            throw InputError(place, inQuotes(text) + " does not name one column", "Write " + id + ":COLUMN.");
        return {kind.kind, kind.takesColumn ? parts[1] : ""};
    }
    throw InputError(place, "there is no measure " + inQuotes(id), suggestName(id, ids));
}

SweepSection parseSection(std::string_view text) {
    const Place place{"‹section›"};
    if (const auto sides = splitList(text, '='); sides.size() == 2)
        return {SweepSection::Kind::Crossing, sides[0], parseConstant(sides[1], place)};
    const std::vector<std::string> parts = splitList(text, ':');
    if (parts.size() >= 2 && parts[0] == "event")
        return {SweepSection::Kind::Event, joined(std::span(parts).subspan(1), ":")};
    if (parts.size() == 2 && parts[0] == "peak")
        return {SweepSection::Kind::Peak, parts[1]};
    if ((parts.size() == 1 || parts.size() == 2) && parts[0] == "strobe")
        return {.period = parts.size() == 2 ? parts[1] : ""};
    throw InputError(place, inQuotes(text) + " is no section",
                     "Write strobe, strobe:PERIOD, peak:COLUMN, COLUMN=LEVEL or event:NAME.");
}

std::string sectionText(const SweepSection& section) {
    if (section.kind == SweepSection::Kind::Crossing)
        return section.column + "=" + exactText(section.level);
    if (section.kind == SweepSection::Kind::Peak)
        return "peak:" + section.column;
    if (section.kind == SweepSection::Kind::Event)
        return "event:" + section.column;
    return section.period.empty() ? "strobe" : "strobe:" + section.period;
}

Direction parseDirection(std::string_view text) {
    std::vector<std::string> names;
    for (const Direction direction : {Direction::None, Direction::Up, Direction::Down, Direction::Both})
        if (names.emplace_back(nameOf(direction)) == text)
            return direction;
    throw InputError({"‹direction›"}, "there is no direction " + inQuotes(text), suggestName(text, names));
}

SweepAxis parseAxis(std::string_view text) {
    const Place place{"‹vary›"};
    const std::vector<std::string> sides = splitList(text, '=');
    const auto parts = sides.size() == 2 ? splitList(sides[1], ':') : std::vector<std::string>();
    const bool logarithmic = parts.size() == 4 && parts[3] == "log";
    if (parts.size() != 3 && !logarithmic)
        throw InputError(place, inQuotes(text) + " is no range",
                         "Write NAME=FROM:TO:COUNT, or NAME=FROM:TO:COUNT:log.");
    const SweepAxis axis{plainName(sides[0]), parseConstant(parts[0], place), parseConstant(parts[1], place),
                         parseCount(parts[2], place), logarithmic};
    if (logarithmic && std::min(axis.from, axis.to) <= 0)
        throw InputError(place, "both ends of a logarithmic range must be above 0");
    return axis;
}

Shard parseShard(std::string_view text) {
    const Place place{"‹shard›"};
    const std::vector<std::string> parts = splitList(text, '/');
    if (parts.size() != 2)
        throw InputError(place, inQuotes(text) + " is no shard", "Write I/N, such as 2/8.");
    const Shard shard{parseCount(parts[0], place), parseCount(parts[1], place)};
    if (shard.index > shard.count)
        throw InputError(place, "there is no shard " + parts[0] + " of " + parts[1], "I counts from 1 to N.");
    return shard;
}

SweepAxis parseRange(std::string_view text, std::size_t count) {
    const std::vector<std::string> sides = splitList(text, '=');
    const std::size_t parts = sides.size() == 2 ? splitList(sides[1], ':').size() : 0;
    if (parts < 2)
        throw InputError({"‹vary›"}, inQuotes(text) + " is no range", "Write NAME=FROM:TO.");
    return parseAxis(std::string(text) + (parts == 2 ? ":" + std::to_string(count) : ""));
}

std::string axisText(const SweepAxis& axis) {
    return axis.name + "=" + exactText(axis.from) + ":" + exactText(axis.to) + ":" +
           std::to_string(axis.count) + (axis.logarithmic ? ":log" : "");
}

std::string measureText(const Measure& measure) {
    const MeasureKind& kind = measureKinds()[static_cast<std::size_t>(measure.kind)];
    return std::string(kind.id) + (kind.takesColumn ? ":" + measure.column : "");
}

} // namespace oscilla

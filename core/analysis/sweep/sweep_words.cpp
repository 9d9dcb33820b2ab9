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

Measure parseMeasure(std::string_view text) {
    const Place place{"--measure"};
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
    const Place place{"--section"};
    if (const auto sides = splitList(text, '='); sides.size() == 2)
        return {SweepSection::Kind::Crossing, sides[0], parseConstant(sides[1], place)};
    const std::vector<std::string> parts = splitList(text, ':');
    if (parts.size() == 2 && parts[0] == "peak")
        return {SweepSection::Kind::Peak, parts[1]};
    if ((parts.size() == 1 || parts.size() == 2) && parts[0] == "strobe")
        return {.period = parts.size() == 2 ? parts[1] : ""};
    throw InputError(place, inQuotes(text) + " is no section",
                     "Write strobe, strobe:PERIOD, peak:COLUMN or COLUMN=LEVEL.");
}

std::string sectionText(const SweepSection& section) {
    if (section.kind == SweepSection::Kind::Crossing)
        return section.column + "=" + exactText(section.level);
    if (section.kind == SweepSection::Kind::Peak)
        return "peak:" + section.column;
    return section.period.empty() ? "strobe" : "strobe:" + section.period;
}

Direction parseDirection(std::string_view text) {
    std::vector<std::string> names;
    for (const Direction direction : {Direction::None, Direction::Up, Direction::Down, Direction::Both})
        if (names.emplace_back(nameOf(direction)) == text)
            return direction;
    throw InputError({"--direction"}, "there is no direction " + inQuotes(text), suggestName(text, names));
}

/// The items of all the lists given for an option.
std::vector<std::string> listedItems(const SweepWords& words, const std::string& option) {
    std::vector<std::string> items;
    if (const auto given = words.find(option); given != words.end())
        for (const std::string& list : given->second)
            std::ranges::copy(splitList(list), std::back_inserter(items));
    return items;
}

std::optional<std::string> lastWord(const SweepWords& words, const std::string& option) {
    const auto given = words.find(option);
    return given == words.end() || given->second.empty() ? std::nullopt : std::optional(given->second.back());
}

} // namespace

std::span<const SweepOption> sweepOptions() {
    static const SweepOption options[] = {
        {"vary", "NAME=FROM:TO:COUNT",
         "Sweep a parameter, an initial value or an input setting such as u.omega; add :log for equal "
         "ratios, "
         "and give it twice for a map"},
        {"measure", "MEASURE",
         "max:, min:, rms:, final:, mean: or amplitude: of a column, lyapunov, or stability; repeatable"},
        {"section", "WHEN", "Sample each run: strobe, strobe:PERIOD, peak:COLUMN, or COLUMN=LEVEL going up"},
        {"keep", "COLUMNS", "The columns of a section's samples; the states by default"},
        {"settle", "T", "Observe from this time on"},
        {"direction", "WAY",
         "up, down or both: start each run where its neighbour along the last --vary ended"},
    };
    return options;
}

SweepAxis parseAxis(std::string_view text) {
    const Place place{"--vary"};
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
    const Place place{"--shard"};
    const std::vector<std::string> parts = splitList(text, '/');
    if (parts.size() != 2)
        throw InputError(place, inQuotes(text) + " is no shard", "Write I/N, such as 2/8.");
    const Shard shard{parseCount(parts[0], place), parseCount(parts[1], place)};
    if (shard.index > shard.count)
        throw InputError(place, "there is no shard " + parts[0] + " of " + parts[1], "I counts from 1 to N.");
    return shard;
}

std::string measureText(const Measure& measure) {
    const MeasureKind& kind = measureKinds()[static_cast<std::size_t>(measure.kind)];
    return std::string(kind.id) + (kind.takesColumn ? ":" + measure.column : "");
}

SweepPlan readSweepPlan(const SweepWords& words, SweepPlan plan) {
    if (const auto items = listedItems(words, "vary"); !items.empty()) {
        plan.axes.clear();
        std::ranges::transform(items, std::back_inserter(plan.axes), parseAxis);
    }
    if (const auto items = listedItems(words, "measure"); !items.empty()) {
        plan.measures.clear();
        std::ranges::transform(items, std::back_inserter(plan.measures), parseMeasure);
    }
    if (const auto text = lastWord(words, "section")) {
        SweepSection section = parseSection(*text);
        if (plan.section)
            section.kept = plan.section->kept;
        plan.section = section;
    }
    if (const auto items = listedItems(words, "keep"); !items.empty()) {
        if (!plan.section)
            throw InputError({"--keep"}, "only a section keeps columns", "Add --section.");
        plan.section->kept = items;
    }
    if (const auto text = lastWord(words, "settle"))
        plan.settle = parseConstant(*text, {"--settle"});
    if (const auto text = lastWord(words, "direction"))
        plan.direction = parseDirection(*text);
    return plan;
}

std::vector<std::string> sweepWords(const SweepPlan& plan) {
    std::vector<std::string> words;
    const auto add = [&](const char* option, std::string value) {
        words.insert(words.end(), {option, value});
    };
    for (const SweepAxis& axis : plan.axes)
        add("--vary", axis.name + "=" + exactText(axis.from) + ":" + exactText(axis.to) + ":" +
                          std::to_string(axis.count) + (axis.logarithmic ? ":log" : ""));
    for (const Measure& measure : plan.measures)
        add("--measure", measureText(measure));
    if (plan.section)
        add("--section", sectionText(*plan.section));
    if (plan.section && !plan.section->kept.empty())
        add("--keep", joined(plan.section->kept, ","));
    if (plan.needsRuns())
        add("--settle", exactText(plan.settle));
    if (plan.direction != Direction::None)
        add("--direction", std::string(nameOf(plan.direction)));
    return words;
}

} // namespace oscilla

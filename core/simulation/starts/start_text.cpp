#include "core/simulation/starts/start_text.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/simulation/starts/start_list.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

struct StartSyntax {
    std::string name;
    std::size_t rangeParts; ///< How many numbers follow a state's name.
    std::size_t plainNumbers;
    std::string example;
};

/// In the order of StartGroup::Kind.
const std::vector<StartSyntax>& startSyntaxes() {
    static const std::vector<StartSyntax> all{{"orbit", 1, 0, "orbit(x=1, v=0)"},
                                              {"line", 2, 1, "line(x=0:1, v=0:2, 12)"},
                                              {"blob", 2, 1, "blob(x=0:1, v=0:2, 200)"},
                                              {"grid", 3, 0, "NAME=FROM:TO:COUNT, as in x=0:1:5"},
                                              {"twins", 0, 2, "twins(5, 1e-6)"}};
    return all;
}

const StartSyntax& syntaxOf(StartGroup::Kind kind) {
    return startSyntaxes()[static_cast<std::size_t>(kind)];
}

std::size_t parseStartCount(std::string_view text, const Place& place) {
    const double count = parseConstant(text, place);
    if (count < 1 || count > mostStarts || count != std::floor(count))
        throw InputError(place, "the number of starts must be a whole number from 1 to " +
                                    std::to_string(mostStarts) + ", not " + inQuotes(trimmed(text)));
    return static_cast<std::size_t>(count);
}

bool isPlainRange(std::string_view text) {
    return text.find('(') >= text.find('=') || text.find('(') == std::string_view::npos;
}

StartGroup parseTwins(std::string_view text, const Place& place) {
    const std::vector<std::string> parts = splitList(text, ':');
    if (parts.size() != 2)
        throw InputError(place, inQuotes(text) + " is not of the form N:SPREAD", "Write 5:1e-6, say.");
    return {StartGroup::Kind::Twins, {}, parseStartCount(parts[0], place), parseConstant(parts[1], place)};
}

std::string startRangeText(const StartRange& range, std::size_t parts) {
    return range.state + "=" + exactText(range.from) + (parts > 1 ? ":" + exactText(range.to) : "") +
           (parts > 2 ? ":" + std::to_string(range.count) : "");
}

} // namespace

StartGroup parseStartGroup(std::string_view text, const Place& place) {
    StartGroup group{StartGroup::Kind::Grid};
    std::string_view inside = text = trimmed(text);
    if (!isPlainRange(text)) {
        const std::size_t open = text.find('(');
        const std::string_view name = trimmed(text.substr(0, open));
        const auto kind = indexOf(startSyntaxes(), name);
        if (!kind)
            throw InputError(place, "there is no kind of starts " + inQuotes(name),
                             suggestName(name, namesOf(startSyntaxes())));
        if (!text.ends_with(')'))
            throw InputError(place, inQuotes(text) + " has no closing bracket");
        group.kind = static_cast<StartGroup::Kind>(*kind);
        inside = text.substr(open + 1, text.size() - open - 2);
    }
    const StartSyntax& syntax = syntaxOf(group.kind);
    const auto misshapen = [&] {
        return InputError(place, inQuotes(text) + " does not describe starts",
                          "Write " + syntax.example + ".");
    };
    std::vector<std::string> numbers;
    for (const std::string& item : splitList(inside)) {
        const std::size_t equals = item.find('=');
        if (equals == std::string::npos) {
            numbers.push_back(item);
            continue;
        }
        const std::vector<std::string> parts = splitList(item.substr(equals + 1), ':');
        if (parts.size() != syntax.rangeParts)
            throw misshapen();
        const double from = parseConstant(parts[0], place);
        group.ranges.push_back({plainName(trimmed(item.substr(0, equals))), from,
                                parts.size() > 1 ? parseConstant(parts[1], place) : from,
                                parts.size() > 2 ? parseStartCount(parts[2], place) : 1});
    }
    if (numbers.size() != syntax.plainNumbers || (group.ranges.empty() && syntax.rangeParts > 0))
        throw misshapen();
    if (!numbers.empty())
        group.count = parseStartCount(numbers[0], place);
    if (numbers.size() > 1)
        group.spread = parseConstant(numbers[1], place);
    return group;
}

std::string startGroupText(const StartGroup& group) {
    const StartSyntax& syntax = syntaxOf(group.kind);
    std::vector<std::string> items = listOf(
        group.ranges, [&](const StartRange& range) { return startRangeText(range, syntax.rangeParts); });
    if (syntax.plainNumbers > 0)
        items.push_back(std::to_string(group.count));
    if (syntax.plainNumbers > 1)
        items.push_back(exactText(group.spread));
    return syntax.name + "(" + joined(items) + ")";
}

void applyStartWords(Setup& setup, std::span<const LoopWord> words) {
    setup.starts.clear();
    std::optional<std::size_t> grid;
    for (const auto& [name, text, place] : words) {
        const StartGroup group = name == "twins" ? parseTwins(text, place) : parseStartGroup(text, place);
        const bool isPlain = name != "twins" && isPlainRange(text);
        if (isPlain && grid)
            std::ranges::copy(group.ranges, std::back_inserter(setup.starts[*grid].ranges));
        else
            setup.starts.push_back(group);
        checkStarts(setup, place);
        if (!isPlain)
            continue;
        grid = grid.value_or(setup.starts.size() - 1);
        for (const StartRange& range : group.ranges)
            setValue(setup, range.state, range.from, place);
    }
}

std::vector<LoopWord> startWordsOf(const Setup& setup) {
    return listOf(setup.starts, [](const StartGroup& group) {
        return group.kind == StartGroup::Kind::Twins
                   ? LoopWord{"twins", std::to_string(group.count) + ":" + exactText(group.spread), {}}
                   : LoopWord{"starts", startGroupText(group), {}};
    });
}

} // namespace oscilla

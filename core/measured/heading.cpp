#include "core/measured/heading.h"

#include "core/base/ascii.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/measured/units.h"

#include <algorithm>

namespace oscilla {
namespace {

constexpr std::size_t longestSearched = 200;

bool startsCamelWord(std::string_view text, std::size_t at) {
    return at > 0 && isAsciiUpper(text[at]) && isAsciiLower(text[at - 1]);
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view other) { return equalButForCase(word, other); });
}

/// The last pair of brackets with what it holds, or nothing.
std::string_view lastBrackets(std::string_view heading) {
    const std::size_t close = heading.find_last_of(")]");
    int depth = 0;
    for (std::size_t at = close + 1; at-- > 0;) {
        depth += (heading[at] == ')' || heading[at] == ']') - (heading[at] == '(' || heading[at] == '[');
        if (depth == 0)
            return heading.substr(at, close + 1 - at);
    }
    return {};
}

/// The last that is understood, or else the last that is neither the t of x(t) nor a label such as "Run 2".
std::string_view unitInBrackets(std::string_view heading) {
    std::string_view unknown;
    for (std::string_view pair; !(pair = lastBrackets(heading)).empty();) {
        const std::string_view inside = trimmed(pair.substr(1, pair.size() - 2));
        if (isUnit(inside))
            return inside;
        const std::size_t beforeNumber = inside.find_last_not_of("0123456789");
        const bool isLabel = beforeNumber == std::string_view::npos || inside[beforeNumber] == ' ' ||
                             inside[beforeNumber] == '#' || inside == "t" || inside == "-";
        if (unknown.empty() && !isLabel)
            unknown = inside;
        heading = heading.substr(0, pair.data() - heading.data());
    }
    return unknown;
}

/// In x_cm the ending may mean the centre of mass, in u_in an input, and in z_s the sprung mass.
bool mayMeanOtherThanUnit(std::string_view stem, std::string_view ending) {
    const bool ofTime = namesTime(stem);
    return isOneOf(ending, {"in", "m", "day"}) ||
           (isOneOf(ending, {"s", "min", "h", "d", "second"}) && !ofTime) ||
           (isOneOf(ending, {"cm", "g", "us"}) && stem.size() <= 2 && stem != "a" && !ofTime);
}

/// Nothing marks such an ending as a unit, so it must be one of motion, or plain to see.
bool isLikelyEnding(std::string_view ending) {
    if (ending.size() == 1 && isAsciiUpper(ending[0]))
        return false;
    for (const char* base : {"s", "m", "m/s", "m/s^2", "rad", "rad/s", "rad/s^2"})
        if (!isAsciiDigit(ending[0]) && unitsInOne(ending, base))
            return true;
    return ending == "kN" || ending == "mN" || ending == "mV" || ending == "mA";
}

/// As logs have it: millis, time_ms, speed_mm_s, timeMs, t/ms, Time in ms.
std::string unitInName(std::string_view name) {
    if (name.size() > 1 && unitsInOne(name, "s"))
        return std::string(name);
    for (std::size_t at = 1; at < name.size(); ++at) {
        const bool afterMark = std::string_view("_ /,-:.").find(name[at - 1]) != std::string_view::npos;
        if ((!afterMark && !startsCamelWord(name, at)) || name[at] == ' ')
            continue;
        std::string ending(name.substr(at));
        if (ending.starts_with("in ") || ending.starts_with("in_"))
            continue;
        std::ranges::replace(ending, '_', '/');
        const bool marked = name[at - 1] == '/' || name.substr(0, at).ends_with(" in ");
        if (marked ? isUnit(ending)
                   : isLikelyEnding(ending) && !mayMeanOtherThanUnit(name.substr(0, at - afterMark), ending))
            return ending;
    }
    const std::string_view first = name.substr(0, name.find_first_of(" _("));
    return std::string(unitsInOne(first, "s") > 1 && !isOneOf(first, {"us"}) ? first : "");
}

} // namespace

std::string unitInHeading(std::string_view heading) {
    heading = heading.substr(0, longestSearched);
    const std::string normalised = normalisedText(heading); // For the wide brackets of East Asian text.
    if (const std::string_view unit = unitInBrackets(lastBrackets(heading).empty() ? normalised : heading);
        !unit.empty())
        return std::string(unit);
    if (const std::size_t slash = heading.find(" / "); slash != std::string_view::npos)
        return std::string(heading.substr(slash + 3));
    return unitInName(withoutUnit(heading));
}

std::string doubtfulUnitIn(std::string_view heading) {
    const std::size_t mark = heading.find_last_of("_ ");
    const std::string_view ending = mark == std::string_view::npos ? "" : heading.substr(mark + 1);
    return std::string(isOneOf(ending, {"cm", "in", "g", "m"}) ? ending : "");
}

std::string withoutUnit(std::string_view heading) {
    const std::string_view pair = lastBrackets(heading);
    if (pair.empty())
        return std::string(heading.substr(0, heading.find(" / ")));
    const std::size_t at = pair.data() - heading.data();
    return std::string(trimmed(heading.substr(0, at))) + std::string(heading.substr(at + pair.size()));
}

std::vector<std::string> wordsOfHeading(std::string_view heading) {
    const std::string text = withoutUnit(normalisedText(heading.substr(0, longestSearched)));
    std::vector<std::string> words;
    bool inWord = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        const bool belongs = isAsciiLetterOrDigit(c) || isBeyondAscii(c);
        if (belongs &&
            (!inWord || startsCamelWord(text, at) || isAsciiDigit(c) != isAsciiDigit(text[at - 1])))
            words.emplace_back();
        if (belongs)
            words.back() += c;
        inWord = belongs;
    }
    for (std::string& word : words)
        word = foldedText(word);
    return words;
}

bool namesTime(std::string_view heading) {
    const std::vector<std::string> words = wordsOfHeading(heading);
    return (!words.empty() && words.front() == "t") ||
           std::ranges::any_of(words, [](const std::string& word) {
               return word.starts_with("time") || word.ends_with("time") || word.starts_with("zeit") ||
                      word.ends_with("zeit") ||
                      isOneOf(word, {"elapsed", "clock", "epoch", "stamp", "ts", "temps", "tiempo", "tempo",
                                     "tijd", "tid", "czas", "время", "時間", "時刻", "时间", "시간"});
           });
}

bool namesCount(std::string_view heading) {
    const std::vector<std::string> words = wordsOfHeading(heading);
    return heading == "#" || (!namesTime(heading) && std::ranges::any_of(words, [](const std::string& word) {
               return isOneOf(word, {"frame",   "frames", "sample", "samples", "index", "idx",      "i",
                                     "n",       "no",     "nr",     "number",  "seq",   "sequence", "count",
                                     "counter", "row",    "point",  "scan",    "tick",  "ticks"});
           }));
}

bool isTimeColumn(const MeasuredColumn& column) {
    if (column.numberCount < 2)
        return false;
    if (column.notation != MeasuredColumn::Notation::Number || unitsInOne(column.unit, "s"))
        return true;
    // T (K) and T (°C) are temperatures, and T (N m) is a torque.
    const bool otherQuantity = isUnit(column.unit) || column.unit == "K" || column.unit.starts_with("°");
    return !otherQuantity && namesTime(column.heading);
}

} // namespace oscilla

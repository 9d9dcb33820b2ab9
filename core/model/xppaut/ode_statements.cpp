#include "core/model/xppaut/ode_statements.h"

#include "core/base/ascii.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace oscilla {
namespace {

constexpr long mostOdeNames = 100'000;

// clang-format off
constexpr std::pair<std::string_view, std::string_view> refusedKeywords[] = {
    {"wiener", "a Wiener process (wiener)"}, {"markov", "a Markov chain (markov)"},
    {"volterra", "an integral equation (volterra)"}, {"solve", "an algebraic equation (solve)"}};
// clang-format on

/// Keywords may be cut short, or run on as "params" does.
bool spellsKeyword(std::string_view word, std::string_view keyword) {
    return keyword.starts_with(word) || word.starts_with(keyword.substr(0, 3));
}

std::string withoutBlanks(std::string_view text) {
    std::string kept(text);
    std::erase_if(kept, [](char c) { return c == ' ' || c == '\t'; });
    return kept;
}

class StatementReader {
public:
    explicit StatementReader(const std::string& fileName) : place_{fileName} {}

    OdeStatements read(std::string_view text) {
        const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
        std::string statement;
        for (int number = 1; !text.empty() && !done_; ++number) {
            const std::size_t end = std::min(text.find(lineEnd), text.size());
            if (statement.empty())
                place_.line = number;
            statement += trimmed(text.substr(0, end));
            text.remove_prefix(std::min(end + 1, text.size()));
            if (statement.ends_with('\\') && !statement.starts_with('#') && !text.empty())
                statement.back() = ' ';
            else
                readLine(std::exchange(statement, {}));
        }
        for (const auto& [what, lines] : passedOver_)
            result_.notices.push_back("Passed over: " + what + ", on line" + (lines.size() > 1 ? "s " : " ") +
                                      listInWords(lines) + ".");
        return std::move(result_);
    }

private:
    [[noreturn]] void fail(const std::string& cause, const std::string& advice = {}) const {
        throw InputError(place_, cause, advice);
    }

    void passOver(const std::string& what) {
        std::vector<std::string>& lines = passedOver_[what];
        if (lines.size() < 9)
            lines.push_back(lines.size() < 8 ? std::to_string(place_.line) : "others");
    }

    void readLine(const std::string& whole) {
        const std::string lower = inLowerCase(withoutBlanks(whole));
        if (lower.starts_with("#include"))
            fail("#include is not followed", "Put that file's lines in its place.");
        if (whole.starts_with('#') || (whole.starts_with('%') && lower.size() > 1 && lower[1] != '[')) {
            const std::string_view comment = trimmed(
                std::string_view(whole).substr(std::min(whole.find_first_not_of("#%"), whole.size())));
            if (!comment.empty())
                (begun_ ? comments_ : result_.heading).emplace_back(comment);
            return;
        }
        if (whole.starts_with('"'))
            return passOver("notes for XPPAUT's window");
        if (const std::string code = lower.substr(0, lower.find('#'));
            code.find("int{") != std::string::npos ||
            (code.find("int[") != std::string::npos && code.find("]{") != std::string::npos))
            refuseAsNoOde("an integral (int)", place_);
        const std::string_view line = trimmed(std::string_view(whole).substr(0, whole.find('#')));
        if (line.empty())
            return;
        begun_ = true;
        if (line[0] == '%')
            block_ = line.size() > 1 ? entryNamed(withoutBlanks(line)).range : std::nullopt;
        else if (line[0] == '@')
            std::ranges::copy(listed(line.substr(1)), std::back_inserter(result_.options));
        else if (const std::size_t end = std::min(line.find_first_of(" \t"), line.size());
                 isName(line.substr(0, end)) && trimmed(line.substr(end)).find_first_of("='/") != 0 &&
                 (!trimmed(line.substr(end)).starts_with('(') ||
                  spellsKeyword(lower.substr(0, end), "bndry")))
            readKeyword(lower.substr(0, end), trimmed(line.substr(end)));
        else
            readDefinition(withoutBlanks(line));
    }

    void readKeyword(const std::string& word, std::string_view rest) {
        const auto is = [&](std::string_view keyword) { return spellsKeyword(word, keyword); };
        if (is("done")) {
            done_ = true;
        } else if (is("parameter") || is("number") || is("init")) {
            for (OdeEntry& entry : listed(rest)) {
                entry.text = odeNumber(entry, result_.notices);
                keep(is("init")     ? result_.initials
                     : is("number") ? result_.fixed
                                    : result_.parameters,
                     std::move(entry));
            }
        } else if (is("auxiliary")) {
            keep(result_.auxiliaries, assigned(withoutBlanks(rest)));
        } else if (is("global")) {
            readEvent(rest);
        } else if (is("set")) {
            const auto [name, values] = beforeAndInBraces(rest);
            result_.sets.push_back({std::string(name), place_.line, listed(values)});
        } else if (is("bndry") || is("bdry")) {
            passOver("boundary conditions");
        } else if (is("only") || is("options")) {
            passOver(is("only") ? "the choice of columns (only)" : "a file of options");
        } else if (is("special") || is("export")) {
            fail(std::string(is("export") ? "compiled code (export)" : "a network operator (special)") +
                     " is not read",
                 "Write the equations out, with sum() where it helps.");
        } else if (is("table")) {
            fail("XPPAUT's tables (table) are not read",
                 "Convert the file without it, and list the samples under [tables].");
        } else {
            for (const auto& [keyword, what] : refusedKeywords)
                if (is(keyword))
                    refuseAsNoOde(std::string(what), place_);
            fail(inQuotes(word) + " is no keyword of XPPAUT that Oscilla knows");
        }
    }

    std::pair<std::string_view, std::string_view> beforeAndInBraces(std::string_view text) const {
        const std::size_t opening = text.rfind('{');
        if (opening == std::string_view::npos || !text.ends_with('}'))
            fail("this line must end with values in braces");
        return {trimmed(text.substr(0, opening)), text.substr(opening + 1, text.size() - opening - 2)};
    }

    void readEvent(std::string_view rest) {
        const auto [head, assignments] = beforeAndInBraces(rest);
        const std::size_t end = std::min(head.find_first_of(" \t{"), head.size());
        const auto sign = parseNumber(head.substr(0, end));
        if (sign != 1.0 && sign != -1.0 && sign != 0.0)
            fail("global is followed by 1, -1 or 0");
        // The first range in the line is the line's, and stands for j.
        std::string condition = withoutBlanks(head.substr(end));
        std::erase_if(condition, [](char c) { return c == '{' || c == '}'; });
        std::optional<IndexRange> range = block_;
        if (const std::size_t dots = condition.find(".."); dots != std::string::npos) {
            const std::size_t opening = std::min(condition.rfind('[', dots), dots);
            const std::size_t closing = std::min(condition.find(']', dots), condition.size() - 1);
            range = rangeIn(condition.substr(opening + 1, closing - opening - 1));
            condition.replace(opening, closing + 1 - opening, "[j]");
        }
        OdeEvent event{{"", range, condition, place_.line}, static_cast<int>(*sign)};
        for (const std::string& part : splitList(withoutBlanks(assignments), ';')) {
            const std::size_t equals = part.find('=');
            if (!part.empty() && equals == std::string::npos)
                fail(inQuotes(part) + " is no assignment");
            if (!part.empty())
                event.assignments.push_back(
                    {part.substr(0, equals), range, part.substr(equals + 1), place_.line});
        }
        count(range, 1 + static_cast<long>(event.assignments.size()));
        result_.events.push_back(std::move(event));
    }

    void readDefinition(const std::string& line) {
        const std::size_t equals = line.find('=');
        if (equals == std::string::npos || equals == 0)
            fail(inQuotes(line) + " is no equation");
        const std::string left = line.substr(0, equals);
        const std::string lower = inLowerCase(left);
        const auto named = [&](std::size_t first, std::size_t dropped) {
            return assigned(left.substr(first, left.size() - first - dropped) + line.substr(equals));
        };
        if (left == "0")
            refuseAsNoOde("an algebraic equation (0 = …)", place_);
        if (lower.ends_with("(t+1)"))
            refuseAsNoOde("a map (" + left + " = …)", place_);
        if (left.ends_with('\'')) {
            keep(result_.equations, named(0, 1));
        } else if (lower.starts_with('d') && lower.ends_with("/dt")) {
            keep(result_.equations, named(1, 3));
        } else if (left.ends_with("(0)")) {
            // Only an array's initial values are formulas.
            OdeEntry entry = named(0, 3);
            if (!entry.range)
                entry.text = odeNumber(entry, result_.notices);
            keep(result_.initials, std::move(entry));
        } else if (const std::size_t bracket = left.find('(');
                   bracket != std::string::npos && left.ends_with(')')) {
            OdeEntry entry = named(0, left.size() - bracket);
            entry.arguments = splitList(left.substr(bracket + 1, left.size() - bracket - 2));
            if (entry.range)
                fail("an array of functions is not read", "Make the index an argument.");
            keep(result_.functions, std::move(entry));
        } else {
            keep(result_.fixed, named(left.starts_with('!') ? 1 : 0, 0));
        }
    }

    IndexRange rangeIn(const std::string& inside) const {
        const std::size_t dots = inside.find("..");
        const auto first = parseNumber(inside.substr(0, dots));
        const auto last = dots == std::string::npos ? first : parseNumber(inside.substr(dots + 2));
        if (!first || !last || *first < 0 || *last < *first || *last > largestIndex ||
            std::floor(*first) != *first || std::floor(*last) != *last)
            fail(inQuotes("[" + inside + "]") + " is no range of whole numbers, such as [1..10]");
        return {static_cast<long>(*first), static_cast<long>(*last)};
    }

    OdeEntry entryNamed(const std::string& name) const {
        const std::size_t bracket = name.find('[');
        if (bracket == std::string::npos || !name.ends_with(']'))
            return {.name = name, .line = place_.line};
        const std::string inside = inLowerCase(name.substr(bracket + 1, name.size() - bracket - 2));
        const bool inBlock = inside == "j" && block_;
        return {.name = name.substr(0, bracket),
                .range = inBlock ? *block_ : rangeIn(inside),
                .line = place_.line,
                .inBlock = inBlock};
    }

    OdeEntry assigned(const std::string& text) const {
        const std::size_t equals = std::min(text.find('='), text.size());
        OdeEntry entry = entryNamed(text.substr(0, equals));
        entry.text = text.substr(std::min(equals + 1, text.size()));
        return entry;
    }

    /// name=value, with commas or blanks between.
    std::vector<OdeEntry> listed(std::string_view text) const {
        std::vector<std::string> items;
        for (std::size_t start = 0;
             (start = text.find_first_not_of(", \t", start)) != std::string_view::npos;) {
            const std::string_view word = text.substr(start, text.find_first_of(", \t", start) - start);
            if (items.empty() || (!word.starts_with('=') && !items.back().ends_with('=')))
                items.emplace_back();
            items.back() += word;
            start += word.size();
        }
        std::vector<OdeEntry> entries;
        for (const std::string& item : items)
            entries.push_back(assigned(item));
        return entries;
    }

    void count(const std::optional<IndexRange>& range, long each = 1) {
        const long members = range ? range->count() : 1;
        if (members > mostOdeNames || (nameCount_ += members * each) > 2 * mostOdeNames)
            fail("an array can have at most " + std::to_string(mostOdeNames) +
                 " members, and a file twice as many names");
    }

    void keep(std::vector<OdeEntry>& list, OdeEntry entry) {
        count(entry.range);
        if (&list != &result_.initials)
            entry.comments = std::move(comments_);
        comments_.clear();
        list.push_back(std::move(entry));
    }

    Place place_;
    OdeStatements result_;
    std::map<std::string, std::vector<std::string>> passedOver_;
    std::vector<std::string> comments_;
    std::optional<IndexRange> block_;
    long nameCount_ = 0;
    bool begun_ = false;
    bool done_ = false;
};

} // namespace

OdeStatements readOdeStatements(std::string_view text, const std::string& fileName) {
    return StatementReader(fileName).read(text);
}

std::string odeNumber(const OdeEntry& entry, std::vector<std::string>& notices) {
    const std::string& text = entry.text;
    double value = 0;
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data() + text.starts_with('+'), last, value);
    value = std::isfinite(value) ? value : 0;
    if (!text.empty() && (end != last || error != std::errc()) && notices.size() < 20)
        notices.push_back("Line " + std::to_string(entry.line) + ": " + inQuotes(entry.name + "=" + text) +
                          " gives " + exactText(value) + ", since XPPAUT reads only a number there.");
    return exactText(value);
}

void addOdeNotice(std::vector<std::string>& notices, const std::string& sentence) {
    if (notices.size() < 30 && std::ranges::count(notices, sentence) == 0)
        notices.push_back(sentence);
}

void refuseAsNoOde(const std::string& what, const Place& place) {
    throw InputError(place,
                     "this line has " + what + ", and Oscilla solves ordinary differential equations only");
}

} // namespace oscilla

#include "core/base/toml_source.h"

#include "core/base/ascii.h"

#include <algorithm>

namespace oscilla {
namespace {

/// The bytes of the no-break space, wide or narrow, that the text starts with; 0 if there is none.
std::size_t leadingNoBreakSpace(std::string_view text) {
    return text.starts_with("\u00A0") ? 2 : text.starts_with("\u202F") ? 3 : 0;
}

bool inBareWord(char c) {
    return isBeyondAscii(c) || isAsciiLetterOrDigit(c) || c == '_' || c == '-';
}

/// The bytes that follow the name in a key such as x'', x[i = 1..N] or f(a, b).
std::size_t keyEndingLength(std::string_view text) {
    std::size_t length = 0;
    if (text.starts_with('[') || text.starts_with('(')) {
        int depth = 0;
        do {
            if (length == text.size() ||
                std::string_view("\n\"\\").find(text[length]) != std::string_view::npos)
                return 0;
            depth +=
                (text[length] == '[' || text[length] == '(') - (text[length] == ']' || text[length] == ')');
            ++length;
        } while (depth > 0 && length < 200);
        if (depth > 0)
            return 0;
    }
    for (std::string_view rest; rest = text.substr(length),
                                rest.starts_with('\'') || rest.starts_with("′") || rest.starts_with("″");)
        length += rest[0] == '\'' ? 1 : 3;
    return length;
}

} // namespace

TomlSource::TomlSource(std::string_view typed, std::string fileName)
    : typed_(typed), fileName_(std::move(fileName)) {
    if (typed.starts_with("\xFF\xFE") || typed.starts_with("\xFE\xFF"))
        fail("the file is in UTF-16", "Save it as UTF-8.");
    if (typed.starts_with("\xEF\xBB\xBF"))
        spot_.byte = 3;
    anchor();

    std::string open; // The brackets of the arrays and inline tables around this point.
    bool inKey = true;
    int keyParts = 1;
    while (!rest().empty()) {
        const char c = rest()[0];
        if (c == '#') {
            copy(std::min(rest().find('\n'), rest().size()));
        } else if (spot_.column == 1 &&
                   rest().starts_with("```")) { // A fence pasted with a block of Markdown.
            insert('#');
            copy(std::min(rest().find('\n'), rest().size()));
        } else if (c == '"' || c == '\'') {
            copyString();
        } else if (const std::size_t space = leadingNoBreakSpace(rest())) {
            spot_ = {spot_.byte + space, spot_.column + 1};
            insert(' ');
        } else if (inBareWord(c)) {
            copyWord(inKey);
        } else {
            if (c == '{' || (c == '[' && !inKey))
                open += c;
            else if ((c == '}' || c == ']') && !open.empty())
                open.pop_back();
            if (c == '{' || (c == ',' && open.ends_with('{')) || (c == '\n' && open.empty())) {
                inKey = true;
                keyParts = 1;
            } else if (c == '=' || c == '}') {
                inKey = false;
            }
            keyParts += c == '.' && inKey;
            if (keyParts > maxDepth || open.size() > maxDepth)
                fail("keys and values can be nested at most " + std::to_string(maxDepth) + " deep");
            copy();
        }
    }
}

void TomlSource::copy(std::size_t bytes) {
    for (const char c : rest().substr(0, bytes)) {
        strict_ += c;
        ++spot_.byte;
        if (c == '\n') {
            ++line_;
            strictColumn_ = 1;
            spot_.column = 1;
        } else if ((c & 0xC0) != 0x80) {
            ++strictColumn_;
            ++spot_.column;
        }
        if (c == '\n' || isBeyondAscii(c))
            anchor();
    }
}

void TomlSource::insert(char character) {
    strict_ += character;
    ++strictColumn_;
    anchor();
}

void TomlSource::anchor() {
    anchors_.push_back({{line_, strictColumn_}, spot_});
}

void TomlSource::copyString() {
    const char quote = rest()[0];
    const bool multiline = rest().starts_with(std::string(3, quote));
    const std::string fence(multiline ? 3 : 1, quote);
    copy(fence.size());
    while (!rest().empty() && !rest().starts_with(fence) && (multiline || rest()[0] != '\n'))
        copy(quote == '"' && rest()[0] == '\\' ? 2 : 1);
    if (rest().starts_with(fence))
        copy(fence.size());
    // Up to two quotes may stand just inside the closing three.
    for (int extra = 0; multiline && extra < 2 && rest().starts_with(quote); ++extra)
        copy();
}

/// Quotes a key with brackets, primes or characters beyond ASCII, and a number with a typeset minus, which
/// then is an expression.
void TomlSource::copyWord(bool isKey) {
    std::size_t length = 0;
    while (length < rest().size() && (inBareWord(rest()[length]) || (!isKey && rest()[length] == '.')) &&
           leadingNoBreakSpace(rest().substr(length)) == 0)
        ++length;
    const std::string_view word = rest().substr(0, length);
    if (!isKey && (word.starts_with("“") || word.starts_with("„") || word.starts_with("‘")))
        fail("these are typographic quotes", "Use straight ones: \"…\".");
    const std::size_t ending = isKey ? keyEndingLength(rest().substr(length)) : 0;
    const bool quoted =
        isKey ? ending > 0 || std::ranges::any_of(word, isBeyondAscii) : word.starts_with("−");
    if (quoted)
        insert('"');
    copy(length + ending);
    if (quoted)
        insert('"');
}

void TomlSource::fail(const std::string& cause, const std::string& suggestion) const {
    throw InputError({fileName_, static_cast<int>(line_), spot_.column, 1}, cause, suggestion);
}

TomlSource::Spot TomlSource::typedSpot(std::size_t line, std::size_t column) const {
    const auto after =
        std::ranges::upper_bound(anchors_, std::pair(line, column), {}, &Anchor::lineAndColumn);
    if (after == anchors_.begin())
        return anchors_.front().spot;
    const Anchor& before = *std::prev(after);
    if (before.lineAndColumn.first != line)
        return {typed_.size(), 1};
    const std::size_t further = column - before.lineAndColumn.second;
    return {std::min(before.spot.byte + further, typed_.size()),
            before.spot.column + static_cast<int>(further)};
}

} // namespace oscilla

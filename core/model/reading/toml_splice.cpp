#include "core/model/reading/toml_splice.h"

#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <optional>
#include <span>

namespace oscilla {
namespace {

/// A [header], or a `key = value` at the top level or inside an inline table.
struct TomlStatement {
    KeyPath path;                 ///< From the root.
    std::size_t sectionDepth = 0; ///< How much of the path its header or inline table gives.
    bool isHeader = false;
    bool isInline = false;
    std::size_t begin = 0;
    std::size_t end = 0; ///< Past the value.
    bool holdsInlineTable = false;
    std::size_t valueBegin = 0;
};

/// Lists the statements of text that is known to parse. An inline table's entries come before it.
class TomlScanner {
public:
    explicit TomlScanner(std::string_view text) : text_(text), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {
        KeyPath section;
        while (skipBlanks()) {
            if (text_[at_] != '[') {
                readEntry(section, false);
                continue;
            }
            const std::size_t begin = at_;
            at_ = text_.find_first_not_of('[', at_);
            section = readKey({}, ']');
            at_ = std::min(text_.find_first_not_of(']', at_), text_.size());
            statements.push_back({section, section.size(), true, false, begin, at_});
        }
    }

    std::vector<TomlStatement> statements;

private:
    bool more() const { return at_ < text_.size(); }

    bool skipBlanks() {
        while ((at_ = text_.find_first_not_of(" \t\r\n,", at_)) < text_.size() && text_[at_] == '#')
            at_ = text_.find('\n', at_);
        return more();
    }

    bool atString() const { return text_[at_] == '"' || text_[at_] == '\''; }

    void skipString() {
        const char quote = text_[at_];
        const std::string fence(text_.substr(at_, 3) == std::string(3, quote) ? 3 : 1, quote);
        for (at_ += fence.size(); more() && !text_.substr(at_).starts_with(fence); ++at_)
            at_ += quote == '"' && text_[at_] == '\\';
        at_ = std::min(text_.find_first_not_of(quote, at_), text_.size());
    }

    KeyPath readKey(KeyPath path, char terminator) {
        for (std::size_t begin = at_; more();) {
            if (atString()) {
                skipString();
                continue;
            }
            const char character = text_[at_++];
            if (character != '.' && character != terminator)
                continue;
            std::string_view part = trimmed(text_.substr(begin, at_ - 1 - begin));
            if (part.starts_with('"') || part.starts_with('\''))
                part = part.substr(1, part.size() - 2);
            path.push_back(plainName(part));
            begin = at_;
            if (character == terminator)
                break;
        }
        return path;
    }

    void readEntry(const KeyPath& section, bool isInline) {
        TomlStatement entry{.sectionDepth = section.size(), .isInline = isInline, .begin = at_};
        entry.path = readKey(section, '=');
        entry.holdsInlineTable = skipBlanks() && text_[at_] == '{';
        entry.valueBegin = at_;
        skipValue(entry.path);
        entry.end = at_;
        statements.push_back(std::move(entry));
    }

    void skipValue(const KeyPath& path) {
        if (!more())
            return;
        if (atString())
            return skipString();
        const char opening = text_[at_++];
        if (opening != '{' && opening != '[') {
            at_ = std::min(text_.find_first_of(" \t\r\n,]}#", at_), text_.size());
            return;
        }
        while (skipBlanks() && text_[at_] != '}' && text_[at_] != ']')
            opening == '{' ? readEntry(path, true) : skipValue(path);
        at_ += more();
    }

    std::string_view text_;
    std::size_t at_;
};

bool pathStartsWith(const KeyPath& path, std::span<const std::string> prefix) {
    return path.size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

std::size_t startOfLine(const std::string& text, std::size_t at) {
    const std::size_t before = at == 0 ? std::string::npos : text.find_last_not_of(" \t", at - 1);
    return before + 1;
}

std::size_t pastLine(const std::string& text, std::size_t at) {
    return std::min(text.find('\n', at), text.size() - 1) + 1;
}

/// The key by which `table.key` is written under a header of this depth.
std::string dottedKey(KeyPath table, std::size_t depth, const std::string& key) {
    table.push_back(key);
    return joined(std::span(table).subspan(depth), ".");
}

std::string withInlineEntry(std::string text, const TomlStatement& table, const std::string& entry) {
    const std::size_t last = text.find_last_not_of(" \t", table.end - 2);
    return text.replace(last + 1, table.end - 2 - last, (text[last] == '{' ? " " : ", ") + entry + " ");
}

void eraseInlineEntry(std::string& text, const TomlStatement& entry) {
    const std::size_t next = text.find_first_not_of(" \t", entry.end);
    const std::size_t previous = text.find_last_not_of(" \t", entry.begin - 1);
    if (text[next] == ',') {
        text.erase(entry.begin, text.find_first_not_of(" \t", next + 1) - entry.begin);
        return;
    }
    const std::size_t from = text[previous] == ',' ? previous : previous + 1;
    text.erase(from, entry.end - from);
}

} // namespace

std::string withTomlEntry(std::string text, const KeyPath& table, const std::string& key,
                          const std::string& value) {
    const std::string newline = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    if (!text.ends_with('\n'))
        text += newline;
    const std::vector<TomlStatement> statements = TomlScanner(text).statements;
    const TomlStatement* sibling = nullptr;
    const TomlStatement* cousin = nullptr;
    for (const TomlStatement& statement : statements) {
        if (statement.holdsInlineTable && pathStartsWith(table, statement.path))
            return withInlineEntry(text, statement,
                                   dottedKey(table, statement.path.size(), key) + " = " + value);
        if (statement.isInline)
            continue;
        if (pathStartsWith(statement.path, table) && statement.sectionDepth <= table.size())
            sibling = &statement;
        if (statement.sectionDepth > 0 && statement.path.front() == table.front())
            cousin = &statement;
    }
    if (sibling)
        return text.insert(pastLine(text, sibling->end),
                           dottedKey(table, sibling->sectionDepth, key) + " = " + value + newline);

    // A new table follows the others of its family, or else comes before the first header.
    const std::string section =
        newline + "[" + joined(table, ".") + "]" + newline + key + " = " + value + newline;
    if (cousin)
        return text.insert(pastLine(text, cousin->end), section);
    const auto firstHeader = std::ranges::find_if(statements, &TomlStatement::isHeader);
    if (firstHeader == statements.begin() && firstHeader != statements.end())
        return text.insert(startOfLine(text, firstHeader->begin), section.substr(newline.size()) + newline);
    return text.insert(statements.empty() ? text.size() : pastLine(text, std::prev(firstHeader)->end),
                       section);
}

std::string withTomlValue(std::string text, const KeyPath& table, const std::string& key,
                          const std::string& value) {
    KeyPath path = table;
    path.push_back(key);
    for (const TomlStatement& statement : TomlScanner(text).statements)
        if (statement.path == path && !statement.isHeader)
            return text.replace(statement.valueBegin, statement.end - statement.valueBegin, value);
    return withTomlEntry(std::move(text), table, key, value);
}

std::string withoutTomlEntry(std::string text, const KeyPath& path) {
    const std::vector<TomlStatement> statements = TomlScanner(text).statements;
    std::size_t intactUpTo = text.size();
    for (auto statement = statements.rbegin(); statement != statements.rend(); ++statement) {
        if (!pathStartsWith(statement->path, path) || statement->begin >= intactUpTo)
            continue;
        intactUpTo = statement->begin;
        if (statement->isInline) {
            eraseInlineEntry(text, *statement);
        } else {
            const std::size_t from = startOfLine(text, statement->begin);
            text.erase(from, pastLine(text, statement->end) - from);
        }
    }
    return text;
}

} // namespace oscilla

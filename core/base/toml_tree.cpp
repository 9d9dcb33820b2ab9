#include "core/base/toml_tree.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/toml_source.h"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

std::string wordFor(TomlValue::Type type) {
    constexpr const char* words[] = {"a table", "a list", "text in quotes", "a number", "true or false"};
    return words[static_cast<std::size_t>(type)];
}

std::string subjectOf(const TomlValue& value) {
    return value.key.empty() ? "this" : inQuotes(value.key);
}

void requireType(const TomlValue& value, TomlValue::Type type) {
    if (value.type != type)
        value.fail(subjectOf(value) + " must be " + wordFor(type) + ", not " + wordFor(value.type));
}

class TomlConverter {
public:
    TomlConverter(std::string_view text, const std::string& fileName)
        : text_(text), fileName_(fileName), source_(text, fileName) {}

    TomlValue parse() const {
        try {
            return convert(toml::parse(source_.strictText()));
        } catch (const toml::parse_error& error) {
            fail(error);
        }
    }

private:
    [[noreturn]] void fail(const toml::parse_error& error) const {
        std::string cause(error.description());
        const auto mentions = [&](std::string_view part) { return cause.find(part) != std::string::npos; };
        std::string advice;
        if (mentions("utf-8"))
            advice = "Save the file as UTF-8.";
        else if (mentions("after '\\r'"))
            advice = "Save the file with the line ends of Unix or Windows.";
        else if (mentions("parsing inline table") && mentions("\\n"))
            advice = "A table in braces stays on one line.";
        else if (mentions("parsing string") && !mentions("escape sequence"))
            advice = "Is the closing quote missing?";
        else if (mentions("saw ','"))
            advice = "The decimal mark is a point.";
        else if (mentions("value type") || mentions("parsing floating") || mentions("integer") ||
                 mentions("parsing boolean") || mentions("expected a comment or whitespace"))
            advice = "Numbers are written like 0.5; expressions and text go in double quotes.";
        if (cause.starts_with("Error while parsing "))
            cause.replace(0, std::string_view("Error while parsing").size(), "invalid");
        throw InputError(placeOf(error.source()), cause, advice);
    }

    TomlSource::Spot spotOf(const toml::source_position& position) const {
        return source_.typedSpot(position.line, position.column);
    }

    Place placeOf(const toml::source_region& region) const {
        const int column = spotOf(region.begin).column;
        const int length = region.end.line == region.begin.line ? spotOf(region.end).column - column : 1;
        return {fileName_, static_cast<int>(region.begin.line), column, std::max(length, 1)};
    }

    Place textPlaceOf(const TomlValue& string) const {
        const std::string_view typed = text_.substr(string.begin);
        const std::size_t quotes = typed.starts_with("\"\"\"") || typed.starts_with("'''") ? 3
                                   : typed.starts_with('"') || typed.starts_with('\'')     ? 1
                                                                                           : 0;
        // TOML drops a line break that follows three quotes.
        if (quotes == 3 && (typed.substr(3).starts_with('\n') || typed.substr(3).starts_with('\r')))
            return {fileName_, string.place.line + 1, 1, 1};
        const auto width = static_cast<int>(quotes);
        return {fileName_, string.place.line, string.place.column + width,
                std::max(string.place.length - 2 * width, 1)};
    }

    TomlValue convert(const toml::node& node) const {
        TomlValue value;
        value.keyPlace = value.textPlace = value.place = placeOf(node.source());
        value.begin = spotOf(node.source().begin).byte;
        value.end = spotOf(node.source().end).byte;
        if (const auto* table = node.as_table()) {
            convertEntries(*table, value.children);
        } else if (const auto* array = node.as_array()) {
            value.type = TomlValue::Type::Array;
            for (const toml::node& item : *array)
                value.children.push_back(convert(item));
        } else if (const auto* string = node.as_string()) {
            value.type = TomlValue::Type::String;
            value.string = string->get();
            value.textPlace = textPlaceOf(value);
        } else if (node.is_number()) {
            value.type = TomlValue::Type::Number;
            value.number = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                             : node.as_floating_point()->get();
        } else if (const auto* boolean = node.as_boolean()) {
            value.type = TomlValue::Type::Boolean;
            value.boolean = boolean->get();
        } else {
            value.fail("a date or a time of day has no meaning here");
        }
        return value;
    }

    void convertEntries(const toml::table& table, std::vector<TomlValue>& entries) const {
        std::vector<std::pair<const toml::key*, const toml::node*>> inFileOrder;
        for (const auto& [key, child] : table)
            inFileOrder.emplace_back(&key, &child);
        std::ranges::sort(inFileOrder, [](const auto& a, const auto& b) {
            return a.first->source().begin < b.first->source().begin;
        });
        entries.reserve(inFileOrder.size());
        for (const auto& [key, child] : inFileOrder) {
            TomlValue& entry = entries.emplace_back(convert(*child));
            entry.key = key->str();
            entry.keyPlace = placeOf(key->source());
        }
    }

    std::string_view text_;
    std::string fileName_;
    TomlSource source_;
};

} // namespace

const std::vector<TomlValue>& TomlValue::entries() const {
    requireType(*this, Type::Table);
    return children;
}

const std::vector<TomlValue>& TomlValue::items() const {
    requireType(*this, Type::Array);
    return children;
}

const std::string& TomlValue::asString() const {
    requireType(*this, Type::String);
    return string;
}

double TomlValue::asNumber() const {
    requireType(*this, Type::Number);
    if (!std::isfinite(number))
        fail(subjectOf(*this) + " must be a finite number");
    return number;
}

bool TomlValue::asBoolean() const {
    requireType(*this, Type::Boolean);
    return boolean;
}

const TomlValue* TomlValue::find(std::string_view name) const {
    const auto found = std::ranges::find(entries(), name, &TomlValue::key);
    return found == children.end() ? nullptr : &*found;
}

std::span<const TomlValue> TomlValue::entriesUnder(std::string_view name) const {
    const TomlValue* table = find(name);
    return table ? table->entries() : std::span<const TomlValue>();
}

const TomlValue& TomlValue::require(std::string_view name) const {
    const TomlValue* found = find(name);
    if (!found)
        throw InputError(keyPlace, "the key " + inQuotes(name) + " is missing" +
                                       (key.empty() ? "" : " from " + inQuotes(key)));
    return *found;
}

void TomlValue::allowOnly(std::initializer_list<std::string_view> names) const {
    for (const TomlValue& entry : entries())
        if (std::ranges::find(names, entry.key) == names.end())
            throw InputError(entry.keyPlace,
                             "unknown key " + inQuotes(entry.key) +
                                 (key.empty() ? "" : " in " + inQuotes(key)),
                             suggestName(entry.key, std::vector<std::string>(names.begin(), names.end())));
}

void TomlValue::fail(const std::string& cause, const std::string& suggestion) const {
    throw InputError(place, cause, suggestion);
}

// TOML's strings are JSON's, but for the one control character that JSON lets stand.
std::string tomlString(std::string_view text) {
    std::string quoted = jsonText(text);
    for (std::size_t at = 0; (at = quoted.find('\x7f', at)) != std::string::npos;)
        quoted.replace(at, 1, "\\u007f");
    return quoted;
}

TomlValue parseToml(std::string_view text, const std::string& fileName) {
    return TomlConverter(text, fileName).parse();
}

} // namespace oscilla

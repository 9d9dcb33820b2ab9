#pragma once

#include <concepts>
#include <ranges>
#include <string>
#include <string_view>

namespace oscilla {

/// A string in double quotes, with the escapes that JSON and TOML share.
std::string quotedString(std::string_view text);

/// Writes JSON with keys in the order given and numbers to the last bit. A non-finite number is null.
///     json.beginObject().field("dt", 0.1).key("modes").beginArray().value(1).endArray().endObject();
class JsonWriter {
public:
    JsonWriter& beginObject() { return open('{'); }
    JsonWriter& endObject() { return close('}'); }
    JsonWriter& beginArray() { return open('['); }
    JsonWriter& endArray() { return close(']'); }
    JsonWriter& key(std::string_view name);
    JsonWriter& null() { return literal("null"); }

    /// A bool, a number, a text, or a range of such values, nested to any depth.
    template <class Value>
    JsonWriter& value(const Value& item) {
        if constexpr (std::same_as<Value, bool>) {
            return literal(item ? "true" : "false");
        } else if constexpr (std::integral<Value>) {
            return literal(std::to_string(item));
        } else if constexpr (std::floating_point<Value>) {
            return number(item);
        } else if constexpr (std::convertible_to<Value, std::string_view>) {
            return literal(quotedString(item));
        } else {
            beginArray();
            for (const auto& element : item)
                value(element);
            return endArray();
        }
    }

    template <class Value>
    JsonWriter& field(std::string_view name, const Value& item) {
        return key(name).value(item);
    }

    /// The document, ended by a newline.
    std::string text() const { return text_ + '\n'; }

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& literal(std::string_view text);
    JsonWriter& number(double value);

    std::string text_;
    std::size_t objectDepth_ = 0;
    bool needsComma_ = false;
};

} // namespace oscilla

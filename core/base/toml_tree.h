#pragma once

#include "core/base/errors.h"

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oscilla {

/// A parsed TOML value that keeps the order and the places of its source. Accessors throw an InputError
/// at the value's place when it has another type.
struct TomlValue {
    enum class Type { Table, Array, String, Number, Boolean };

    Type type = Type::Table;
    std::string key; ///< Empty for the root and for the items of an array.
    Place keyPlace;
    Place place;
    Place textPlace;       ///< Of a string's first character, inside its quotes.
    std::size_t begin = 0; ///< The value's bytes in the source, for splicing.
    std::size_t end = 0;
    std::vector<TomlValue> children; ///< A table's entries in the order of the file, or an array's items.
    std::string string;
    double number = 0;
    bool boolean = false;

    const std::vector<TomlValue>& entries() const;
    const std::vector<TomlValue>& items() const;
    const std::string& asString() const;
    double asNumber() const; ///< Finite.
    bool asBoolean() const;

    const TomlValue* find(std::string_view name) const;
    /// The entries of the table under this key; none when the key is missing.
    std::span<const TomlValue> entriesUnder(std::string_view name) const;
    const TomlValue& require(std::string_view name) const;
    /// Throws at the first key that is not listed, with a suggestion.
    void allowOnly(std::initializer_list<std::string_view> names) const;
    [[noreturn]] void fail(const std::string& cause, const std::string& suggestion = {}) const;
};

/// The text as a TOML string. Bytes that are not UTF-8 are replaced, or it could not be read again.
std::string tomlString(std::string_view text);

/// Parses TOML as people save it: with a byte-order mark, CRLF, or unquoted Greek in keys.
TomlValue parseToml(std::string_view text, const std::string& fileName);

} // namespace oscilla

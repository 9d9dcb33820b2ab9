#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

// The library's own Grisu2 reads back exactly, but gives about one number in a thousand more digits than it
// needs. Its writer takes this overload instead, so JSON has the digits that CSV has.
NLOHMANN_JSON_NAMESPACE_BEGIN
namespace detail {
char* to_chars(char* first, char* last, double value); // NOLINT(readability-identifier-naming)
}
NLOHMANN_JSON_NAMESPACE_END

#include <nlohmann/json.hpp>

namespace oscilla {

/// Keys keep the order in which they were added.
using Json = nlohmann::ordered_json;

/// On one line. A number that is not finite is null, and bytes that are not UTF-8 become U+FFFD.
std::string jsonText(const Json& value);
/// The same, indented and ended by a newline.
std::string jsonDocument(const Json& value);

} // namespace oscilla

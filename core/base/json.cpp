#include "core/base/json.h"

#include <algorithm>
#include <charconv>

/// Always with a point or an exponent, since readers make integers of "-0" and "12345678901234567890".
char* nlohmann::detail::to_chars(char* first, char* last, double value) {
    char* end = std::to_chars(first, last, value).ptr;
    return std::any_of(first, end, [](char c) { return c == '.' || c == 'e'; }) ? end
                                                                                : std::copy_n(".0", 2, end);
}

namespace oscilla {

std::string jsonText(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string jsonDocument(const Json& value) {
    return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace oscilla

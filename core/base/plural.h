#pragma once

#include <string>

namespace oscilla {

/// "1 row", "3 rows".
inline std::string countedNoun(std::size_t count, const std::string& one, const std::string& many) {
    return std::to_string(count) + " " + (count == 1 ? one : many);
}

} // namespace oscilla

#include "tests/support/plain/strings.h"

#include "core/base/text.h"

namespace oscilla::test::plain {

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::size_t countOf(std::string_view text, std::string_view part) {
    return split(text, part).size() - 1;
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> pieces;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        pieces.emplace_back(text.substr(0, end));
        text.remove_prefix(end + separator.size());
    }
    pieces.emplace_back(text);
    return pieces;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
    return joined(split(text, part), replacement);
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t i = 0; i < times; ++i)
        result += text;
    return result;
}

} // namespace oscilla::test::plain

#pragma once

#include "core/base/errors.h"

#include <string>
#include <string_view>
#include <vector>

namespace oscilla::test::plain {

bool contains(std::string_view text, std::string_view part);
std::size_t countOf(std::string_view text, std::string_view part);
/// Empty pieces are kept, so there is one more than there are separators.
std::vector<std::string> split(std::string_view text, std::string_view separator);
/// With every `part` replaced.
std::string replaced(std::string_view text, std::string_view part, std::string_view replacement);
std::string repeated(std::string_view text, std::size_t times);

/// The message of the Error that `action` throws, or an empty text when it throws none.
template <class Error = InputError, class Action>
std::string messageOf(Action&& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace oscilla::test::plain

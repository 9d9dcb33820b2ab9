#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oscilla {

std::string_view trimmed(std::string_view text);
/// The trimmed parts between separators; a separator inside brackets does not split.
std::vector<std::string> splitList(std::string_view text, char separator = ',');
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

/// The text in single quotes for a message: shortened when long, control characters replaced.
std::string inQuotes(std::string_view text);

/// "Did you mean 'x'?" when one of `known` is close to `name`; otherwise a sentence that lists some.
std::string suggestName(std::string_view name, std::span<const std::string> known);

/// One CSV cell of text: quoted where needed, and kept from being read as a spreadsheet formula.
std::string csvCell(std::string_view text);

/// One word of a POSIX shell command.
std::string shellWord(std::string_view text);

} // namespace oscilla

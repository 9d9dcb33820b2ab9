#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oscilla {

/// Without the spaces around it, no-break ones included.
std::string_view trimmed(std::string_view text);
/// With each no-break space made a plain one.
std::string withPlainSpaces(std::string text);
/// Only the case of ASCII letters is passed over.
bool equalButForCase(std::string_view a, std::string_view b);

/// The trimmed parts between separators; a separator inside brackets does not split.
std::vector<std::string> splitList(std::string_view text, char separator = ',');
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");
/// "k", "k and c", "m, k and c".
std::string listInWords(std::vector<std::string> names);

/// The text in single quotes for a message: shortened when long, control characters replaced.
std::string inQuotes(std::string_view text);

/// "Did you mean 'x'?" when one of `known` is close to `name`; otherwise a sentence that lists some.
std::string suggestName(std::string_view name, std::span<const std::string> known);

/// One CSV cell of text: quoted where needed, and kept from being read as a spreadsheet formula.
std::string csvCell(std::string_view text);

/// One word of a POSIX shell command.
std::string shellWord(std::string_view text);

} // namespace oscilla

#pragma once

#include <string>
#include <string_view>

// Encodings and Unicode's tables, by ICU. All other text in the program is UTF-8.
namespace oscilla {

/// The form of Unicode that the first bytes are in, such as "UTF-16LE", or else "windows-1252".
std::string detectEncoding(std::string_view bytes);

/// Whether decodedText() knows the name. Case and hyphens do not count.
bool isEncoding(const std::string& name);

/// Valid UTF-8 without a byte-order mark. What can't be decoded becomes U+FFFD.
std::string decodedText(std::string_view bytes, const std::string& encoding);

/// With one spelling for characters that mean the same (NFKC): m/s² is m/s2, and the two mus are one.
std::string normalisedText(std::string_view text);
/// Also in lower case.
std::string foldedText(std::string_view text);

} // namespace oscilla

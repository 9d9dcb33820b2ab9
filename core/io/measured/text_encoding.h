#pragma once

#include "core/io/measured/measured_table.h"

namespace oscilla {

/// By the byte-order mark, else by where zero bytes stand, else UTF-8 if it is valid and Windows-1252 if not.
Encoding detectEncoding(std::string_view bytes);

/// The text in valid UTF-8, without a byte-order mark. What can't be decoded becomes U+FFFD.
std::string decodedText(std::string bytes, Encoding encoding);

void appendCodePoint(std::string& text, char32_t code);

} // namespace oscilla

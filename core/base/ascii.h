#pragma once

#include <string>

// Kinds of characters, which unlike those of <cctype> are the same in every locale.
namespace oscilla {

constexpr bool isAsciiDigit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool isAsciiUpper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool isAsciiLower(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool isAsciiLetterOrDigit(char c) {
    return isAsciiLower(c) || isAsciiUpper(c) || isAsciiDigit(c);
}
/// Whether the byte is part of a longer character of UTF-8.
constexpr bool isBeyondAscii(char c) {
    return static_cast<unsigned char>(c) >= 0x80;
}

constexpr char inLowerCase(char c) {
    return isAsciiUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}
inline std::string inLowerCase(std::string text) {
    for (char& c : text)
        c = inLowerCase(c);
    return text;
}

} // namespace oscilla

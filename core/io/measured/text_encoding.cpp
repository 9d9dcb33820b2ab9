#include "core/io/measured/text_encoding.h"

#include <algorithm>

namespace oscilla {
namespace {

constexpr char32_t replacementCharacter = 0xfffd;
constexpr std::string_view utf8Mark = "\xef\xbb\xbf";

/// The length of the valid UTF-8 sequence at the start of `bytes`, or 0.
std::size_t utf8Length(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (lead < 0x80)
        return 1;
    const std::size_t length = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    if (length == 0 || length > bytes.size())
        return 0;
    for (std::size_t i = 1; i < length; ++i)
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
    const auto second = static_cast<unsigned char>(bytes[1]);
    const bool overlong = (lead == 0xe0 && second < 0xa0) || (lead == 0xf0 && second < 0x90);
    const bool noCharacter = (lead == 0xed && second > 0x9f) || (lead == 0xf4 && second > 0x8f);
    return overlong || noCharacter ? 0 : length;
}

bool isValidUtf8(std::string_view bytes) {
    for (std::size_t at = 0, length = 1; at < bytes.size(); at += length) {
        length = static_cast<unsigned char>(bytes[at]) < 0x80 ? 1 : utf8Length(bytes.substr(at));
        if (length == 0)
            return false;
    }
    return true;
}

std::string mendedUtf8(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = utf8Length(bytes);
        if (length == 0)
            appendCodePoint(text, replacementCharacter);
        text += bytes.substr(0, length);
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

std::string fromWindows1252(std::string_view bytes) {
    // The code page is Latin-1 but for these, from 0x80.
    constexpr std::u32string_view special = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
    static_assert(special.size() == 32);
    std::string text;
    text.reserve(bytes.size());
    for (const unsigned char byte : bytes)
        appendCodePoint(text, byte >= 0x80 && byte < 0xa0 ? special[byte - 0x80] : byte);
    return text;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(bytes[at + !bigEndian]) << 8 |
               static_cast<unsigned char>(bytes[at + bigEndian]);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if ((code & 0xfc00) == 0xd800 && at + 3 < bytes.size() && (unitAt(at + 2) & 0xfc00) == 0xdc00) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unitAt(at) & 0x3ff));
        }
        appendCodePoint(text, code);
    }
    return text;
}

} // namespace

void appendCodePoint(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        code = replacementCharacter;
    const int followers = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(0xff80 >> followers | code >> 6 * followers);
    for (int i = followers - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

Encoding detectEncoding(std::string_view bytes) {
    if (bytes.starts_with(utf8Mark))
        return Encoding::Utf8;
    std::size_t zeros[2]{};
    const std::size_t sampled = std::min<std::size_t>(bytes.size(), 4096);
    for (std::size_t at = 0; at < sampled; ++at)
        zeros[at % 2] += bytes[at] == 0;
    if (bytes.starts_with("\xff\xfe") || (zeros[1] > sampled / 4 && zeros[0] < sampled / 16))
        return Encoding::Utf16Little;
    if (bytes.starts_with("\xfe\xff") || (zeros[0] > sampled / 4 && zeros[1] < sampled / 16))
        return Encoding::Utf16Big;
    return isValidUtf8(bytes) ? Encoding::Utf8 : Encoding::Windows1252;
}

std::string decodedText(std::string bytes, Encoding encoding) {
    if (encoding == Encoding::Windows1252)
        bytes = fromWindows1252(bytes);
    else if (encoding != Encoding::Utf8)
        bytes = fromUtf16(bytes, encoding == Encoding::Utf16Big);
    else if (!isValidUtf8(bytes))
        bytes = mendedUtf8(bytes);
    if (bytes.starts_with(utf8Mark))
        bytes.erase(0, utf8Mark.size());
    return bytes;
}

} // namespace oscilla

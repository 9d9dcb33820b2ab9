#include "core/base/json_writer.h"

#include "core/base/number_text.h"

#include <cmath>

namespace oscilla {

std::string quotedString(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string result = "\"";
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\')
            result += {'\\', c};
        else if (c == '\n')
            result += "\\n";
        else if (code < ' ' || code == 0x7f)
            result += {'\\', 'u', '0', '0', hex[code >> 4], hex[code & 15]};
        else
            result += c;
    }
    return result + '"';
}

JsonWriter& JsonWriter::key(std::string_view name) {
    text_ += (needsComma_ ? ",\n" : "\n") + std::string(2 * objectDepth_, ' ') + quotedString(name) + ": ";
    needsComma_ = false;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    literal({&bracket, 1});
    objectDepth_ += bracket == '{';
    needsComma_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    objectDepth_ -= bracket == '}';
    if (bracket == '}' && needsComma_)
        text_ += "\n" + std::string(2 * objectDepth_, ' ');
    text_ += bracket;
    needsComma_ = true;
    return *this;
}

JsonWriter& JsonWriter::literal(std::string_view text) {
    text_.append(needsComma_ ? ", " : "").append(text);
    needsComma_ = true;
    return *this;
}

JsonWriter& JsonWriter::number(double value) {
    return std::isfinite(value) ? literal(exactText(value)) : null();
}

} // namespace oscilla

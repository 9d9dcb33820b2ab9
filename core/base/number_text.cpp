#include "core/base/number_text.h"

#include "core/base/text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace oscilla {

void appendExact(std::string& text, double value) {
    if (std::isnan(value)) {
        text += "nan"; // The sign of a NaN means nothing, and differs between evaluators.
        return;
    }
    std::array<char, 32> buffer;
    text.append(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr);
}

std::string exactText(double value) {
    std::string text;
    appendExact(text, value);
    return text;
}

std::string roundedText(double value, int digits) {
    if (!std::isfinite(value))
        return exactText(value);
    std::array<char, 64> buffer;
    const auto end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value + 0.0,
                                   std::chars_format::general, digits);
    const std::string text(buffer.data(), end.ptr);
    const std::size_t mark = text.find('e');
    if (mark == std::string::npos)
        return text;
    const int exponent = std::stoi(text.substr(mark + 1));
    if (exponent > 0 && exponent < 6) // 25000 reads better than 2.5e4.
        return std::to_string(std::llround(parseNumber(text).value_or(value)));
    return text.substr(0, mark + 1) + std::to_string(exponent);
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

} // namespace oscilla

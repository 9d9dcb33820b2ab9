#include "core/base/text.h"

#include "core/base/ascii.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace oscilla {
namespace {

/// Edit distance that ignores case, with a swap of neighbours as one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1), previous(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(older, previous);
        std::swap(previous, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t change = inLowerCase(a[i - 1]) == inLowerCase(b[j - 1]) ? 0 : 1;
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

std::string enclosed(std::string_view text, char quote, std::string_view quoteInside) {
    std::string result(1, quote);
    for (const char c : text)
        result += c == quote ? quoteInside : std::string_view(&c, 1);
    return result + quote;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces[]{" ", "\t", "\r", "\n", "\u00a0", "\u2009", "\u202f"};
    for (std::size_t size = 0; std::exchange(size, text.size()) != text.size();)
        for (const std::string_view space : spaces) {
            text.remove_prefix(text.starts_with(space) ? space.size() : 0);
            text.remove_suffix(text.ends_with(space) ? space.size() : 0);
        }
    return text;
}

std::string withPlainSpaces(std::string text) {
    std::size_t kept = std::min(text.find('\xc2'), text.find("\u202f"));
    if (kept == std::string::npos)
        return text;
    for (std::string_view rest = std::string_view(text).substr(kept); !rest.empty();) {
        const std::size_t space = rest.starts_with("\u00a0") ? 2 : rest.starts_with("\u202f") ? 3 : 0;
        text[kept++] = space > 0 ? ' ' : rest[0];
        rest.remove_prefix(std::max<std::size_t>(space, 1));
    }
    text.resize(kept);
    return text;
}

bool equalButForCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return inLowerCase(x) == inLowerCase(y); });
}

std::vector<std::string> splitList(std::string_view text, char separator) {
    std::vector<std::string> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        if (i == text.size() || (text[i] == separator && depth <= 0)) {
            parts.emplace_back(trimmed(text.substr(start, i - start)));
            start = i + 1;
        } else {
            depth += (text[i] == '(') - (text[i] == ')');
        }
    }
    return parts;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (std::size_t i = 0; i < parts.size(); ++i)
        text.append(i == 0 ? "" : separator).append(parts[i]);
    return text;
}

std::string listInWords(std::vector<std::string> names) {
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : joined(names) + " and " + last;
}

std::string inQuotes(std::string_view text) {
    std::size_t shown = std::min<std::size_t>(text.size(), 60);
    while (shown > 0 && shown < text.size() && (text[shown] & 0xC0) == 0x80) // Not inside a UTF-8 sequence.
        --shown;
    std::string result = "'";
    for (const char c : text.substr(0, shown))
        result += static_cast<unsigned char>(c) < ' ' || c == '\x7f' ? '?' : c;
    return result + (shown < text.size() ? "…'" : "'");
}

std::string suggestName(std::string_view name, std::span<const std::string> known) {
    constexpr std::size_t longestCompared = 64;
    constexpr std::size_t mostListed = 16;
    const std::string* closest = nullptr;
    std::size_t best = std::min(name.size(), 2 + name.size() / 4);
    for (const std::string& candidate : known) {
        if (name.size() > longestCompared || candidate.size() > longestCompared)
            continue;
        if (const std::size_t distance = editDistance(name, candidate); distance < best) {
            best = distance;
            closest = &candidate;
        }
    }
    if (closest)
        return "Did you mean " + inQuotes(*closest) + "?";
    if (known.empty())
        return {};
    return "Choose from " + joined(known.first(std::min(known.size(), mostListed))) +
           (known.size() > mostListed ? ", …" : ".");
}

std::string csvCell(std::string_view text) {
    const bool formula =
        !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
    const std::string cell = (formula ? "'" : "") + std::string(text);
    return cell.find_first_of(",\"\r\n") == std::string::npos ? cell : enclosed(cell, '"', "\"\"");
}

std::string shellWord(std::string_view text) {
    const bool plain = !text.empty() && std::ranges::all_of(text, [](char c) {
        return isAsciiLetterOrDigit(c) || std::string_view("_-+=.,/:@%").find(c) != std::string_view::npos;
    });
    return plain ? std::string(text) : enclosed(text, '\'', "'\\''");
}

} // namespace oscilla

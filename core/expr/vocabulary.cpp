#include "core/expr/vocabulary.h"

namespace oscilla {

void countExpansion(std::size_t& expanded, double count, std::size_t bytes, const Place& place) {
    constexpr std::size_t overhead = 8; // Even the shortest text takes time to read.
    const double total = static_cast<double>(expanded) + count * static_cast<double>(bytes + overhead);
    if (total > maxExpandedBytes)
        throw InputError(place,
                         "the families, sums and functions, written out, are longer than the limit of " +
                             std::to_string(maxExpandedBytes >> 20) + " MiB",
                         "Take shorter ranges, or name what many members share in [definitions].");
    expanded = static_cast<std::size_t>(total);
}

std::string memberName(const std::string& stem, std::span<const long> indices) {
    std::string name = stem;
    for (std::size_t i = 0; i < indices.size(); ++i)
        name.append(i == 0 ? "" : "_").append(std::to_string(indices[i]));
    return name;
}

std::string derivativeName(const std::string& name, int order) {
    return order == 0 ? name : name + "_" + std::string(static_cast<std::size_t>(order), 'd') + "ot";
}

int takePrimes(std::string_view& text) {
    for (int order = 0;;) {
        const bool twice = text.ends_with("″");
        if (!twice && !text.ends_with("′") && !text.ends_with('\''))
            return order;
        order += twice ? 2 : 1;
        text.remove_suffix(text.back() == '\'' ? 1 : 3);
    }
}

} // namespace oscilla

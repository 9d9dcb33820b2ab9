#include "core/expr/spelling.h"

#include "core/base/ascii.h"
#include "core/expr/parser.h"
#include "core/expr/vocabulary.h"

#include <algorithm>

namespace oscilla {
namespace {

struct Spelling {
    std::string_view character;
    std::string_view plain;
};

// clang-format off
/// The usual form of each letter comes before its variants.
constexpr Spelling greekSpellings[] = {
    {"α", "alpha"}, {"β", "beta"}, {"γ", "gamma"}, {"δ", "delta"}, {"ε", "epsilon"}, {"ζ", "zeta"},
    {"η", "eta"}, {"θ", "theta"}, {"ι", "iota"}, {"κ", "kappa"}, {"λ", "lambda"}, {"μ", "mu"}, {"ν", "nu"},
    {"ξ", "xi"}, {"π", "pi"}, {"ρ", "rho"}, {"σ", "sigma"}, {"τ", "tau"}, {"υ", "upsilon"}, {"φ", "phi"},
    {"χ", "chi"}, {"ψ", "psi"}, {"ω", "omega"}, {"Γ", "Gamma"}, {"Δ", "Delta"}, {"Θ", "Theta"},
    {"Λ", "Lambda"}, {"Ξ", "Xi"}, {"Π", "Pi"}, {"Σ", "Sigma"}, {"Φ", "Phi"}, {"Ψ", "Psi"}, {"Ω", "Omega"},
    {"ϑ", "theta"}, {"ϕ", "phi"}, {"ϵ", "epsilon"}, {"ϱ", "rho"}, {"\u00B5", "mu"}, {"\u2126", "Omega"},
    {"\u2206", "Delta"}};

constexpr Spelling otherSpellings[] = {
    {"₀", "0"}, {"₁", "1"}, {"₂", "2"}, {"₃", "3"}, {"₄", "4"}, {"₅", "5"}, {"₆", "6"}, {"₇", "7"},
    {"₈", "8"}, {"₉", "9"}, {"ℓ", "l"}};
// clang-format on

bool isNameCharacter(char c) {
    return isAsciiLetterOrDigit(c) || c == '_';
}

} // namespace

std::string_view firstCharacter(std::string_view text) {
    std::size_t length = 1;
    while (length < std::min<std::size_t>(text.size(), 4) && (text[length] & 0xC0) == 0x80 &&
           (text[0] & 0x80))
        ++length;
    return text.substr(0, length);
}

std::string_view spellingInName(std::string_view character) {
    if (character.size() == 1)
        return isNameCharacter(character[0]) ? character : std::string_view();
    for (const auto table :
         {std::span<const Spelling>(greekSpellings), std::span<const Spelling>(otherSpellings)})
        if (const auto found = std::ranges::find(table, character, &Spelling::character);
            found != table.end())
            return found->plain;
    return {};
}

std::string_view greekLetter(std::string_view name) {
    const auto* found = std::ranges::find(greekSpellings, name, &Spelling::plain);
    return found == std::end(greekSpellings) ? std::string_view() : found->character;
}

std::string plainName(std::string_view name) {
    std::string plain;
    while (!name.empty()) {
        const std::string_view character = firstCharacter(name);
        const std::string_view spelling = spellingInName(character);
        plain += spelling.empty() ? character : spelling;
        name.remove_prefix(character.size());
    }
    std::string_view stem = plain;
    const int order = takePrimes(stem);
    return order > 0 && isName(stem) ? derivativeName(std::string(stem), order) : plain;
}

bool isName(std::string_view name) {
    return !name.empty() && !isAsciiDigit(name[0]) && std::ranges::all_of(name, isNameCharacter);
}

} // namespace oscilla

#include "core/analysis/control/pole_words.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

Complex parsePole(const std::string& given, const Place& place) {
    std::string text = given;
    if (const std::size_t size = text.size();
        size > 1 && (text.back() == 'i' || text.back() == 'j') &&
        std::string_view("0123456789.)").find(text[size - 2]) != text.npos)
        text.insert(size - 1, "*");
    Graph graph;
    const Expr unit = graph.state(0);
    const auto find = [&](const std::string& name) {
        return name == "i" || name == "j" ? std::optional(unit) : std::nullopt;
    };
    const Expr pole =
        parseExpression(graph, text, {find, [] { return std::vector<std::string>{"i"}; }}, place);
    const auto imaginary = graph.constantValue(derivative(graph, pole, unit));
    const auto real =
        graph.constantValue(substitute(graph, {&pole, 1}, std::array{std::pair(unit, Graph::zero)})[0]);
    if (!real || !imaginary || !std::isfinite(*real + *imaginary))
        throw InputError(place, inQuotes(given) + " is no pole", "Write a number, or one such as -2+3i.");
    return {*real + 0.0, *imaginary + 0.0};
}

} // namespace

std::vector<Complex> parsePoles(std::string_view text, const Place& place) {
    constexpr std::string_view both = "±";
    constexpr std::size_t most = 1000;
    std::vector<Complex> poles;
    for (std::string entry : splitList(text)) {
        const std::size_t pair = entry.find(both);
        poles.push_back(parsePole(pair == entry.npos ? entry : entry.replace(pair, both.size(), "+"), place));
        if (pair != entry.npos)
            poles.push_back(std::conj(poles.back()));
        if (poles.size() > most)
            throw InputError(place, "these are more than " + std::to_string(most) + " poles");
    }
    for (const Complex pole : poles)
        if (std::ranges::count(poles, pole) > std::ranges::count(poles, std::conj(pole)))
            throw InputError(place, "the pole " + exactPolesText({&pole, 1}) + " has no partner",
                             "A real gain gives complex poles in pairs: add " +
                                 exactPolesText(std::array{std::conj(pole)}) + ".");
    return poles;
}

std::string exactPolesText(std::span<const Complex> poles) {
    const auto textOf = [](Complex pole) {
        return exactText(pole.real()) +
               (pole.imag() == 0 ? "" : (pole.imag() > 0 ? "+" : "") + exactText(pole.imag()) + "i");
    };
    return joined(listOf(poles, textOf), ",");
}

} // namespace oscilla

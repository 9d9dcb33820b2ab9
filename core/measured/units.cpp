#include "core/measured/units.h"

#include "core/base/ascii.h"
#include "core/base/short_decimal.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

namespace oscilla {
namespace {

using Dimension = std::array<int, 5>; ///< Powers of length, time, mass, angle and current.

struct UnitMeaning {
    double size = 1;
    Dimension powers{};
};
using UnitMeanings = std::vector<UnitMeaning>;

struct NamedUnit {
    std::string_view names; ///< Between spaces, as normalisedText() spells them.
    double size;
    Dimension powers;
    bool takesPrefix = false;
};

constexpr double fullTurn = 2 * std::numbers::pi;
constexpr double standardGravity = 9.80665;

// clang-format off
constexpr NamedUnit namedUnits[]{
    {"s sec second sek sekunde sekunden seconde seg segundo secondi с сек 秒 초", 1, {0, 1}, true},
    {"millis", 1e-3, {0, 1}}, {"micros", 1e-6, {0, 1}}, {"nanos", 1e-9, {0, 1}},
    {"min minute minuten minuto мин 分", 60, {0, 1}}, {"h hr hour stunden heure hora ч", 3600, {0, 1}},
    {"d day tage jour", 86400, {0, 1}},
    {"m meter metre mètre metro м 米", 1, {1}, true}, {"dm", 0.1, {1}}, {"micron", 1e-6, {1}},
    {"in inch inches zoll \" ′′", 0.0254, {1}}, {"ft foot feet", 0.3048, {1}}, {"mil thou", 2.54e-5, {1}},
    {"mph", 0.44704, {1, -1}}, {"kph kmh", 1 / 3.6, {1, -1}}, {"ips", 0.0254, {1, -1}},
    {"g", standardGravity, {1, -2}, true}, {"gal", 0.01, {1, -2}, true},
    {"g's g’s", standardGravity, {1, -2}},
    {"g gram", 1e-3, {0, 0, 1}, true}, {"lb", 0.45359237, {0, 0, 1}},
    {"rad radian radiant рад", 1, {0, 0, 0, 1}, true}, {"° deg degree degré grado град 度", fullTurn / 360, {0, 0, 0, 1}},
    {"rev revolution turn", fullTurn, {0, 0, 0, 1}}, {"rpm", fullTurn / 60, {0, -1, 0, 1}},
    {"dps", fullTurn / 360, {0, -1, 0, 1}}, {"Hz hertz", 1, {0, -1}, true}, {"MHz", 1e6, {0, -1}},
    {"N newton", 1, {1, -2, 1}, true}, {"MN", 1e6, {1, -2, 1}},
    {"lbf lb", 0.45359237 * standardGravity, {1, -2, 1}}, {"kgf", standardGravity, {1, -2, 1}},
    {"J joule Nm", 1, {2, -2, 1}, true}, {"MJ", 1e6, {2, -2, 1}}, {"W watt", 1, {2, -3, 1}, true},
    {"MW", 1e6, {2, -3, 1}}, {"Pa", 1, {-1, -2, 1}, true}, {"MPa", 1e6, {-1, -2, 1}},
    {"A amp ampere", 1, {0, 0, 0, 0, 1}, true}, {"V volt", 1, {2, -3, 1, 0, -1}, true}};

/// There is no mega, so that MS and Mm can be what they nearly always mean.
constexpr std::pair<std::string_view, double> unitPrefixes[]{
    {"p pico", 1e-12}, {"n nano", 1e-9}, {"μ u micro mikro мк 微 マイクロ", 1e-6},
    {"m milli mili м 毫 ミリ", 1e-3}, {"c centi zenti с 厘", 1e-2}, {"k kilo к", 1e3}};
// clang-format on

/// Calls `take` with each word of a list.
template <class Take>
void forEachSpelling(std::string_view list, Take take) {
    for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
        end = std::min(list.find(' ', start), list.size());
        take(list.substr(start, end - start));
    }
}

void addMeanings(UnitMeanings& meanings, std::string_view name, bool anyCase) {
    const auto addWith = [&](std::string_view stem, double factor) {
        const std::string_view singular =
            stem.substr(0, stem.size() - (stem.size() > 2 && stem.ends_with('s')));
        for (const NamedUnit& unit : namedUnits)
            forEachSpelling(
                unit.takesPrefix || factor == 1 ? unit.names : "", [&](std::string_view spelling) {
                    if (anyCase ? equalButForCase(spelling, stem) || equalButForCase(spelling, singular)
                                : spelling == stem)
                        meanings.push_back({factor * unit.size, unit.powers});
                });
    };
    addWith(name, 1);
    for (const auto& prefixes : unitPrefixes)
        forEachSpelling(prefixes.first, [&](std::string_view prefix) {
            if (name.starts_with(prefix))
                addWith(name.substr(prefix.size()), prefixes.second);
        });
}

UnitMeaning timesPower(UnitMeaning product, const UnitMeaning& factor, int power) {
    product.size *= std::pow(factor.size, power);
    for (std::size_t i = 0; i < product.powers.size(); ++i)
        product.powers[i] += power * factor.powers[i];
    return product;
}

/// The likeliest come first. In ms^-1 and cms^-2 the power belongs to the second alone.
UnitMeanings meaningsOfFactor(std::string_view name, int power) {
    UnitMeanings plain;
    addMeanings(plain, name, false);
    if (plain.empty())
        addMeanings(plain, foldedText(name), true);
    UnitMeanings meanings;
    for (const UnitMeaning& meaning : plain)
        meanings.push_back(timesPower({}, meaning, power));
    if (power < 0 && name.size() > 1 && name.ends_with('s'))
        for (const UnitMeaning& stem : meaningsOfFactor(name.substr(0, name.size() - 1), 1))
            meanings.push_back(timesPower(stem, {1, {0, 1}}, power));
    return meanings;
}

/// In ASCII where there is a choice, with a space for every sign of a product.
std::string plainUnitText(std::string_view typed) {
    constexpr std::pair<std::string_view, std::string_view> before[]{{"º", "°"}, {"˚", "°"}};
    constexpr std::pair<std::string_view, std::string_view> after[]{
        {"−", "-"}, {"**", "^"}, {"·", " "}, {"⋅", " "}, {"×", " "}, {"*", " "}, {"∕", "/"}, {" per ", "/"}};
    const auto replaceAll = [](std::string text, const auto& pairs) {
        for (const auto& [from, to] : pairs)
            for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
                text.replace(at, from.size(), to);
        return text;
    };
    return replaceAll(normalisedText(replaceAll(std::string(trimmed(typed)), before)), after);
}

template <class Number>
bool takeLeadingNumber(std::string_view& text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(error == std::errc() ? end - text.data() : 0);
    return error == std::errc();
}

/// Factors, each a name or a number with an optional power. A slash divides by the one factor that follows.
UnitMeanings meaningsOfUnit(std::string_view typed) {
    constexpr std::size_t longestUnit = 48;
    constexpr std::size_t mostMeanings = 64;
    const std::string plain = typed.size() > longestUnit ? "" : plainUnitText(typed);
    std::string_view rest = plain;
    if (rest.size() > 3 && equalButForCase(rest.substr(0, 3), "in ") &&
        rest.find('-') == std::string_view::npos)
        rest.remove_prefix(3); // "in ms", but not inches in "in s^-1".
    UnitMeanings product(1);
    bool named = false;
    for (int sign = 1; !rest.empty();) {
        if (rest[0] == ' ' || rest[0] == '.' || rest[0] == '/') {
            sign = rest[0] == '/' ? -1 : sign;
            rest.remove_prefix(1);
            continue;
        }
        double number = 1;
        const bool isNumber =
            !named && isAsciiDigit(rest[0]) && takeLeadingNumber(rest, number) && number > 0;
        const std::string_view name = rest.substr(0, isNumber ? 0 : rest.find_first_of(" ./^-0123456789"));
        rest.remove_prefix(name.size());
        rest.remove_prefix(rest.starts_with('^'));
        int power = 1;
        const bool numbered = takeLeadingNumber(rest, power) && power == 1; // As the names s1 and m1 are.
        if (numbered || (!isNumber && name.empty()) || power < -18 || power > 18 ||
            product.size() > mostMeanings)
            return {};
        named = named || !isNumber;
        UnitMeanings longer;
        for (const UnitMeaning& factor :
             isNumber ? UnitMeanings{timesPower({}, {number}, power)} : meaningsOfFactor(name, power))
            for (const UnitMeaning& before : product)
                longer.push_back(timesPower(before, factor, sign));
        product = std::move(longer);
        sign = 1;
    }
    return named ? product : UnitMeanings();
}

} // namespace

bool isUnit(std::string_view text) {
    return !meaningsOfUnit(text).empty();
}

std::optional<double> unitsInOne(std::string_view unit, std::string_view base) {
    const UnitMeanings parts = meaningsOfUnit(unit);
    for (const UnitMeaning& whole : meaningsOfUnit(base))
        for (const UnitMeaning& part : parts)
            if (const double ratio = whole.size / part.size;
                part.powers == whole.powers && std::isnormal(ratio))
                return shortDecimalNear(ratio, 4 * ratio); // So that s/ns comes out whole.
    return std::nullopt;
}

bool isCoherentUnit(std::string_view text) {
    const UnitMeanings meanings = meaningsOfUnit(text);
    return !meanings.empty() && shortDecimalNear(meanings.front().size, 4) == 1;
}

} // namespace oscilla

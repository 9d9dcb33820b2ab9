#include "ui/charts/ticks.h"

#include "core/base/number_text.h"

#include <numbers>

namespace oscilla::ui {
namespace {

QString withTrueMinus(QString text) {
    return text.replace('-', QChar(0x2212));
}

RichText powerOfTen(int exponent) {
    return "10" + RichText::superscript(withTrueMinus(QString::number(exponent)));
}

int exponentOf(double value) {
    return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9));
}

/// The whole multiples of `step` in a range.
std::vector<double> multiplesIn(const Range& range, double step) {
    std::vector<double> multiples;
    const double first = std::ceil(range.min / step - 1e-9);
    for (int i = 0; i < 64 && first + i <= range.max / step + 1e-9; ++i)
        multiples.push_back((first + i) * step + 0.0);
    return multiples;
}

RichText axisTitle(const Axis& axis, double offset = 0, int exponent = 0) {
    RichText title = axis.label;
    if (offset != 0)
        title = title + (offset > 0 ? " − " : " + ") + typesetNumber(std::abs(offset), 15);
    RichText unit = RichText::unit(axis.unit);
    if (exponent != 0)
        unit = unit.isEmpty() ? "×" + powerOfTen(exponent) : powerOfTen(exponent) + " " + unit;
    if (unit.isEmpty() || title.isEmpty())
        return title + unit;
    return title + " (" + unit + ")";
}

Ticks linearTicks(const Axis& axis, const Range& range, double most) {
    const double rough = spanOf(range) / most;
    // A phase is read at −90° and −180°.
    const bool inRightAngles = axis.unit == "°" && rough > 20 && rough <= 360;
    const double step = inRightAngles ? 45 * std::exp2(std::max(0.0, std::ceil(std::log2(rough / 45))))
                                      : std::max(roundStep(rough), axis.whole ? 1.0 : 0.0);
    const auto sizeOf = [](const Range& r) { return std::max(std::abs(r.min), std::abs(r.max)); };
    double offset = 0;
    if (sizeOf(range) > 1e5 * step) {
        const double coarse = std::pow(10.0, exponentOf(spanOf(range)) + 1);
        offset = std::round((range.min / 2 + range.max / 2) / coarse) * coarse;
    }
    const Range rest{range.min - offset, range.max - offset};
    const int size = exponentOf(sizeOf(rest));
    const int exponent = size >= 5 || size < -3 ? size : 0;
    const double factor = std::pow(10.0, exponent);
    const int decimals = std::max(0, -exponentOf(step / factor));

    Ticks ticks{.title = axisTitle(axis, offset, exponent)};
    for (const double value : multiplesIn(rest, step))
        ticks.major.push_back(
            {value + offset,
             value == 0 ? "0" : withTrueMinus(QString::number(value / factor, 'f', decimals))});
    return ticks;
}

/// Multiples of π/2, of π, or of a round number of turns.
Ticks angularTicks(const Axis& axis, const Range& range, double most) {
    constexpr double pi = std::numbers::pi;
    const double rough = spanOf(range) / pi / most;
    if (spanOf(range) < 1.5 * pi || std::max(-range.min, range.max) > 1000)
        return linearTicks(axis, range, most);
    const double step = rough <= 0.5 ? 0.5 : rough <= 1 ? 1 : 2 * roundStep(std::max(rough / 2, 1.0));
    Ticks ticks{.title = axisTitle(axis)};
    for (const double multiple : multiplesIn({range.min / pi, range.max / pi}, step)) {
        const bool isHalf = multiple != std::round(multiple);
        const double count = std::abs(isHalf ? 2 * multiple : multiple);
        const QString size = (count == 1 ? "" : QString::number(count)) + (isHalf ? "π/2" : "π");
        ticks.major.push_back({multiple * pi, multiple == 0 ? "0" : multiple < 0 ? "−" + size : size});
    }
    return ticks;
}

Ticks logarithmicTicks(const Axis& axis, const Range& range, double most) {
    const double decades = spanOf(range);
    if (decades < 0.9) {
        Ticks ticks = linearTicks(axis, {valueAt(axis, range.min), valueAt(axis, range.max)}, 0.8 * most);
        for (Tick& tick : ticks.major)
            tick.coordinate = std::log10(tick.coordinate);
        return ticks;
    }
    const double rough = decades / most;
    const double step = rough <= 10 ? std::max(1.0, std::ceil(rough)) : roundStep(rough);
    const bool isPlain = range.min > -3.5 && range.max < 4.5;
    const bool labelsBetween = decades < 2 || (isPlain && 3.3 * decades <= most);
    Ticks ticks{.title = axisTitle(axis)};
    for (const double decade : multiplesIn({range.min - step, range.max}, step))
        for (int digit = 1; digit <= (step == 1 ? 9 : 1); ++digit) {
            const double coordinate = decade + std::log10(digit);
            if (coordinate < range.min - 1e-9 || coordinate > range.max + 1e-9)
                continue;
            if (digit == 1 && !isPlain)
                ticks.major.push_back({coordinate, decade == 0 ? "1" : powerOfTen(static_cast<int>(decade))});
            else if (digit == 1 || (labelsBetween && (digit == 2 || digit == 5)))
                ticks.major.push_back({coordinate, typesetNumber(digit * std::pow(10.0, decade), 6)});
            else if (1.2 * decades <= most)
                ticks.minor.push_back(coordinate);
        }
    return ticks;
}

} // namespace

double roundStep(double rough) {
    const double power = std::pow(10.0, exponentOf(rough));
    for (const double factor : {1.0, 2.0, 5.0})
        if (factor * power >= rough * (1 - 1e-9))
            return factor * power;
    return 10 * power;
}

Ticks ticksFor(const Axis& axis, const Range& range, double most) {
    most = std::clamp(most, 2.5, 12.0);
    const auto make = axis.logarithmic ? logarithmicTicks : axis.inTurns ? angularTicks : linearTicks;
    // One label alone gives no scale.
    Ticks ticks = make(axis, range, most);
    for (int attempt = 0; attempt < 4 && ticks.major.size() < 2; ++attempt)
        ticks = make(axis, range, most *= 1.4);
    return ticks;
}

RichText typesetNumber(double value, int digits) {
    if (!std::isfinite(value))
        return std::isnan(value) ? "–" : value > 0 ? "∞" : "−∞";
    const QStringList parts = toQString(roundedText(value, digits)).split('e');
    if (parts.size() == 1)
        return withTrueMinus(parts[0]);
    const RichText power = powerOfTen(parts[1].toInt());
    return parts[0] == "1" ? power : withTrueMinus(parts[0]) + RichText("×") + power;
}

} // namespace oscilla::ui

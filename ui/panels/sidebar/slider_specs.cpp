#include "ui/panels/sidebar/slider_specs.h"

#include "core/base/number_text.h"
#include "ui/options/frequency_unit.h"

#include <cmath>

namespace oscilla::ui {
namespace {

/// The next of 1, 2 or 5 times a power of ten.
double roundedUp(double size) {
    if (!(size > 0 && size < 1e300))
        return 1;
    const double decade = std::pow(10.0, std::floor(std::log10(size)));
    const double ratio = size / decade / (1 + 1e-9);
    const double bound = decade * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    return parseNumber(roundedText(bound)).value_or(bound);
}

/// The file's ends come first. Where it gives only one, the other keeps clear of it.
SliderSpec quantitySlider(const Quantity& quantity, double value, double min, double max) {
    min = quantity.min.value_or(min);
    max = quantity.max.value_or(max);
    if (min >= max && quantity.min)
        max = min + roundedUp(std::abs(min));
    else if (min >= max)
        min = max - roundedUp(std::abs(max));
    if (quantity.positive && min <= 0 && max > 0)
        min = std::min(max, value > 0 ? value : max) / 10;
    return {.name = toQString(quantity.name),
            .symbol = RichText::symbol(quantity.name),
            .description = toQString(quantity.label),
            .unit = quantity.unit,
            .min = min,
            .max = max,
            .defaultValue = value,
            .positive = quantity.positive};
}

bool isShownAsOmega(const SignalSetting& setting) {
    return setting.unit == "Hz" && !FrequencyUnit::chosen().hertz;
}

/// So that 2 rad/s does not come back from hertz as 1.9999999999999998.
double withoutLastDigits(double value) {
    return parseNumber(roundedText(value, 15)).value_or(value);
}

} // namespace

double sliderValueOf(const SignalSetting& setting, double stored) {
    return isShownAsOmega(setting) ? withoutLastDigits(FrequencyUnit{true}.toOmega(stored)) : stored;
}

double storedValueOf(const SignalSetting& setting, double shown) {
    return isShownAsOmega(setting) ? FrequencyUnit{true}.fromOmega(shown) : shown;
}

SliderSpec parameterSlider(const Parameter& parameter) {
    const double value = parameter.value;
    if (parameter.structural) {
        SliderSpec spec =
            quantitySlider(parameter, value, std::min(1.0, value), std::max(20.0, roundedUp(4 * value)));
        spec.min = std::ceil(spec.min);
        spec.max = std::floor(spec.max);
        spec.whole = true;
        return spec;
    }
    if (parameter.positive)
        return quantitySlider(parameter, value, roundedUp(value / 20), roundedUp(10 * value));
    const double reach = roundedUp(3 * std::abs(value));
    return quantitySlider(parameter, value, value > 0 ? 0 : -reach, reach);
}

SliderSpec initialValueSlider(const State& state, double initial, double typical) {
    const double reach = roundedUp(2 * std::max(std::abs(initial), typical));
    SliderSpec spec = quantitySlider(state, initial, -reach, reach);
    spec.description = (state.label.empty() ? spec.symbol.plain() : spec.description) + ", at the start";
    return spec;
}

SliderSpec signalSlider(const Input& input, const SignalSetting& setting, const Signal& home) {
    const double value = sliderValueOf(setting, home.*setting.member);
    const bool isLevel = home.kind == SignalKind::Constant;
    const QString title = isLevel ? "value" : toQString(setting.name).replace('_', ' ');
    SliderSpec spec;
    if (setting.member == &Signal::seed) {
        spec = {.min = std::min(1.0, value), .max = std::max(100.0, value), .whole = true};
    } else if (setting.member == &Signal::scale) {
        spec = {.min = std::min(0.0, value), .max = std::max(3.0, roundedUp(2 * value))};
    } else if (setting.member == &Signal::sigma) {
        spec = {.unit = input.unit, .min = std::min(0.0, value), .max = roundedUp(4 * std::abs(value))};
    } else if (setting.unit.empty()) {
        const double reach = roundedUp(2 * std::max(std::abs(home.amplitude), std::abs(home.offset)));
        spec = quantitySlider(input, value, -reach, reach);
    } else if (isShownAsOmega(setting)) {
        spec = {.unit = "rad/s", .min = std::min(0.05, value), .max = std::max(50.0, roundedUp(2 * value))};
    } else {
        spec.unit = setting.unit;
        spec.min = setting.positive ? std::min(setting.member == &Signal::duration ? 1 : 0.01, value)
                                    : std::min(0.0, value);
        spec.max = std::max(setting.member == &Signal::duration ? 200.0 : 10.0, roundedUp(2 * value));
    }
    spec.name = toQString(input.name) + '.' + toQString(setting.name);
    spec.symbol = setting.member == &Signal::endFrequency ? "up to" : title;
    spec.description = "The " + title + " of " + RichText::symbol(input.name).plain();
    spec.defaultValue = value;
    spec.positive = setting.positive;
    return spec;
}

} // namespace oscilla::ui

#include "core/model/signal.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <array>

namespace oscilla {
namespace {

constexpr SignalSetting amplitude{"amplitude", &Signal::amplitude, "", false};
constexpr SignalSetting offset{"offset", &Signal::offset, "", false};
constexpr SignalSetting start{"start", &Signal::start, "s", false};
constexpr SignalSetting width{"width", &Signal::width, "s", true};
constexpr SignalSetting frequency{"frequency", &Signal::frequency, "Hz", true};
constexpr SignalSetting endFrequency{"end_frequency", &Signal::endFrequency, "Hz", true};
constexpr SignalSetting duration{"duration", &Signal::duration, "s", true};

struct Waveform {
    std::string_view name;
    std::string_view formula;
    std::vector<SignalSetting> settings;
};

/// In the order of SignalKind.
const std::array<Waveform, 7>& waveforms() {
    static const std::array<Waveform, 7> all{{
        {"constant", "amplitude", {amplitude}},
        {"step", "offset + amplitude*step(start)", {amplitude, start, offset}},
        {"pulse", "offset + amplitude*pulse(start, width)", {amplitude, start, width, offset}},
        {"sine", "offset + amplitude*sin(2*pi*frequency*t)", {amplitude, frequency, offset}},
        {"square", "offset + amplitude*square(frequency)", {amplitude, frequency, offset}},
        {"chirp",
         "offset + amplitude*chirp(frequency, end_frequency, duration)",
         {amplitude, frequency, endFrequency, duration, offset}},
        {"expression", "", {}},
    }};
    return all;
}

const Waveform& waveformOf(SignalKind kind) {
    return waveforms()[static_cast<std::size_t>(kind)];
}

void readSetting(Signal& signal, std::string_view assignment, const Place& place) {
    const std::size_t equals = assignment.find('=');
    const std::string_view name = trimmed(assignment.substr(0, equals));
    std::vector<std::string> known;
    for (const SignalSetting& setting : settingsOf(signal.kind)) {
        known.emplace_back(setting.name);
        if (setting.name != name || equals == std::string_view::npos)
            continue;
        signal.*setting.member = parseConstant(assignment.substr(equals + 1), place);
        if (setting.positive && signal.*setting.member <= 0)
            throw InputError(place, "the signal's " + known.back() + " must be above 0");
        return;
    }
    throw InputError(place,
                     "a " + std::string(nameOf(signal.kind)) + " signal takes NAME=NUMBER settings, not " +
                         inQuotes(assignment),
                     suggestName(name, known));
}

/// "step(amplitude=2)" names settings; "step(5)" and "step(5)*(t >= 7)" are expressions.
bool namesSettings(std::string_view inside) {
    const std::size_t equals = inside.find('=');
    return equals != std::string_view::npos &&
           trimmed(inside.substr(0, equals)).find_first_not_of("abcdefghijklmnopqrstuvwxyz_ ") ==
               std::string_view::npos;
}

} // namespace

std::span<const SignalSetting> allSignalSettings() {
    static constexpr std::array all{amplitude, offset, start, width, frequency, endFrequency, duration};
    return all;
}

std::span<const SignalSetting> settingsOf(SignalKind kind) {
    return waveformOf(kind).settings;
}

std::string_view nameOf(SignalKind kind) {
    return waveformOf(kind).name;
}

std::string_view formulaOf(SignalKind kind) {
    return waveformOf(kind).formula;
}

Signal parseSignal(std::string_view text, const Place& place) {
    const std::string_view whole = trimmed(text);
    if (const auto number = parseNumber(whole))
        return {.amplitude = *number};
    const std::size_t bracket = whole.find('(');
    const bool bare = bracket == std::string_view::npos;
    const std::string_view inside = bare ? "" : whole.substr(bracket + 1, whole.size() - bracket - 2);
    const auto last = waveforms().end() - 1;
    const auto named =
        std::ranges::find(waveforms().begin(), last, trimmed(whole.substr(0, bracket)), &Waveform::name);
    if (named == last || !(bare || (whole.ends_with(')') && namesSettings(inside))))
        return {.kind = SignalKind::Expression, .expression = std::string(text)};

    Signal signal{.kind = static_cast<SignalKind>(named - waveforms().begin()), .amplitude = 1};
    if (!bare)
        for (const std::string& assignment : splitList(inside))
            readSetting(signal, assignment, place);
    return signal;
}

std::string signalText(const Signal& signal) {
    if (signal.kind == SignalKind::Expression)
        return signal.expression;
    if (signal.kind == SignalKind::Constant)
        return exactText(signal.amplitude);
    std::vector<std::string> assignments;
    for (const SignalSetting& setting : settingsOf(signal.kind))
        if (setting.member != &Signal::offset || signal.offset != 0)
            assignments.push_back(std::string(setting.name) + "=" + exactText(signal.*setting.member));
    return std::string(nameOf(signal.kind)) + "(" + joined(assignments) + ")";
}

std::string signalExpression(const Signal& signal) {
    if (signal.kind == SignalKind::Expression)
        return signal.expression;
    std::string text(formulaOf(signal.kind));
    if (constexpr std::string_view shift = "offset + "; signal.offset == 0 && text.starts_with(shift))
        text.erase(0, shift.size());
    // In this order "frequency" is gone before "end_frequency" is looked for.
    for (const SignalSetting& setting : settingsOf(signal.kind))
        if (const std::size_t at = text.find(setting.name); at != std::string::npos)
            text.replace(at, setting.name.size(), exactText(signal.*setting.member));
    return text;
}

} // namespace oscilla

#include "core/model/signal.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"
#include "core/measured/file_samples.h"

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
constexpr SignalSetting sigma{"sigma", &Signal::sigma, "", false};
constexpr SignalSetting hold{"hold", &Signal::hold, "s", true};
constexpr SignalSetting seed{"seed", &Signal::seed, "1", false};
constexpr SignalSetting scale{"scale", &Signal::scale, "1", false};
constexpr SignalSetting delay{"delay", &Signal::delay, "s", false};

struct Waveform {
    std::string_view name;
    std::string_view formula;
    std::vector<SignalSetting> settings;
};

/// In the order of SignalKind.
const std::array<Waveform, 9>& waveforms() {
    static const std::array<Waveform, 9> all{{
        {"constant", "amplitude", {amplitude}},
        {"step", "offset + amplitude*step(start)", {amplitude, start, offset}},
        {"pulse", "offset + amplitude*pulse(start, width)", {amplitude, start, width, offset}},
        {"sine", "offset + amplitude*sin(2*pi*frequency*t)", {amplitude, frequency, offset}},
        {"square", "offset + amplitude*square(frequency)", {amplitude, frequency, offset}},
        {"chirp",
         "offset + amplitude*chirp(frequency, end_frequency, duration)",
         {amplitude, frequency, endFrequency, duration, offset}},
        {"expression", "", {}},
        {"noise", "offset + noise(sigma, hold, seed)", {sigma, hold, seed, offset}},
        {"recording", "", {scale, delay, offset}},
    }};
    return all;
}

const Waveform& waveformOf(SignalKind kind) {
    return waveforms()[static_cast<std::size_t>(kind)];
}

bool opensQuote(std::string_view text) {
    return text.starts_with('"') || text.starts_with('\'');
}

/// The parts between commas, outside brackets and quotes. Nothing if a bracket closes too early, as in
/// noise(seed=1) + sin(t).
std::optional<std::vector<std::string_view>> settingsIn(std::string_view inside) {
    std::vector<std::string_view> parts;
    std::size_t first = 0;
    int depth = 0;
    char quote = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < inside.size() && depth >= 0; ++i) {
        const char c = inside[i];
        const std::string_view before = trimmed(inside.substr(first, i - first));
        if (quote != 0) {
            quote = c == quote ? '\0' : quote;
        } else if (opensQuote(inside.substr(i)) && (quoted || before.empty() || before.ends_with('='))) {
            quote = c;
            quoted = true;
        } else if (c == ',' && depth == 0) {
            parts.push_back(before);
            first = i + 1;
            quoted = false;
        } else {
            depth += (c == '(') - (c == ')');
        }
    }
    parts.push_back(trimmed(inside.substr(first)));
    return depth < 0 ? std::nullopt : std::optional(parts);
}

/// Backslashes are a path's own, so a quote inside quotes is doubled.
std::string withoutQuotes(std::string_view text, const Place& place) {
    if (!opensQuote(text))
        return std::string(text);
    if (text.size() < 2 || text.back() != text[0])
        throw InputError(place, "the quote of " + inQuotes(text) + " is never closed");
    std::string inner;
    for (std::size_t i = 1; i + 1 < text.size(); i += text[i] == text[0] ? 2 : 1)
        inner += text[i];
    return inner;
}

void readSetting(Signal& signal, std::string_view assignment, const Place& place) {
    const std::size_t equals = opensQuote(assignment) ? std::string_view::npos : assignment.find('=');
    std::string name(trimmed(assignment.substr(0, equals)));
    std::ranges::replace(name, '-', '_');
    std::vector<std::string> known;
    if (signal.kind == SignalKind::Recording) {
        known.assign(recordingSettings().begin(), recordingSettings().end());
        if (equals == std::string_view::npos && signal.source.empty())
            name = "file";
        if (std::ranges::count(known, name) > 0) {
            signal.source[name] = withoutQuotes(trimmed(assignment.substr(equals + 1)), place);
            return;
        }
    }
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
                     "a " + std::string(nameOf(signal.kind)) +
                         " signal takes NAME=" + (signal.kind == SignalKind::Recording ? "VALUE" : "NUMBER") +
                         " settings, not " + inQuotes(assignment),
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
    static constexpr std::array all{amplitude, offset, start, width, frequency, endFrequency,
                                    duration,  sigma,  hold,  seed,  scale,     delay};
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
    const auto* named = std::ranges::find(waveforms(), trimmed(whole.substr(0, bracket)), &Waveform::name);
    Signal signal{.kind = static_cast<SignalKind>(named - waveforms().data()), .amplitude = 1};
    const bool isRecording = signal.kind == SignalKind::Recording;
    const bool isWaveform = named != waveforms().end() && signal.kind != SignalKind::Expression;
    const auto settings =
        isWaveform && !bare && whole.ends_with(')') && (isRecording || namesSettings(inside))
            ? settingsIn(inside)
            : std::nullopt;
    if (!settings && !(isWaveform && bare))
        return {.kind = SignalKind::Expression, .expression = std::string(text)};
    for (const std::string_view assignment : settings.value_or(std::vector<std::string_view>()))
        readSetting(signal, assignment, place);
    if (isRecording && signal.source["file"].empty())
        throw InputError(place, "a recording needs a file", R"(Write recording(file="a.csv", column=2).)");
    return signal;
}

std::string sourceText(const Signal& signal) {
    std::vector<std::string> assignments;
    for (const std::string& name : recordingSettings()) {
        const auto found = signal.source.find(name);
        if (found == signal.source.end())
            continue;
        std::string quoted = "\"";
        for (const char c : found->second)
            quoted.append(c == '"' ? 2 : 1, c);
        assignments.push_back(name + "=" + (parseNumber(found->second) ? found->second : quoted + '"'));
    }
    return joined(assignments);
}

std::string signalText(const Signal& signal) {
    if (signal.kind == SignalKind::Expression)
        return signal.expression;
    if (signal.kind == SignalKind::Constant)
        return exactText(signal.amplitude);
    std::vector<std::string> assignments;
    const bool isRecording = signal.kind == SignalKind::Recording;
    if (isRecording)
        assignments.push_back(sourceText(signal));
    for (const SignalSetting& setting : settingsOf(signal.kind))
        if ((!isRecording && setting.member != &Signal::offset) ||
            signal.*setting.member != Signal().*setting.member)
            assignments.push_back(std::string(setting.name) + "=" + exactText(signal.*setting.member));
    return std::string(nameOf(signal.kind)) + "(" + joined(assignments) + ")";
}

std::string signalExpression(const Signal& signal) {
    if (signal.kind == SignalKind::Expression || signal.kind == SignalKind::Recording)
        return signalText(signal);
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

#pragma once

#include "core/base/errors.h"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace oscilla {

enum class SignalKind { Constant, Step, Pulse, Sine, Square, Chirp, Expression, Noise, Recording };

struct FileSamples;

/// What drives an input: offset + amplitude × a waveform, or an expression of time and parameters.
struct Signal {
    SignalKind kind = SignalKind::Constant;
    double amplitude = 0; ///< The value of a constant.
    double offset = 0;
    double start = 1;
    double width = 0.5;
    double frequency = 0.25; ///< In hertz.
    double endFrequency = 1;
    double duration = 20;
    std::string expression;
    double sigma = 1;
    double hold = 0.01;
    double seed = 1;
    double scale = 1;
    double delay = 0;                             ///< When a recording's first sample comes.
    std::map<std::string, std::string> source{};  ///< Of a recording: its file, column and so on.
    std::shared_ptr<const FileSamples> samples{}; ///< What that source gave; see readSignalText().

    bool operator==(const Signal&) const = default;
};

/// A number of a signal that has a slider, and a name such as "u.frequency".
struct SignalSetting {
    std::string_view name;
    double Signal::*member;
    std::string_view unit; ///< Empty where it is the input's own unit, and "1" for a plain number.
    bool positive;
};

std::span<const SignalSetting> allSignalSettings();
/// The settings that a signal of this kind reads.
std::span<const SignalSetting> settingsOf(SignalKind kind);
std::string_view nameOf(SignalKind kind);

/// A number gives a constant; a kind's name, alone or as "sine(amplitude=2, frequency=1/3)", gives that
/// kind; anything else is kept as an expression, to be checked against a model. It reads no file.
Signal parseSignal(std::string_view text, const Place& place);

/// The text that parseSignal() reads back to the same waveform.
std::string signalText(const Signal& signal);

/// A recording's source alone: file="a.csv", column=2.
std::string sourceText(const Signal& signal);

/// The waveform in the expression language, with settings by name: "offset + amplitude*step(start)".
std::string_view formulaOf(SignalKind kind);

/// The signal in the expression language, with its numbers filled in. A recording has no such form,
/// and gives text that the parser refuses.
std::string signalExpression(const Signal& signal);

} // namespace oscilla

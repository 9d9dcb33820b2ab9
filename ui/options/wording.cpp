#include "ui/options/wording.h"

#include "ui/options/frequency_unit.h"

#include <QRegularExpression>

#include <utility>

namespace oscilla::ui {
namespace {

/// Each field, by the name of its option, with the window's word where that is another. Other text between
/// the same marks is the user's own.
constexpr std::pair<const char*, const char*> fieldWords[]{{"at", "point"},
                                                           {"atol", {}},
                                                           {"actuators", {}},
                                                           {"crop", {}},
                                                           {"decimal", "decimal mark"},
                                                           {"delay", {}},
                                                           {"depth", {}},
                                                           {"direction", "start"},
                                                           {"dt", {}},
                                                           {"encoding", {}},
                                                           {"events", {}},
                                                           {"every", "spacing of the rows"},
                                                           {"free", "values to fit"},
                                                           {"from", {}},
                                                           {"gain", {}},
                                                           {"header", "header line"},
                                                           {"input", {}},
                                                           {"integral", "integral action"},
                                                           {"integrator", {}},
                                                           {"keep", "show"},
                                                           {"law", {}},
                                                           {"limit", {}},
                                                           {"match", {}},
                                                           {"max-step", "longest step"},
                                                           {"measure", {}},
                                                           {"noise", {}},
                                                           {"observer-poles", "observer's poles"},
                                                           {"orbit", "periodic motion"},
                                                           {"pid", "PID"},
                                                           {"poles", {}},
                                                           {"process-noise", "W"},
                                                           {"q", "Q"},
                                                           {"r", "R"},
                                                           {"rate", {}},
                                                           {"reference", {}},
                                                           {"rtol", {}},
                                                           {"run", {}},
                                                           {"sample", "sample time"},
                                                           {"scale", {}},
                                                           {"section", "sample"},
                                                           {"seed", {}},
                                                           {"sensor-noise", "V"},
                                                           {"sensors", {}},
                                                           {"separator", {}},
                                                           {"settle", "time to settle"},
                                                           {"shard", {}},
                                                           {"start", {}},
                                                           {"starts", {}},
                                                           {"table", {}},
                                                           {"time", {}},
                                                           {"time-unit", "unit of time"},
                                                           {"to", {}},
                                                           {"until", "end time"},
                                                           {"twins", {}},
                                                           {"vary", {}},
                                                           {"wrap", "wrapped angles"}};

QString withChosenFrequencies(QString message) {
    static const QRegularExpression frequency(R"(\b(at|of) ([0-9][0-9.]*(?:e[-+]?[0-9]+)?) rad/s)");
    const FrequencyUnit unit = FrequencyUnit::chosen();
    for (QRegularExpressionMatch match; unit.hertz && (match = frequency.match(message)).hasMatch();)
        message.replace(match.capturedStart(), match.capturedLength(),
                        match.captured(1) + ' ' +
                            QString::fromStdString(unit.text(match.captured(2).toDouble(), 3)));
    return message;
}

} // namespace

std::string withFlags(std::string message) {
    for (const auto& [field, word] : fieldWords) {
        const std::string mark = "‹" + std::string(field) + "›";
        for (std::size_t at = 0; (at = message.find(mark, at)) != std::string::npos;)
            message.replace(at, mark.size(), "--" + std::string(field));
    }
    return message;
}

QString inWindowWords(QString message) {
    if (const QString place = "--chart: "; message.startsWith(place)) // It is shown in that very chart.
        message = asSentence(message.mid(place.size()));
    for (const auto& [field, ownWord] : fieldWords) {
        const QString mark = "‹" + QString(field) + "›";
        const QString word = ownWord ? ownWord : field;
        for (qsizetype at = 0; (at = message.indexOf(" (" + mark, at)) >= 0 && message.indexOf(')', at) >= 0;)
            message.remove(at, message.indexOf(')', at) + 1 - at);
        if (message.startsWith(mark + ':')) // As the place of an error, less its line and column.
            message.replace(0, message.indexOf(": "), word.left(1).toUpper() + word.mid(1));
        message.replace(mark, word);
    }
    return withChosenFrequencies(message);
}

QString asSentence(QString message) {
    if (message.isEmpty())
        return message;
    message[0] = message[0].toUpper();
    return message.back() == '.' || message.back() == '?' ? message : message + '.';
}

} // namespace oscilla::ui

#include "ui/options/arguments.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace oscilla::ui {
namespace {

const Option& optionNamed(const std::string& spelling, const std::vector<Option>& options) {
    const std::string full = spelling == "-o" ? "--output" : spelling;
    std::vector<std::string> known;
    for (const Option& option : options)
        if (known.emplace_back("--" + option.name) == full)
            return option;
    throw InputError(Place{}, "there is no option " + inQuotes(spelling) + " here", suggestName(full, known));
}

} // namespace

std::vector<std::string> partedAtNoBreakSpaces(const std::vector<std::string>& words) {
    constexpr std::string_view space = "\u00a0";
    const auto isOption = [](std::string_view word) { return word.starts_with("--") || word == "-o"; };
    std::vector<std::string> parted;
    for (const std::string& word : words) {
        std::error_code unreadable;
        if (word.find(space) == std::string::npos || std::filesystem::exists(word, unreadable)) {
            parted.push_back(word);
            continue;
        }
        const std::size_t before = parted.size();
        for (std::size_t start = 0, end = 0; start < word.size(); start = end + space.size()) {
            end = std::min(word.find(space, start), word.size());
            const std::string piece = word.substr(start, end - start);
            if (piece.empty())
                continue;
            if (parted.size() == before || parted.size() == 1 || isOption(piece) ||
                (isOption(parted.back()) && parted.back().find('=') == std::string::npos))
                parted.push_back(piece);
            else
                parted.back().append(space).append(piece);
        }
    }
    return parted;
}

Arguments Arguments::parse(const std::vector<std::string>& words, const std::vector<Option>& options) {
    Arguments given;
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "--") {
            given.positional_.insert(given.positional_.end(), word + 1, words.end());
            break;
        }
        if (!word->starts_with('-') || *word == "-") {
            given.positional_.push_back(*word);
            continue;
        }
        const std::size_t equals = word->find('=');
        const Option& option = optionNamed(word->substr(0, equals), options);
        const bool attached = equals != std::string::npos;
        if (option.valueName.empty() && attached)
            throw InputError(placeOf(option.name), "this option takes no value");
        if (!option.valueName.empty() && !attached && (word + 1 == words.end() || word[1].starts_with("--")))
            throw InputError(placeOf(option.name), option.valueName + " is missing after it");
        given.add(option.name, option.valueName.empty() ? "" : attached ? word->substr(equals + 1) : *++word);
    }
    return given;
}

QStringList Arguments::words() const {
    QStringList words;
    for (const auto& [name, text] : values_) {
        words << QString::fromStdString(name == "output" ? "-o" : "--" + name);
        if (!text.empty())
            words << QString::fromStdString(text);
    }
    return words;
}

std::vector<std::string> Arguments::all(const std::string& name) const {
    std::vector<std::string> texts;
    for (const auto& [given, text] : values_)
        if (given == name)
            texts.push_back(text);
    return texts;
}

std::vector<std::string> Arguments::items(const std::string& name) const {
    std::vector<std::string> items;
    for (const std::string& list : all(name))
        std::ranges::copy(splitList(list), std::back_inserter(items));
    return items;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
    return has(name) ? std::optional(all(name).back()) : std::nullopt;
}

std::string Arguments::required(const std::string& name) const {
    if (!has(name))
        throw InputError(placeOf(name), "this option is required");
    return *text(name);
}

std::optional<double> Arguments::number(const std::string& name) const {
    return has(name) ? std::optional(parseConstant(*text(name), placeOf(name))) : std::nullopt;
}

std::optional<double> Arguments::positiveNumber(const std::string& name) const {
    const auto value = number(name);
    if (value && *value <= 0)
        throw InputError(placeOf(name), "it must be above 0, not " + roundedText(*value));
    return value;
}

std::optional<std::int64_t> Arguments::count(const std::string& name, double least, double most) const {
    const auto value = number(name);
    if (!value)
        return std::nullopt;
    if (*value < least || *value > most || *value != std::floor(*value))
        throw InputError(placeOf(name), "it must be a whole number from " + exactText(least) +
                                            (*value > most ? " to " + exactText(most) : " up") + ", not " +
                                            roundedText(*value));
    return static_cast<std::int64_t>(*value);
}

std::vector<Arguments::Value> Arguments::assignments(const std::string& name) const {
    std::vector<Value> pairs;
    for (const std::string& item : all(name)) {
        const std::size_t equals = item.find('=');
        if (equals == std::string::npos || equals == 0)
            throw InputError(placeOf(name), inQuotes(item) + " is not of the form NAME=VALUE");
        pairs.emplace_back(trimmed(std::string_view(item).substr(0, equals)), item.substr(equals + 1));
    }
    return pairs;
}

QStringList CommandLine::words() const {
    QStringList words{QString::fromStdString(subcommand)};
    for (const std::string& operand : operands)
        words << QString::fromStdString(operand.starts_with('-') ? "./" + operand : operand);
    return words + options.words();
}

QString CommandLine::shellText() const {
    std::string text = "oscilla";
    for (const QString& word : words())
        text += " " + shellWord(word.toStdString());
    return QString::fromStdString(text);
}

} // namespace oscilla::ui

#include "app/arguments.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/parser.h"

#include <algorithm>
#include <cmath>

namespace oscilla::app {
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

Arguments::Arguments(const std::vector<std::string>& words, const std::vector<Option>& options) {
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (*word == "--") {
            positional_.insert(positional_.end(), word + 1, words.end());
            break;
        }
        if (!word->starts_with('-') || *word == "-") {
            positional_.push_back(*word);
            continue;
        }
        const std::size_t equals = word->find('=');
        const Option& option = optionNamed(word->substr(0, equals), options);
        const bool attached = equals != std::string::npos;
        if (option.valueName.empty() && attached)
            throw InputError(placeOf(option.name), "this option takes no value");
        if (!option.valueName.empty() && !attached && (word + 1 == words.end() || word[1].starts_with("--")))
            throw InputError(placeOf(option.name), option.valueName + " is missing after it");
        values_[option.name].push_back(option.valueName.empty() ? ""
                                       : attached               ? word->substr(equals + 1)
                                                                : *++word);
    }
}

std::vector<std::string> Arguments::all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& name) const {
    return has(name) ? std::optional(values_.at(name).back()) : std::nullopt;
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

std::optional<std::int64_t> Arguments::count(const std::string& name) const {
    const auto value = number(name);
    if (!value)
        return std::nullopt;
    if (*value < 1 || *value > 0x1p53 || *value != std::floor(*value))
        throw InputError(placeOf(name), "it must be a whole number from 1 up, not " + roundedText(*value));
    return static_cast<std::int64_t>(*value);
}

std::vector<std::pair<std::string, std::string>> Arguments::assignments(const std::string& name) const {
    std::vector<std::pair<std::string, std::string>> pairs;
    for (const std::string& item : all(name)) {
        const std::size_t equals = item.find('=');
        if (equals == std::string::npos || equals == 0)
            throw InputError(placeOf(name), inQuotes(item) + " is not of the form NAME=VALUE");
        pairs.emplace_back(trimmed(std::string_view(item).substr(0, equals)), item.substr(equals + 1));
    }
    return pairs;
}

} // namespace oscilla::app

#pragma once

#include "core/base/errors.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace oscilla::ui {

struct Option {
    std::string name;      ///< Without dashes. "output" is also -o.
    std::string valueName; ///< Empty for a flag.
    std::string help;
};

/// Options with their values, in order: as typed, as handed to a chart, or as a tab would have them typed.
/// Every accessor reports bad input by option name.
class Arguments {
public:
    using Value = std::pair<std::string, std::string>; ///< A name and its text, which is empty for a flag.

    Arguments(std::initializer_list<Value> values = {}) : values_(values) {}
    /// Throws InputError for an unknown option or a missing value.
    static Arguments parse(const std::vector<std::string>& words, const std::vector<Option>& options);

    void add(std::string name, std::string text = {}) { values_.emplace_back(name, text); }
    void add(const Arguments& more) {
        values_.insert(values_.end(), more.values_.begin(), more.values_.end());
    }
    /// The options as parse() reads them back.
    QStringList words() const;

    const std::vector<std::string>& positional() const { return positional_; }
    bool has(const std::string& name) const { return !all(name).empty(); }
    /// Every value of a repeatable option, in order.
    std::vector<std::string> all(const std::string& name) const;
    /// The same, with each value split at its commas.
    std::vector<std::string> items(const std::string& name) const;
    /// The last value given.
    std::optional<std::string> text(const std::string& name) const;
    std::string required(const std::string& name) const;
    /// A number or a constant expression.
    std::optional<double> number(const std::string& name) const;
    std::optional<double> positiveNumber(const std::string& name) const;
    std::optional<std::int64_t> count(const std::string& name, double least = 1, double most = 0x1p53) const;
    /// Every NAME=VALUE of a repeatable option.
    std::vector<Value> assignments(const std::string& name) const;

    static Place placeOf(const std::string& name) { return {"--" + name}; }

private:
    std::vector<std::string> positional_;
    std::vector<Value> values_;
};

/// A shell does not part words at the no-break spaces of a pasted command. This parts them where a word must
/// end: after the first, before an option and after its name. Those inside a value or a file's name stay.
std::vector<std::string> partedAtNoBreakSpaces(const std::vector<std::string>& words);

/// A command that gives what the window shows.
struct CommandLine {
    std::string subcommand;
    Arguments options;
    std::vector<std::string> operands;

    static CommandLine plot(const std::string& charts, const std::string& file) {
        return {"plot", {{"chart", charts}, {"output", file}}};
    }

    QStringList words() const;
    /// "oscilla" and the words, each quoted for a POSIX shell.
    QString shellText() const;
};

} // namespace oscilla::ui

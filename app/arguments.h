#pragma once

#include "core/base/errors.h"

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace oscilla::app {

struct Option {
    std::string name;      ///< Without dashes. "output" is also -o.
    std::string valueName; ///< Empty for a flag.
    std::string help;
};

/// A subcommand's words, checked against its options. Every accessor reports bad input by option name.
class Arguments {
public:
    /// Throws InputError for an unknown option or a missing value.
    Arguments(const std::vector<std::string>& words, const std::vector<Option>& options);

    const std::vector<std::string>& positional() const { return positional_; }
    bool has(const std::string& name) const { return values_.contains(name); }
    /// Every value of a repeatable option, in order.
    std::vector<std::string> all(const std::string& name) const;
    /// The last value given.
    std::optional<std::string> text(const std::string& name) const;
    std::string required(const std::string& name) const;
    /// A number or a constant expression.
    std::optional<double> number(const std::string& name) const;
    std::optional<double> positiveNumber(const std::string& name) const;
    std::optional<std::int64_t> count(const std::string& name) const; ///< Whole, and at least 1.
    /// Every NAME=VALUE of a repeatable option.
    std::vector<std::pair<std::string, std::string>> assignments(const std::string& name) const;

    static Place placeOf(const std::string& name) { return {"--" + name}; }

private:
    std::vector<std::string> positional_;
    std::map<std::string, std::vector<std::string>> values_;
};

} // namespace oscilla::app

#pragma once

#include "core/model/xppaut/ode_statements.h"

#include <unordered_map>

namespace oscilla {

/// The names of an .ode file, whose case does not count. Each is spelt as where it is declared.
class OdeNames {
public:
    /// Throws InputError for a name that is declared twice, or is none.
    OdeNames(const OdeStatements& statements, const std::string& fileName);

    struct Declared {
        std::string spelling;
        const OdeEntry* entry = nullptr;
        const std::vector<OdeEntry>* kind = nullptr; ///< The list that holds the entry.
        std::size_t position = 0;                    ///< Among the names of that kind.
    };
    const Declared* find(const std::string& name) const;
    bool isParameter(const std::string& name) const;
    bool isState(const std::string& name) const;
    std::optional<std::string> function(const std::string& name) const;

    /// How the part before an index is spelt.
    std::string stem(const std::string& typed) const;
    /// A name as a stem and an index, if it ends in one. The stem is an array's, where one fits.
    std::optional<std::pair<std::string, long>> split(const std::string& name) const;
    /// "x[3]" for the name x3 where x is an array, so that it joins that family; otherwise the name.
    std::string key(const std::string& name) const;
    /// Whether the names that count on from this one are declared in that order, as shift() needs.
    bool countsOn(const std::string& name) const;

    /// A name like `wanted` that the file does not use.
    std::string unused(std::string wanted) const;

private:
    void declare(const std::string& name, const Declared& declared, const std::string& fileName);

    const OdeStatements& statements_;
    std::unordered_map<std::string, Declared> values_; ///< All keys are in lower case.
    std::unordered_map<std::string, std::string> functions_;
    std::unordered_map<std::string, std::string> arrays_;
    std::unordered_map<std::string, std::string> otherStems_;
};

/// An entry's name, or those of its members.
std::vector<std::string> namesIn(const OdeEntry& entry);

} // namespace oscilla

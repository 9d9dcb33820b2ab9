#include "core/model/xppaut/ode_names.h"

#include "core/base/ascii.h"
#include "core/base/text.h"
#include "core/expr/functions.h"
#include "core/expr/parser.h"

#include <algorithm>

namespace oscilla {

OdeNames::OdeNames(const OdeStatements& statements, const std::string& fileName) : statements_(statements) {
    const std::array kinds{&statements.parameters, &statements.equations, &statements.fixed};
    for (const auto* kind : kinds)
        for (const OdeEntry& entry : *kind)
            if (entry.range)
                arrays_.emplace(inLowerCase(entry.name), entry.name);
    for (const auto* kind : kinds)
        for (std::size_t position = 0; const OdeEntry& entry : *kind)
            for (const std::string& name : namesIn(entry))
                declare(name, {name, &entry, kind, position++}, fileName);
    const std::vector<std::string> builtIn = functionNames();
    for (const OdeEntry& entry : statements.functions) {
        const std::string spelling = entry.name + (std::ranges::count(builtIn, entry.name) > 0 ? "_" : "");
        if (!isName(entry.name) || !functions_.emplace(inLowerCase(entry.name), spelling).second)
            throw InputError({fileName, entry.line},
                             inQuotes(entry.name) +
                                 (isName(entry.name) ? " is declared twice" : " can't be a name"));
    }
}

void OdeNames::declare(const std::string& name, const Declared& declared, const std::string& fileName) {
    const auto [place, isNew] = values_.emplace(inLowerCase(name), declared);
    const bool allowed = isName(name) && place->first != "t" && place->first != "pi";
    if (!allowed || !isNew)
        throw InputError({fileName, declared.entry->line},
                         inQuotes(name) + (allowed ? " is declared twice, and case does not tell names apart"
                                                   : " can't be a name"));
    const auto parts =
        declared.entry->range ? std::optional(std::pair(declared.entry->name, 0L)) : split(name);
    if (parts && arrays_.contains(inLowerCase(parts->first)))
        place->second.spelling.replace(0, parts->first.size(), stem(parts->first));
    else if (parts)
        otherStems_.emplace(inLowerCase(parts->first), parts->first);
}

const OdeNames::Declared* OdeNames::find(const std::string& name) const {
    const auto found = values_.find(inLowerCase(name));
    return found == values_.end() ? nullptr : &found->second;
}

bool OdeNames::isParameter(const std::string& name) const {
    const Declared* declared = find(name);
    return declared && declared->kind == &statements_.parameters;
}

bool OdeNames::isState(const std::string& name) const {
    const Declared* declared = find(name);
    return declared && declared->kind == &statements_.equations;
}

std::optional<std::string> OdeNames::function(const std::string& name) const {
    const auto found = functions_.find(inLowerCase(name));
    return found == functions_.end() ? std::nullopt : std::optional(found->second);
}

std::string OdeNames::stem(const std::string& typed) const {
    for (const auto* stems : {&arrays_, &otherStems_})
        if (const auto found = stems->find(inLowerCase(typed)); found != stems->end())
            return found->second;
    return typed;
}

std::optional<std::pair<std::string, long>> OdeNames::split(const std::string& name) const {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (digits == 0 || digits == name.size() || name.size() - digits > 9)
        return std::nullopt;
    const auto at = [&](std::size_t end) {
        const long index = std::stol(name.substr(end));
        return std::to_string(index) == name.substr(end)
                   ? std::optional(std::pair(name.substr(0, end), index))
                   : std::nullopt;
    };
    if (const Declared* declared = find(name); declared && declared->entry->range)
        return at(declared->entry->name.size());
    for (std::size_t end = name.size() - 1; end > digits; --end)
        if (arrays_.contains(inLowerCase(name.substr(0, end))) && at(end))
            return at(end);
    return at(digits);
}

std::string OdeNames::key(const std::string& name) const {
    const auto parts = split(name);
    if (parts && arrays_.contains(inLowerCase(parts->first)))
        return stem(parts->first) + "[" + std::to_string(parts->second) + "]";
    return find(name) ? find(name)->spelling : name;
}

bool OdeNames::countsOn(const std::string& name) const {
    const auto parts = split(name);
    const Declared* last = find(name);
    if (!parts || !last)
        return false;
    for (long index = parts->second + 1; const Declared* next = find(parts->first + std::to_string(index));
         ++index) {
        const auto sharesBlock = [&](const OdeEntry& other) {
            return other.inBlock && &other != next->entry;
        };
        if (next->kind != last->kind || next->position != last->position + 1 ||
            (next->entry->inBlock && index == next->entry->range->last &&
             std::ranges::any_of(*next->kind, sharesBlock)))
            return false;
        last = next;
    }
    return true;
}

std::string OdeNames::unused(std::string wanted) const {
    while (find(wanted) || arrays_.contains(inLowerCase(wanted)))
        wanted += '_';
    return wanted;
}

std::vector<std::string> namesIn(const OdeEntry& entry) {
    if (!entry.range)
        return {entry.name};
    std::vector<std::string> names;
    for (long index = entry.range->first; index <= entry.range->last; ++index)
        names.push_back(entry.name + std::to_string(index));
    return names;
}

} // namespace oscilla

#include "core/model/reading/model_edits.h"

#include "core/expr/parser.h"

#include <algorithm>

namespace oscilla {
namespace {

NameSet wordsIn(std::string plain) {
    constexpr std::string_view separators = " \t\r\n+-*/^(),<>=:;.\"'[]{}#";
    // Pasted operators part names too.
    for (const std::string_view sign : {"−", "·", "×", "²", "³"})
        for (std::size_t at = 0; (at = plain.find(sign, at)) != std::string::npos;)
            plain.replace(at, sign.size(), " ");
    NameSet words;
    for (std::size_t at = 0; (at = plain.find_first_not_of(separators, at)) != std::string::npos;) {
        const std::size_t end = plain.find_first_of(separators, at);
        words.insert(plainName(std::string_view(plain).substr(at, end - at)));
        at = end;
    }
    return words;
}

std::string withoutPresetValues(std::string text, const TomlValue& root, const NameSet& names) {
    for (const TomlValue& preset : root.entriesUnder("presets"))
        for (const char* table : {"set", "inputs"})
            text = withoutMentions(std::move(text), preset.find(table),
                                   {"presets", plainName(preset.key), table}, names);
    return text;
}

} // namespace

NameSet namesUsedIn(const TomlValue& value, bool isInRig) {
    static const NameSet partKeys{"from", "to", "of", "on", "against", "among", "touches", "held"};
    const bool isText = value.type == TomlValue::Type::String;
    if (isInRig && value.type != TomlValue::Type::Table &&
        (partKeys.contains(value.key) || (value.key == "at" && isText)))
        return {};
    const bool prose =
        value.key == "name" || value.key == "description" || value.key == "label" || value.key == "unit";
    NameSet names = prose ? NameSet() : wordsIn(value.string);
    for (const TomlValue& child : value.children)
        names.merge(namesUsedIn(child, isInRig || value.key == "rig"));
    return names;
}

std::string freeNumber(const std::string& text, std::initializer_list<std::string> stems, std::size_t from,
                       NameSet taken) {
    taken.merge(wordsIn(text));
    while (std::ranges::any_of(stems,
                               [&](const auto& stem) { return taken.contains(stem + std::to_string(from)); }))
        ++from;
    return std::to_string(from);
}

std::string freeNumber(const Model& model, std::initializer_list<std::string> stems, std::size_t from) {
    const std::vector<std::string> states = namesOf(model.states);
    return freeNumber(model.source.text, stems, from, {states.begin(), states.end()});
}

std::string withoutMentions(std::string text, const TomlValue* table, KeyPath path, const NameSet& names) {
    if (!table || table->type != TomlValue::Type::Table)
        return text;
    path.emplace_back();
    const auto isNamed = [&](const std::string& name) { return names.contains(name); };
    for (const TomlValue& entry : table->entries()) {
        path.back() = plainName(entry.key);
        if (isNamed(path.back()) || std::ranges::any_of(namesUsedIn(entry), isNamed))
            text = withoutTomlEntry(std::move(text), path);
    }
    return text;
}

std::string withoutLinesOn(std::string text, const NameSet& names) {
    const TomlValue root = parseToml(text, {});
    for (const char* table : {"states", "outputs", "operating_point"})
        text = withoutMentions(std::move(text), root.find(table), {table}, names);
    return withoutPresetValues(std::move(text), root, names);
}

std::string withoutOrphans(const Model& model, std::string text) {
    const NameSet before = namesUsedIn(parseToml(model.source.text, model.source.name));
    const TomlValue root = parseToml(text, model.source.name);
    const NameSet after = namesUsedIn(root);
    NameSet orphans;
    for (const Parameter& parameter : model.parameters)
        if (before.contains(parameter.name) && !after.contains(parameter.name)) {
            orphans.insert(parameter.name);
            text = withoutTomlEntry(std::move(text), {"parameters", parameter.name});
        }
    return withoutPresetValues(std::move(text), root, orphans);
}

} // namespace oscilla

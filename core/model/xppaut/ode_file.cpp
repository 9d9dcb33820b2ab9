#include "core/model/xppaut/ode_file.h"

#include "core/base/ascii.h"
#include "core/base/files.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/expr/parser.h"
#include "core/model/xppaut/ode_events.h"
#include "core/model/xppaut/ode_expression.h"

#include <algorithm>
#include <set>
#include <utility>

namespace oscilla {
namespace {

class OdeWriter {
public:
    OdeWriter(std::string_view text, const std::string& fileName)
        : fileName_(fileName), file_(readOdeStatements(text, fileName)), names_(file_, fileName),
          index_(names_.unused("j")) {
        result_.notices = file_.notices;
    }

    OdeTranslation write() {
        const std::vector<std::string> settings = options_.read(file_.options);
        if (file_.equations.empty())
            throw InputError({fileName_}, "has no differential equation");
        events_ = translateOdeEvents(file_, names_, fileName_, options_, result_.notices);
        if (!file_.heading.empty())
            add("description = " + tomlString(joined(file_.heading, " ")), 1);
        writeParameters();
        writeFunctions();
        writeStates();
        writeDefinitions();
        writeEquations();
        writeOutputs();
        for (const auto& [text, line] : events_.lines)
            add(text, line);
        open("simulation");
        for (const std::string& setting : settings)
            add(setting, file_.options.empty() ? 0 : file_.options.front().line);
        writePresets();
        options_.noteSkipped();
        return std::move(result_);
    }

private:
    void add(const std::string& text, int origin) {
        if (const std::string heading = std::exchange(heading_, {}); !heading.empty())
            add(heading, origin);
        if (text.starts_with('[') && !result_.text.empty())
            add("", origin);
        countExpansion(written_, 1, text.size(), {fileName_, origin});
        result_.text += text + "\n";
        result_.origins.push_back(origin);
    }

    /// The heading is written with the table's first entry.
    void open(const std::string& table) { heading_ = "[" + table + "]"; }

    void addEntry(const OdeEntry& entry, const std::string& key, const std::string& value) {
        for (std::string comment : entry.comments) {
            std::ranges::replace_if(
                comment, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
            add("# " + comment, entry.line);
        }
        add((isName(key) ? key : tomlString(key)) + " = " + value, entry.line);
    }

    void notice(const std::string& sentence) { addOdeNotice(result_.notices, sentence); }

    std::string rangeKey(const std::string& stem, IndexRange range) const {
        return stem + "[" + index_ + " = " + std::to_string(range.first) + ".." + std::to_string(range.last) +
               "]";
    }

    std::string keyOf(const OdeEntry& entry) const {
        return entry.range ? rangeKey(names_.stem(entry.name), *entry.range) : names_.key(entry.name);
    }

    OdeContext contextOf(const OdeEntry& entry) const {
        return {names_, {fileName_, entry.line}, options_.startTime(), entry.range ? index_ : ""};
    }

    std::string translated(const OdeEntry& entry) const {
        OdeContext context = contextOf(entry);
        return translateOdeExpression(entry.text, context);
    }

    void writeParameters() {
        open("parameters");
        for (const OdeEntry& entry : file_.parameters)
            if (!events_.assignedParameters.contains(&entry))
                addEntry(entry, keyOf(entry), odeValueText(entry.text));
    }

    void writeFunctions() {
        open("functions");
        for (const OdeEntry& entry : file_.functions) {
            OdeContext context = contextOf(entry);
            for (const std::string& argument : entry.arguments)
                context.locals[inLowerCase(argument)] = argument;
            addEntry(entry, *names_.function(entry.name) + "(" + joined(entry.arguments) + ")",
                     tomlString(translateOdeExpression(entry.text, context)));
        }
    }

    /// The states, and after them the parameters that events change, which must be states here.
    std::vector<const OdeEntry*> stateEntries() const {
        std::vector<const OdeEntry*> entries;
        for (const OdeEntry& entry : file_.equations)
            entries.push_back(&entry);
        entries.insert(entries.end(), events_.assignedParameters.begin(), events_.assignedParameters.end());
        return entries;
    }

    /// By the states' names in lower case.
    std::unordered_map<std::string, OdeLine> initialValues() {
        std::unordered_map<std::string, OdeLine> initials;
        for (const OdeEntry& entry : file_.initials) {
            const std::string value = translated(entry);
            for (const std::string& name : namesIn(entry)) {
                countExpansion(written_, 1, value.size(), {fileName_, entry.line});
                if (names_.isState(name))
                    initials[inLowerCase(name)] = {value, entry.line};
                else
                    notice("Line " + std::to_string(entry.line) + " gives an initial value to " +
                           inQuotes(entry.name) + ", which has no equation.");
            }
        }
        return initials;
    }

    void writeStates() {
        std::unordered_map<std::string, OdeLine> initials = initialValues();
        open("states");
        for (const OdeEntry* entry : stateEntries()) {
            const std::vector<std::string> members = namesIn(*entry);
            const auto initialOf = [&](std::size_t i) {
                const std::string name = inLowerCase(members[i]);
                return events_.starts.contains(name) ? OdeLine{events_.starts[name], entry->line}
                       : initials.contains(name)
                           ? initials[name]
                           : OdeLine{events_.assignedParameters.contains(entry) ? entry->text : "0",
                                     entry->line};
            };
            // Neighbours that start alike share a line.
            for (std::size_t first = 0, end = 0; first < members.size(); first = end) {
                const OdeLine initial = initialOf(first);
                for (end = first + 1; end < members.size() && initialOf(end).first == initial.first;)
                    ++end;
                OdeEntry run{entry->name, entry->range, "", initial.second};
                if (run.range)
                    run.range = {run.range->first + static_cast<long>(first),
                                 run.range->first + static_cast<long>(end) - 1};
                addEntry(run,
                         end == first + 1 && parseNumber(initial.first) ? names_.key(members[first])
                                                                        : keyOf(run),
                         odeValueText(initial.first));
            }
        }
    }

    void writeDefinitions() {
        open("definitions");
        for (const OdeEntry& entry : file_.fixed) {
            OdeContext context = contextOf(entry);
            addEntry(entry, keyOf(entry), odeValueText(translateOdeExpression(entry.text, context)));
            for (const OdeNames::Declared* used : context.used)
                if (used->kind == &file_.fixed && used->entry > &entry && !parseNumber(used->entry->text))
                    notice("Line " + std::to_string(entry.line) + " uses " + used->spelling +
                           " before its line. XPPAUT may take an outdated value there, and Oscilla takes the "
                           "present one.");
        }
    }

    void writeEquations() {
        open("equations");
        for (const OdeEntry* entry : stateEntries())
            addEntry(*entry, entry->range ? keyOf(*entry) : names_.find(entry->name)->spelling,
                     events_.assignedParameters.contains(entry) ? "0" : odeValueText(translated(*entry)));
    }

    void writeOutputs() {
        if (file_.auxiliaries.empty())
            return;
        open("outputs");
        for (const OdeEntry& entry : file_.equations) {
            const std::string shown = entry.range ? names_.stem(entry.name) + "[" + index_ + "]"
                                                  : names_.find(entry.name)->spelling;
            addEntry({.name = entry.name, .line = entry.line}, entry.range ? keyOf(entry) : shown,
                     tomlString(shown));
        }
        for (const OdeEntry& entry : file_.auxiliaries) {
            // XPPAUT only prints these names, so they may be anything, such as P.E. or a parameter's.
            OdeEntry output = entry;
            std::ranges::replace_if(
                output.name,
                [](char c) {
                    return !isName(std::string{'_', c});
                },
                '_');
            if (!isName(output.name))
                output.name.insert(0, "_");
            const std::string value = translated(entry);
            const OdeNames::Declared* namesake = names_.find(namesIn(output).front());
            if (namesake && (namesake->kind != &file_.fixed || value != output.name))
                output.name += "_aux";
            addEntry(output, output.range ? rangeKey(output.name, *output.range) : output.name,
                     output.name == entry.name
                         ? odeValueText(value)
                         : "{ value = " + odeValueText(value) + ", label = " + tomlString(entry.name) + " }");
        }
    }

    void writePresets() {
        std::set<std::string> taken;
        for (const OdeSet& set : file_.sets) {
            std::map<std::size_t, std::string> settings;
            std::map<std::string, std::string> values;
            for (const OdeEntry& entry : set.values) {
                if (names_.isParameter(entry.name) || names_.isState(entry.name))
                    values[names_.find(entry.name)->spelling] =
                        odeValueText(odeNumber(entry, result_.notices));
                else if (const auto setting = options_.settingOf(entry))
                    settings[setting->position] = setting->line;
                else
                    options_.skip(inLowerCase(entry.name));
            }
            if (!taken.insert(set.name).second)
                throw InputError({fileName_, set.line}, "there is a set " + inQuotes(set.name) + " already");
            add("[presets." + (isName(set.name) ? set.name : tomlString(set.name)) + "]", set.line);
            std::vector<std::string> assignments;
            for (const auto& [name, value] : values)
                assignments.push_back(name + " = " + value);
            if (!assignments.empty())
                add("set = { " + joined(assignments) + " }", set.line);
            for (const auto& setting : settings)
                add(setting.second, set.line);
        }
    }

    std::string fileName_;
    OdeStatements file_;
    OdeNames names_;
    std::string index_;
    OdeEventTables events_;
    std::string heading_;
    std::size_t written_ = 0;
    OdeTranslation result_;
    OdeOptions options_{fileName_, result_.notices};
};

void moveToOrigins(TomlValue& value, const std::vector<int>& origins) {
    for (Place* place : {&value.keyPlace, &value.place, &value.textPlace})
        *place = {place->file, origins[static_cast<std::size_t>(
                                   std::clamp(place->line, 1, static_cast<int>(origins.size())) - 1)]};
    for (TomlValue& child : value.children)
        moveToOrigins(child, origins);
}

} // namespace

bool isOdeFile(const std::string& fileName) {
    return extensionOf(fileName) == "ode";
}

OdeTranslation translateOde(std::string_view text, const std::string& fileName) {
    return OdeWriter(withPlainSpaces(decodedText(text, detectEncoding(text))), fileName).write();
}

TomlValue parseOde(std::string_view text, const std::string& fileName, std::vector<std::string>& notices) {
    const OdeTranslation translation = translateOde(text, fileName);
    notices = translation.notices;
    TomlValue root;
    try {
        root = parseToml(translation.text, fileName);
    } catch (const InputError& error) {
        root.place = error.place();
        moveToOrigins(root, translation.origins);
        throw InputError(root.place, error.cause());
    }
    moveToOrigins(root, translation.origins);
    return root;
}

} // namespace oscilla

#include "core/model/xppaut/ode_file.h"

#include "core/base/files.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/expr/parser.h"
#include "core/model/xppaut/ode_expression.h"

#include <algorithm>
#include <set>
#include <utility>

namespace oscilla {
namespace {

/// By the first letter, as XPPAUT tells them. Its backward Euler is really the trapezoid rule.
constexpr std::pair<std::string_view, std::string_view> odeMethods[] = {
    {"r", "rk4"},     {"e", "euler"},    {"m", "heun"},     {"b", "trapezoid"},
    {"q5", "dopri5"}, {"8ay", "dop853"}, {"gcs2", "radau5"}};

/// A number stands bare, and an expression in quotes.
std::string odeValueText(const std::string& text) {
    const bool bare = parseNumber(text) && text.size() < 16;
    return bare ? text : tomlString(text);
}

class OdeWriter {
public:
    OdeWriter(std::string_view text, const std::string& fileName)
        : fileName_(fileName), file_(readOdeStatements(text, fileName)), names_(file_, fileName),
          index_(names_.unused("j")) {
        result_.notices = file_.notices;
    }

    OdeTranslation write() {
        const std::vector<std::string> settings = readOptions();
        if (file_.equations.empty())
            throw InputError({fileName_}, "has no differential equation");
        const std::vector<Line> events = eventLines();
        if (!file_.heading.empty())
            add("description = " + tomlString(joined(file_.heading, " ")), 1);
        writeParameters();
        writeFunctions();
        writeStates();
        writeDefinitions();
        writeEquations();
        writeOutputs();
        for (const auto& [text, line] : events)
            add(text, line);
        open("simulation");
        for (const std::string& setting : settings)
            add(setting, file_.options.empty() ? 0 : file_.options.front().line);
        writePresets();
        return std::move(result_);
    }

private:
    using Line = std::pair<std::string, int>;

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

    void notice(const std::string& sentence) {
        if (result_.notices.size() < 30 && std::ranges::count(result_.notices, sentence) == 0)
            result_.notices.push_back(sentence);
    }

    std::string rangeKey(const std::string& stem, IndexRange range) const {
        return stem + "[" + index_ + " = " + std::to_string(range.first) + ".." + std::to_string(range.last) +
               "]";
    }

    std::string keyOf(const OdeEntry& entry) const {
        return entry.range ? rangeKey(names_.stem(entry.name), *entry.range) : names_.key(entry.name);
    }

    OdeContext contextOf(const OdeEntry& entry) const {
        return {names_, {fileName_, entry.line}, startTime_, entry.range ? index_ : ""};
    }

    std::string translated(const OdeEntry& entry) const {
        OdeContext context = contextOf(entry);
        return translateOdeExpression(entry.text, context);
    }

    /// A line of [simulation] and its position there, or nothing for an option that has no such meaning.
    std::optional<Line> settingOf(const OdeEntry& option) {
        const std::string name = inLowerCase(option.name);
        const Place place{fileName_, option.line};
        if (name == "total" || name == "dt") {
            const std::string value = odeNumber(option, result_.notices);
            if (parseNumber(value) <= 0.0)
                throw InputError(place, name + " must be above 0, since Oscilla runs forward in time");
            return Line{(name == "dt" ? "dt = " : "until = ") + odeValueText(value), name == "dt" ? 1 : 2};
        }
        if (!name.starts_with("meth"))
            return std::nullopt;
        const char letter = inLowerCase(option.text)[0];
        if (letter == 'd')
            refuseAsNoOde("the method of a map (" + option.name + "=" + option.text + ")", place);
        for (const auto& [letters, method] : odeMethods)
            if (letters.find(letter) != std::string_view::npos) {
                if (std::string_view("qaygcs2").find(letter) != std::string_view::npos)
                    notice("Line " + std::to_string(option.line) + ": " + std::string(method) +
                           " takes the place of XPPAUT's method " + inQuotes(option.text) + ".");
                return Line{"integrator = " + tomlString(method), 0};
            }
        throw InputError(place, inQuotes(option.text) + " is no method for ordinary differential equations");
    }

    std::vector<std::string> readOptions() {
        std::vector<std::string> settings{"integrator = \"rk4\"", "dt = 0.05", "until = 20"};
        for (const OdeEntry& option : file_.options) {
            const std::string name = inLowerCase(option.name);
            if (const auto setting = settingOf(option)) {
                settings[static_cast<std::size_t>(setting->second)] = setting->first;
            } else if (name == "t0") {
                startTime_ = odeNumber(option, result_.notices);
                startTime_ = startTime_ == "0" ? "" : startTime_;
            } else if (name == "fold") {
                notice(inQuotes(option.text) + " is not folded onto a torus, and counts its whole turns.");
            } else {
                skippedOptions_.insert(name);
            }
        }
        if (!startTime_.empty())
            notice("Time counts from 0, where the file's t is " + startTime_ + ".");
        return settings;
    }

    bool isParameter(const OdeNames::Declared* declared) const {
        return declared && declared->kind == &file_.parameters;
    }
    bool isState(const OdeNames::Declared* declared) const {
        return declared && declared->kind == &file_.equations;
    }

    /// The values that an event sets. XPPAUT assigns in turn, so a later one sees the earlier ones.
    std::vector<Line> assignmentsOf(const OdeEvent& event, OdeContext& context, bool& stops) {
        std::vector<Line> values;
        for (const OdeEntry& assignment : event.assignments) {
            const std::string lower = inLowerCase(assignment.name);
            const std::string value = translateOdeExpression(assignment.text, context);
            stops = stops || (lower == "arret" && value != "0");
            if (lower == "out_put" || lower == "no_interp")
                skippedOptions_.insert(lower);
            if (lower == "arret" || lower == "out_put" || lower == "no_interp")
                continue;
            OdeContext plain{.names = names_, .place = context.place, .member = context.member};
            const std::string target = translateOdeExpression(assignment.name, plain);
            if (!isState(names_.find(target)) && !isParameter(names_.find(target)))
                throw InputError(context.place,
                                 inQuotes(assignment.name) + " is neither a variable nor a parameter");
            if (isParameter(names_.find(target)))
                assigned_.insert(names_.find(target)->entry);
            if (!context.locals.contains(inLowerCase(target)))
                values.emplace_back(target, assignment.line);
            context.locals[inLowerCase(target)] = value;
        }
        return values;
    }

    std::vector<Line> eventLines() {
        std::vector<Line> lines;
        std::size_t count = 0;
        std::size_t bytes = 0;
        for (const OdeEvent& event : file_.events) {
            const IndexRange range = event.condition.range.value_or(IndexRange());
            const int line = event.condition.line;
            for (long j = range.first; j <= range.last; ++j) {
                OdeContext context{names_,
                                   {fileName_, line},
                                   startTime_,
                                   "",
                                   event.condition.range ? std::optional(j) : std::nullopt};
                const std::string condition =
                    translateOdeExpression("(" + event.condition.text + ")>0", context);
                bool stops = false;
                std::vector<std::string> values;
                for (const auto& [target, unused] : assignmentsOf(event, context, stops)) {
                    const std::string& value = context.locals[inLowerCase(target)];
                    values.push_back(target + " = " + odeValueText(value));
                    countExpansion(bytes, 1, value.size() + condition.size(), context.place);
                    if (event.sign == 0 && condition == "t > 0")
                        starts_[inLowerCase(target)] = value;
                }
                if (event.sign == 0 && condition == "t > 0")
                    continue;
                if (event.sign == 0)
                    notice("Line " + std::to_string(line) +
                           " fires at crossings both ways; XPPAUT fires it only where a step lands on 0 "
                           "exactly.");
                for (const int sign : {1, -1}) {
                    if (event.sign == -sign)
                        continue;
                    lines.emplace_back("[events.global" + std::to_string(++count) + "]", line);
                    lines.emplace_back("when = " + tomlString(condition.substr(0, condition.size() - 3) +
                                                              (sign > 0 ? "> 0" : "< 0")),
                                       line);
                    if (!values.empty())
                        lines.emplace_back("set = { " + joined(values) + " }", line);
                    if (stops)
                        lines.emplace_back("stop = true", line);
                }
            }
        }
        return lines;
    }

    void writeParameters() {
        open("parameters");
        for (const OdeEntry& entry : file_.parameters)
            if (!assigned_.contains(&entry))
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
        entries.insert(entries.end(), assigned_.begin(), assigned_.end());
        return entries;
    }

    void writeStates() {
        std::unordered_map<std::string, Line> initials;
        for (const OdeEntry& entry : file_.initials) {
            const std::string value = translated(entry);
            for (const std::string& name : namesIn(entry)) {
                countExpansion(written_, 1, value.size(), {fileName_, entry.line});
                if (isState(names_.find(name)))
                    initials[inLowerCase(name)] = {value, entry.line};
                else
                    notice("Line " + std::to_string(entry.line) + " gives an initial value to " +
                           inQuotes(entry.name) + ", which has no equation.");
            }
        }
        open("states");
        for (const OdeEntry* entry : stateEntries()) {
            const std::vector<std::string> members = namesIn(*entry);
            const auto initialOf = [&](std::size_t i) {
                const std::string name = inLowerCase(members[i]);
                return starts_.contains(name) ? Line{starts_[name], entry->line}
                       : initials.contains(name)
                           ? initials[name]
                           : Line{assigned_.contains(entry) ? entry->text : "0", entry->line};
            };
            // Neighbours that start alike share a line.
            for (std::size_t first = 0, end = 0; first < members.size(); first = end) {
                const Line initial = initialOf(first);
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
                     assigned_.contains(entry) ? "0" : odeValueText(translated(*entry)));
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
            std::map<int, std::string> settings;
            std::map<std::string, std::string> values;
            for (const OdeEntry& entry : set.values) {
                if (const auto* declared = names_.find(entry.name);
                    isParameter(declared) || isState(declared))
                    values[declared->spelling] = odeValueText(odeNumber(entry, result_.notices));
                else if (const auto setting = settingOf(entry))
                    settings[setting->second] = setting->first;
                else
                    skippedOptions_.insert(inLowerCase(entry.name));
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
        if (!skippedOptions_.empty())
            result_.notices.push_back("Passed over: XPPAUT's own options " + optionList() + ".");
    }

    std::string optionList() const {
        std::vector<std::string> names;
        for (const std::string& name : skippedOptions_)
            if (names.size() < 30)
                names.push_back(isName(name) && name.size() < 20 ? name : inQuotes(name));
        return listInWords(names);
    }

    std::string fileName_;
    OdeStatements file_;
    OdeNames names_;
    std::string index_;
    std::string startTime_;
    std::set<const OdeEntry*> assigned_;        ///< The parameters that events change.
    std::map<std::string, std::string> starts_; ///< What events at t = 0 assign.
    std::set<std::string> skippedOptions_;
    std::string heading_;
    std::size_t written_ = 0;
    OdeTranslation result_;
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

#include "core/model/xppaut/ode_events.h"

#include "core/base/ascii.h"
#include "core/base/text.h"
#include "core/base/toml_tree.h"

namespace oscilla {
namespace {

class OdeEventWriter {
public:
    OdeEventWriter(const OdeNames& names, OdeOptions& options, std::vector<std::string>& notices)
        : names_(names), options_(options), notices_(notices) {}

    /// An event, or the member of an array of them that the context gives.
    void add(const OdeEvent& event, OdeContext context) {
        const int line = event.condition.line;
        const std::string condition = translateOdeExpression("(" + event.condition.text + ")>0", context);
        const bool isAtStart = event.sign == 0 && condition == "t > 0";
        const auto [targets, stops] = readAssignments(event, context);
        std::vector<std::string> values;
        for (const std::string& target : targets) {
            const std::string& value = context.locals[inLowerCase(target)];
            values.push_back(target + " = " + odeValueText(value));
            countExpansion(bytes_, 1, value.size() + condition.size(), context.place);
            if (isAtStart)
                tables_.starts[inLowerCase(target)] = value;
        }
        if (isAtStart)
            return;
        if (event.sign == 0)
            addOdeNotice(
                notices_,
                "Line " + std::to_string(line) +
                    " fires at crossings both ways; XPPAUT fires it only where a step lands on 0 exactly.");
        for (const int sign : {1, -1})
            if (event.sign != -sign)
                addTable(condition.substr(0, condition.size() - 3) + (sign > 0 ? "> 0" : "< 0"), values,
                         stops, line);
    }

    OdeEventTables tables() && { return std::move(tables_); }

private:
    struct Effects {
        std::vector<std::string> targets;
        bool stops = false;
    };

    /// XPPAUT assigns in turn, so a later value sees the earlier ones. They are left among the context's
    /// locals.
    Effects readAssignments(const OdeEvent& event, OdeContext& context) {
        Effects effects;
        for (const OdeEntry& assignment : event.assignments) {
            const std::string lower = inLowerCase(assignment.name);
            const std::string value = translateOdeExpression(assignment.text, context);
            effects.stops = effects.stops || (lower == "arret" && value != "0");
            if (lower == "out_put" || lower == "no_interp")
                options_.skip(lower);
            if (lower == "arret" || lower == "out_put" || lower == "no_interp")
                continue;
            OdeContext plain{.names = names_, .place = context.place, .member = context.member};
            const std::string target = translateOdeExpression(assignment.name, plain);
            if (names_.isParameter(target))
                tables_.assignedParameters.insert(names_.find(target)->entry);
            else if (!names_.isState(target))
                throw InputError(context.place,
                                 inQuotes(assignment.name) + " is neither a variable nor a parameter");
            if (!context.locals.contains(inLowerCase(target)))
                effects.targets.push_back(target);
            context.locals[inLowerCase(target)] = value;
        }
        return effects;
    }

    void addTable(const std::string& when, const std::vector<std::string>& values, bool stops, int line) {
        std::vector<OdeLine>& lines = tables_.lines;
        lines.emplace_back("[events.global" + std::to_string(++count_) + "]", line);
        lines.emplace_back("when = " + tomlString(when), line);
        if (!values.empty())
            lines.emplace_back("set = { " + joined(values) + " }", line);
        if (stops)
            lines.emplace_back("stop = true", line);
    }

    const OdeNames& names_;
    OdeOptions& options_;
    std::vector<std::string>& notices_;
    OdeEventTables tables_;
    std::size_t count_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace

OdeEventTables translateOdeEvents(const OdeStatements& file, const OdeNames& names,
                                  const std::string& fileName, OdeOptions& options,
                                  std::vector<std::string>& notices) {
    OdeEventWriter writer(names, options, notices);
    for (const OdeEvent& event : file.events) {
        const IndexRange range = event.condition.range.value_or(IndexRange());
        for (long j = range.first; j <= range.last; ++j)
            writer.add(event, {names,
                               {fileName, event.condition.line},
                               options.startTime(),
                               "",
                               event.condition.range ? std::optional(j) : std::nullopt});
    }
    return std::move(writer).tables();
}

} // namespace oscilla

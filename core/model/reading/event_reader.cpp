#include "core/model/reading/event_reader.h"

#include "core/base/text.h"
#include "core/model/reading/families.h"

#include <algorithm>

namespace oscilla {
namespace {

/// Whether two sides are compared both ways round, as by ==, while they move past each other.
bool asksForEquality(Model& model, std::span<const Expr> comparisons) {
    Graph& graph = model.graph;
    return std::ranges::any_of(comparisons, [&](Expr comparison) {
        const Node node = graph[comparison];
        const Expr mirrored = graph.apply(Op::LessEqual, node.operands[1], node.operands[0]);
        if (node.op != Op::LessEqual || std::ranges::count(comparisons, mirrored) == 0)
            return false;
        const Expr apart = graph.subtract(node.operands[0], node.operands[1]);
        return Graph::zero != derivativesAlong(graph, {&apart, 1}, [&](Expr variable) {
                   return graph[variable].op == Op::Input ? Graph::zero : rateAlong(model, graph, variable);
               })[0];
    });
}

/// In one of a family of events, the key x[i] is the member that the event's own index picks.
std::vector<Member> targetsOf(const TomlValue& entry, const Member& event, ModelBuilder& builder) {
    if (event.indices.empty() || entry.key.find('[') == std::string::npos)
        return membersOf(entry, KeyUse::Refers, builder);
    const Expr target = builder.expression(
        {.type = TomlValue::Type::String, .textPlace = entry.keyPlace, .string = entry.key}, event.indices);
    if (builder.graph()[target].op != Op::State)
        throw InputError(entry.keyPlace, inQuotes(entry.key) + " is not among the [states]");
    return {{&entry, builder.model().states[builder.graph()[target].index].name}};
}

Event readEvent(const Member& member, ModelBuilder& builder) {
    const TomlValue& table = *member.entry;
    Model& model = builder.model();
    if (table.type != TomlValue::Type::Table)
        table.fail(inQuotes(table.key) + " needs a table of its own",
                   "Write " + table.key + " = { when = \"x > 1\", set = { x = 0 } }.");
    table.allowOnly({"when", "set", "stop"});
    const TomlValue& when = table.require("when");
    Event event{member.primedName(), when.place, builder.expression(when, member.indices)};
    if (!isName(event.name))
        throw InputError(table.keyPlace, inQuotes(event.name) + " can't be a name",
                         "Use letters, digits and underscores, and start with a letter.");
    const std::vector<Expr> comparisons = changingComparisons(model.graph, {&event.when, 1});
    if (comparisons.empty())
        when.fail("'when' needs a comparison that can turn true",
                  "Write one of states or t, such as \"x > 1\".");
    if (asksForEquality(model, comparisons))
        when.fail("these two sides are equal for no time at all",
                  "Say from which side they meet, with > or <.");

    for (const TomlValue& entry : table.entriesUnder("set")) {
        if (indexOf(model.parameters, plainName(entry.key)))
            throw InputError(entry.keyPlace,
                             "an event sets states, and " + inQuotes(entry.key) + " is a parameter",
                             "Move it to [states], with the equation " + entry.key + " = 0.");
        for (const Member& target : targetsOf(entry, member, builder)) {
            const std::size_t state = builder.stateNamed(target.primedName(), entry.keyPlace);
            event.sets.emplace_back(
                state, builder.expression(entry, target.indices.empty() ? member.indices : target.indices));
        }
    }
    if (const TomlValue* stop = table.find("stop"))
        event.stops = stop->asBoolean();
    return event;
}

} // namespace

std::vector<Expr> changingComparisons(const Graph& graph, std::span<const Expr> roots) {
    std::vector<Expr> found = graph.reachableFrom(roots);
    std::erase_if(found, [&](Expr expr) {
        const Node& node = graph[expr];
        return (node.op != Op::Less && node.op != Op::LessEqual) || node.dependence.fixed();
    });
    return found;
}

void readEvents(const TomlValue& root, ModelBuilder& builder) {
    forEachMember(root.entriesUnder("events"), KeyUse::Refers, builder, [&](const Member& member) {
        if (builder.model().events.size() == maxEvents)
            throw InputError(member.entry->keyPlace,
                             "a model can have at most " + std::to_string(maxEvents) + " events");
        builder.model().events.push_back(readEvent(member, builder));
    });
}

} // namespace oscilla

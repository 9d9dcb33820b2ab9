#include "core/model/network/network_edit.h"

#include "core/base/number_text.h"
#include "core/eval/evaluator.h"
#include "core/expr/parser.h"
#include "core/model/reading/model_edits.h"

#include <algorithm>

namespace oscilla {
namespace {

const char* tableOfLink(NetworkLink::Kind kind) {
    constexpr const char* tables[] = {"springs", "dampers", "stops", "friction"};
    return tables[static_cast<int>(kind)];
}

[[noreturn]] void refuseChainPart() {
    throw InputError("The parts of a chain can't be removed one by one. Change its count instead.");
}

/// A gap for a stop between nodes that rest this far apart. The start must not lie inside of the stop.
double gapBetween(const Model& model, std::span<const double> parameters, const NetworkNode& from,
                  const NetworkNode& to, double apart) {
    const auto startOf = [&](const NetworkNode& node) {
        return node.state ? model.states[*node.state].initial : Graph::zero;
    };
    const std::vector<double> starts =
        evaluateOnce(model.graph, std::array{startOf(from), startOf(to)}, parameters);
    return std::max(0.15 * apart, 1.1 * (starts[0] - starts[1]));
}

} // namespace

std::string textWithMass(const Model& model, double at) {
    const Network& network = *model.network;
    const auto masses =
        std::ranges::count_if(network.nodes, [](const NetworkNode& node) { return !node.isWall(); });
    // The names x1, x2, ... belong to a chain, however long it becomes.
    const bool besideChain = network.chainLength > 0;
    const std::string stem = besideChain ? "y" : "x";
    const std::string number =
        freeNumber(model, {stem, "m", besideChain ? "v_y" : "v"}, masses - network.chainLength + 1);
    const std::string text = withTomlEntry(
        model.source.text, {"parameters"}, "m" + number,
        R"({ value = 1, min = 0.1, max = 5, positive = true, unit = "kg", label = "Mass )" + number + "\" }");
    return withTomlEntry(text, {"network", "masses"}, stem + number,
                         "{ mass = \"m" + number + "\", at = " + roundedText(at, 6) + " }");
}

std::string textWithLink(const Model& model, std::span<const double> parameters, NewLink kind, std::size_t a,
                         std::size_t b) {
    const Network& network = *model.network;
    const NetworkNode* from = &network.nodes.at(a);
    const NetworkNode* to = &network.nodes.at(b);
    if ((a == b && kind != NewLink::Friction) || (from->isWall() && to->isWall()))
        throw InputError("This part joins a mass to another mass or to a wall.");
    const std::vector<double> origins =
        evaluateOnce(model.graph, std::array{from->origin, to->origin}, parameters);
    if (origins[0] > origins[1])
        std::swap(from, to);
    const double apart = std::abs(origins[1] - origins[0]);

    // The link and its first parameter share a name, so the scene's label is that of the slider.
    constexpr const char* symbols[] = {"k", "c", "s", "k", "F"};
    const std::string symbol = symbols[static_cast<int>(kind)];
    const std::string number = kind == NewLink::Stop  ? freeNumber(model, {symbol, "e"}, 1)
                               : kind == NewLink::Gap ? freeNumber(model, {symbol, "s"}, 1)
                                                      : freeNumber(model, {symbol}, 1);
    std::string text = model.source.text;
    std::string entry = "{ from = \"" + from->name + (a == b ? "\"" : "\", to = \"" + to->name + "\"");
    const auto add = [&](const char* key, const std::string& stem, const std::string& range,
                         const std::string& label) {
        const std::string ends = a == b ? " under " + from->name : " from " + from->name + " to " + to->name;
        text = withTomlEntry(std::move(text), {"parameters"}, stem + number,
                             "{ " + range + ", label = \"" + label + ends + "\" }");
        entry += std::string(", ") + key + " = \"" + stem + number + "\"";
    };
    const auto addGap = [&] {
        const double gap = gapBetween(model, parameters, *from, *to, apart);
        add("gap", "s",
            "value = " + roundedText(gap, 2) + ", min = 0, max = " + roundedText(4 * gap, 1) +
                ", unit = \"m\"",
            "Gap");
    };
    NetworkLink::Kind table = NetworkLink::Kind::Spring;
    if (kind == NewLink::Spring || kind == NewLink::Gap) {
        add("stiffness", symbol,
            kind == NewLink::Gap ? R"(value = 50, min = 0, max = 200, unit = "N/m")"
                                 : R"(value = 2, min = 0, max = 20, unit = "N/m")",
            "Spring");
        if (kind == NewLink::Gap) {
            addGap();
            entry += ", only = \"push\"";
        }
        if (network.prestressed)
            entry += ", length = " + roundedText(apart, 6);
    } else if (kind == NewLink::Damper) {
        table = NetworkLink::Kind::Damper;
        add("damping", symbol, R"(value = 0.2, min = 0, max = 2, unit = "N s/m")", "Damper");
    } else if (kind == NewLink::Stop) {
        table = NetworkLink::Kind::Stop;
        addGap();
        add("restitution", "e", "value = 0.8, min = 0, max = 1", "Restitution");
    } else {
        table = NetworkLink::Kind::Friction;
        add("kinetic", symbol, R"(value = 0.05, min = 0, max = 1, unit = "N")", "Friction");
    }
    return withTomlEntry(text, {"network", tableOfLink(table)}, symbol + number, entry + " }");
}

std::string textWithoutMass(const Model& model, std::size_t node) {
    const Network& network = *model.network;
    const NetworkNode& mass = network.nodes.at(node);
    if (mass.isWall())
        throw InputError("A wall is removed in the text, under [network.walls].");
    if (node < network.chainLength)
        refuseChainPart();
    if (model.pairs.size() == 1)
        throw InputError("A network needs at least one mass. Add another before removing this one.");

    std::string text = withoutTomlEntry(model.source.text, {"network", "masses", mass.name});
    for (const NetworkLink& link : network.links)
        if (link.from == node || link.to == node)
            text =
                withoutTomlEntry(std::move(text), {"network", tableOfLink(link.kind), plainName(link.name)});
    const TomlValue root = parseToml(model.source.text, model.source.name);
    const NameSet names{mass.name, model.states[model.graph[mass.velocity].index].name,
                        mass.name + "_position", mass.name + "_rest", mass.name + "_static"};
    text = withoutMentions(std::move(text), root.require("network").find("forces"), {"network", "forces"},
                           names);
    return withoutOrphans(model, withoutLinesOn(std::move(text), names));
}

std::string textWithoutLink(const Model& model, std::size_t link) {
    const NetworkLink& part = model.network->links.at(link);
    if (part.name.empty())
        refuseChainPart();
    return withoutOrphans(model, withoutTomlEntry(model.source.text,
                                                  {"network", tableOfLink(part.kind), plainName(part.name)}));
}

} // namespace oscilla

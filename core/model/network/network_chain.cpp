#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/model/network/network_parts.h"

#include <cmath>

namespace oscilla {
namespace {

constexpr double longestChain = 10000;
constexpr std::size_t mostChainMebibytes = 16;

struct ChainEnds {
    bool leftWall = true;
    bool rightWall = true;
    bool periodic = false;
};

bool isFixedEnd(const TomlValue& end, const std::vector<std::string>& choices) {
    if (end.asString() != "fixed" && end.asString() != "free")
        end.fail(inQuotes(end.asString()) + " is no kind of end here", suggestName(end.asString(), choices));
    return end.asString() == "fixed";
}

ChainEnds readChainEnds(const TomlValue* ends) {
    if (!ends)
        return {};
    if (ends->type == TomlValue::Type::Array) {
        if (ends->items().size() != 2)
            ends->fail("a chain has two ends", R"(Write ends = ["fixed", "free"].)");
        return {isFixedEnd(ends->items()[0], {"fixed", "free"}),
                isFixedEnd(ends->items()[1], {"fixed", "free"})};
    }
    if (ends->asString() == "periodic")
        return {false, false, true};
    const bool fixed = isFixedEnd(*ends, {"fixed", "free", "periodic"});
    return {fixed, fixed};
}

std::size_t readChainCount(const TomlValue& count, ModelBuilder& builder) {
    const double value = builder.structuralValue(count);
    if (!(value >= 1 && value <= longestChain) || value != std::floor(value))
        count.fail("a chain has a whole number of masses from 1 to 10000, not " + roundedText(value, 10));
    return static_cast<std::size_t>(value);
}

std::size_t textLengthIn(const TomlValue& value) {
    std::size_t length = value.string.size();
    for (const TomlValue& child : value.children)
        length += textLengthIn(child);
    return length;
}

/// Each expression is read once a mass. One that folds to a constant would never meet the graph's limit.
void checkChainText(const TomlValue& chain, std::size_t count) {
    if (textLengthIn(chain) * count > mostChainMebibytes << 20)
        throw InputError(chain.keyPlace,
                         "the chain's expressions, written out for all " + std::to_string(count) +
                             " masses, are longer than the limit of " + std::to_string(mostChainMebibytes) +
                             " MiB",
                         "Name the parts that are the same for every mass in [definitions].");
}

/// Gives `i` its meaning in the chain's expressions; it counts from 1.
void setChainIndex(ModelBuilder& builder, std::size_t index) {
    builder.setLocal("i", builder.graph().constant(static_cast<double>(index)));
}

} // namespace

void readChainParts(const TomlValue& chain, ModelBuilder& builder, NetworkParts& parts) {
    chain.allowOnly({"count", "ends", "length", "mass", "stiffness", "quadratic", "cubic", "damping",
                     "initial", "initial_velocity", "force", "sums"});
    Graph& graph = builder.graph();
    const std::size_t count = readChainCount(chain.require("count"), builder);
    checkChainText(chain, count);
    const ChainEnds ends = readChainEnds(chain.find("ends"));
    const Expr spacing = fixedEntry(chain, "length", builder, Graph::one);
    const auto placeOf = [&](std::size_t index) {
        return graph.multiply(graph.constant(static_cast<double>(index)), spacing);
    };

    for (std::size_t index = 1; index <= count; ++index) {
        setChainIndex(builder, index);
        const TomlValue& mass = chain.require("mass");
        const NetworkNode node{.name = "x" + std::to_string(index), .mass = builder.fixedExpression(mass)};
        parts.nodes.push_back({.node = node,
                               .place = mass.place,
                               .at = placeOf(index),
                               .velocityName = "v" + std::to_string(index),
                               .initial = fixedEntry(chain, "initial", builder),
                               .initialVelocity = fixedEntry(chain, "initial_velocity", builder)});
    }
    const auto addWall = [&](const char* name, std::size_t index) {
        parts.nodes.push_back({.node = {.name = name}, .place = chain.keyPlace, .at = placeOf(index)});
        return parts.nodes.size() - 1;
    };
    // Link i is the one on the left of mass i.
    const auto addLink = [&](std::size_t index, std::size_t from, std::size_t to, bool wraps = false) {
        setChainIndex(builder, index);
        NetworkLink link{.from = from, .to = to, .wraps = wraps};
        parts.links.push_back({.link = link, .law = readSpringLaw(chain, builder)});
        link.kind = NetworkLink::Kind::Damper;
        link.damping = fixedEntry(chain, "damping", builder);
        if (link.damping != Graph::zero)
            parts.links.push_back({.link = link});
    };
    if (ends.periodic) {
        addLink(1, count - 1, 0, true);
        parts.period = placeOf(count);
    }
    if (ends.leftWall)
        addLink(1, addWall("left", 0), 0);
    for (std::size_t index = 2; index <= count; ++index)
        addLink(index, index - 2, index - 1);
    if (ends.rightWall)
        addLink(count + 1, count - 1, addWall("right", count + 1));
    builder.clearLocals();
    parts.chainLength = count;
}

void readChainLoads(const TomlValue& chain, ModelBuilder& builder, NetworkParts& parts) {
    const auto atEachMass = [&](const TomlValue& expression) {
        std::vector<Expr> values;
        for (std::size_t mass = 0; mass < parts.chainLength; ++mass) {
            setChainIndex(builder, mass + 1);
            builder.setLocal("x", parts.nodes[mass].displacement);
            builder.setLocal("v", parts.nodes[mass].node.velocity);
            values.push_back(builder.expression(expression));
        }
        builder.clearLocals();
        return values;
    };
    const NodePart& last = parts.nodes[parts.chainLength - 1];
    builder.define({{.name = "x_last", .unit = "m", .place = chain.keyPlace}, last.displacement});
    builder.define({{.name = "v_last", .unit = "m/s", .place = chain.keyPlace}, last.node.velocity});
    for (const TomlValue& sum : chain.entriesUnder("sums")) {
        // Not inside the braces below: GCC 12 destroys an inner aggregate twice if a later member throws.
        const Expr total = balancedSum(builder.graph(), atEachMass(sum));
        builder.define({{.name = sum.key, .place = sum.keyPlace}, total});
    }
    if (const TomlValue* force = chain.find("force")) {
        const std::vector<Expr> values = atEachMass(*force);
        for (std::size_t mass = 0; mass < values.size(); ++mass)
            if (values[mass] != Graph::zero)
                parts.forces.push_back({.node = mass, .value = values[mass]});
    }
}

} // namespace oscilla

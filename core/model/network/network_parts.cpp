#include "core/model/network/network_parts.h"

namespace oscilla {

Expr fixedEntry(const TomlValue& table, std::string_view key, ModelBuilder& builder, Expr fallback) {
    const TomlValue* value = table.find(key);
    return value ? builder.fixedExpression(*value) : fallback;
}

SpringLaw readSpringLaw(const TomlValue& table, ModelBuilder& builder) {
    return {builder.fixedExpression(table.require("stiffness")), fixedEntry(table, "quadratic", builder),
            fixedEntry(table, "cubic", builder)};
}

void lowerNetwork(NetworkParts parts, std::span<const Expr> shifts, ModelBuilder& builder) {
    Graph& graph = builder.graph();
    Network network{{}, {}, std::move(parts.forces), parts.chainLength, parts.prestressed, parts.period};
    Mechanism mechanism;
    for (const NodePart& part : parts.nodes) {
        // The displacements are the model's first states, so they count like the coordinates.
        const NetworkNode& node = network.nodes.emplace_back(part.node);
        mechanism.parts.points.push_back({node.state, part.displacement, node.velocity, node.mass});
        if (node.state)
            mechanism.coordinates.push_back({*node.state, graph[node.velocity].index});
    }
    // The preloads of linear springs cancel exactly, and are left out. Those of nonlinear ones stay, so that
    // the motion is right even where Newton's method has not found the equilibrium.
    const bool keepsPreload = !parts.isLinear();
    for (const LinkPart& part : parts.links) {
        NetworkLink& link = network.links.emplace_back(part.link);
        if (link.kind == NetworkLink::Kind::Damper) {
            mechanism.parts.links.push_back({link.from, link.to, {link.damping}, true});
            continue;
        }
        if (link.kind != NetworkLink::Kind::Spring)
            continue;
        link.extension = graph.add(part.layoutExtension, graph.subtract(shifts[link.to], shifts[link.from]));
        if (part.hasPlay()) {
            const Expr stretch =
                graph.add(link.extension, graph.subtract(parts.nodes[link.to].displacement,
                                                         parts.nodes[link.from].displacement));
            const Expr room = graph.add(stretch, part.playIn.value_or(Graph::zero));
            const Expr pushed = part.playIn ? graph.apply(Op::Min, room, Graph::zero) : Graph::zero;
            const Expr pulled =
                part.playOut ? graph.apply(Op::Max, graph.subtract(stretch, *part.playOut), Graph::zero)
                             : Graph::zero;
            link.extension = graph.add(pushed, pulled);
            link.clearance = part.playOut ? std::nullopt : std::optional(room);
            mechanism.parts.links.push_back(
                {link.from, link.to, part.law, false, std::nullopt, link.extension});
            continue;
        }
        const SpringLaw law = part.law.about(graph, link.extension);
        const auto preload =
            keepsPreload ? std::optional(part.law.tension(graph, link.extension)) : std::nullopt;
        mechanism.parts.links.push_back({link.from, link.to, law, false, preload});
    }
    for (const NetworkForce& force : network.forces)
        mechanism.parts.loads.emplace_back(force.node, force.value);
    builder.lower(std::move(mechanism));

    // Code runs in the order of the graph, so the stretches are best made where the lowering needs them.
    for (std::size_t i = 0; i < network.links.size(); ++i)
        if (NetworkLink& link = network.links[i];
            link.kind == NetworkLink::Kind::Spring && !parts.links[i].hasPlay())
            link.extension = graph.add(link.extension, graph.subtract(parts.nodes[link.to].displacement,
                                                                      parts.nodes[link.from].displacement));
    builder.model().network = std::make_shared<const Network>(std::move(network));
}

} // namespace oscilla

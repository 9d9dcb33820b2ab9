#pragma once

#include "core/model/network/network.h"
#include "core/model/reading/model_builder.h"

#include <algorithm>

// A network between its table and its equations. Only the network's own files include this.
namespace oscilla {

struct NodePart {
    NetworkNode node;
    Place place;
    std::optional<Expr> at; ///< Its place in the layout, from which equilibrium is sought.
    bool placedByFile = true;
    Expr displacement = Graph::zero;
    std::string velocityName; ///< Empty for a wall.
    Expr initial = Graph::zero;
    Expr initialVelocity = Graph::zero;

    bool isMass() const { return !velocityName.empty(); }
};

struct LinkPart {
    NetworkLink link;
    SpringLaw law;
    Expr layoutExtension = Graph::zero; ///< With every node at its place in the layout.
    /// A spring with play acts only beyond this extension, and this compression; without one of them, never
    /// that way.
    std::optional<Expr> playOut{}, playIn{};

    bool hasPlay() const { return playOut || playIn; }
};

struct NetworkParts {
    std::vector<NodePart> nodes;
    std::vector<LinkPart> links;
    std::vector<NetworkForce> forces;
    std::size_t chainLength = 0;
    std::optional<Expr> period;
    bool prestressed = false; ///< Some spring is not relaxed in the layout.

    bool isLinear() const { return std::ranges::all_of(links, &SpringLaw::isLinear, &LinkPart::law); }
};

/// The expression of parameters under this key, or `fallback` without one.
Expr fixedEntry(const TomlValue& table, std::string_view key, ModelBuilder& builder,
                Expr fallback = Graph::zero);
SpringLaw readSpringLaw(const TomlValue& table, ModelBuilder& builder);

/// Adds a chain's masses, walls and links to an empty network.
void readChainParts(const TomlValue& chain, ModelBuilder& builder, NetworkParts& parts);
/// Adds its forces and sums, which need the states.
void readChainLoads(const TomlValue& chain, ModelBuilder& builder, NetworkParts& parts);

/// How far each node must move from the layout for the springs to balance `loads`, one a node. The results
/// are expressions of parameters. A group that no spring ties to a wall is held at one of its masses.
std::vector<Expr> staticShifts(Graph& graph, const NetworkParts& parts, std::span<const Expr> loads);

/// Lowers the parts as a mechanism, and sets the model's network. `shifts` are the static ones without loads.
void lowerNetwork(NetworkParts parts, std::span<const Expr> shifts, ModelBuilder& builder);

} // namespace oscilla

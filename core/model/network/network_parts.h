#pragma once

#include "core/model/network/network.h"
#include "core/model/reading/model_builder.h"

// A network between its table and its equations. Only the network's own files include this.
namespace oscilla {

/// Tension = stiffness e + quadratic e² + cubic e³, at an extension e.
struct SpringLaw {
    Expr stiffness = Graph::zero;
    Expr quadratic = Graph::zero;
    Expr cubic = Graph::zero;

    bool isLinear() const { return quadratic == Graph::zero && cubic == Graph::zero; }
    Expr tension(Graph& graph, Expr extension) const;
    Expr energy(Graph& graph, Expr extension) const;
    /// The law of a further extension d: tension(e + d) = tension(e) + about(e).tension(d).
    SpringLaw about(Graph& graph, Expr extension) const;
};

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
    Expr damping = Graph::zero;
    Expr layoutExtension = Graph::zero; ///< With every node at its place in the layout.
};

struct NetworkParts {
    std::vector<NodePart> nodes;
    std::vector<LinkPart> links;
    std::vector<NetworkForce> forces;
    std::size_t chainLength = 0;
    std::optional<Expr> period;

    bool isLinear() const;
    bool isPrestressed() const;
};

/// The expression of parameters under this key, or `fallback` without one.
Expr fixedEntry(const TomlValue& table, std::string_view key, ModelBuilder& builder,
                Expr fallback = Graph::zero);
SpringLaw readSpringLaw(const TomlValue& table, ModelBuilder& builder);

/// Adds a long list in halves, which keeps rounding and the cost of derivatives small.
Expr balancedSum(Graph& graph, std::span<const Expr> terms);

/// Adds a chain's masses, walls and links to an empty network.
void readChainParts(const TomlValue& chain, ModelBuilder& builder, NetworkParts& parts);
/// Adds its forces and sums, which need the states.
void readChainLoads(const TomlValue& chain, ModelBuilder& builder, NetworkParts& parts);

/// How far each node must move from the layout for the springs to balance `loads`, one a node. The results
/// are expressions of parameters. A group that no spring ties to a wall is held at one of its masses.
std::vector<Expr> staticShifts(Graph& graph, const NetworkParts& parts, std::span<const Expr> loads);

/// Sets the model's rates, energy and network. `shifts` are the static ones without loads.
void setNetworkEquations(Model& model, NetworkParts parts, std::span<const Expr> shifts);

} // namespace oscilla

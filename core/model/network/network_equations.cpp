#include "core/model/mechanism/derivation.h"
#include "core/model/network/network_parts.h"

namespace oscilla {
namespace {

Expr halfSquare(Graph& graph, Expr coefficient, Expr speed) {
    return graph.divide(graph.multiply(coefficient, graph.multiply(speed, speed)), graph.constant(2));
}

/// The terms of a network's equations, gathered link by link.
class NetworkDynamics {
public:
    NetworkDynamics(Graph& graph, const NetworkParts& parts)
        : graph_(graph), parts_(parts), forces_(parts.nodes.size(), Graph::zero), applied_(forces_),
          keepsPreload_(!parts.isLinear()) {}

    void addSpring(LinkPart& part, Expr restExtension) {
        NetworkLink& link = part.link;
        const Expr stretch = graph_.subtract(nodeAt(link.to).displacement, nodeAt(link.from).displacement);
        const SpringLaw law = part.law.about(graph_, restExtension);
        const Expr preload = part.law.tension(graph_, restExtension);
        const Expr change = law.tension(graph_, stretch);
        link.extension = graph_.add(restExtension, stretch);
        link.tension = graph_.add(preload, change);

        const Expr acting = keepsPreload_ ? link.tension : change;
        pull(link, acting);
        potential_.push_back(law.energy(graph_, stretch));
        if (keepsPreload_)
            potential_.push_back(graph_.multiply(preload, stretch));
        // A moving wall works on the spring.
        power_.push_back(graph_.multiply(acting, extensionRate(link, false)));
    }

    void addDamper(LinkPart& part) {
        NetworkLink& link = part.link;
        const Expr rate = graph_.subtract(nodeAt(link.to).node.velocity, nodeAt(link.from).node.velocity);
        link.tension = graph_.multiply(part.damping, rate);
        pull(link, link.tension);
        dissipation_.push_back(halfSquare(graph_, part.damping, rate));
        power_.push_back(graph_.negate(graph_.multiply(link.tension, extensionRate(link, true))));
    }

    void addForce(const NetworkForce& force) {
        forces_[force.node] = graph_.add(forces_[force.node], force.value);
        applied_[force.node] = graph_.add(applied_[force.node], force.value);
        power_.push_back(graph_.multiply(force.value, nodeAt(force.node).node.velocity));
    }

    Expr forceOn(std::size_t node) const { return forces_[node]; }
    Expr appliedTo(std::size_t node) const { return applied_[node]; }
    Expr dissipation() const { return balancedSum(graph_, dissipation_); }
    Expr potential() const { return balancedSum(graph_, potential_); }
    Expr power() const { return balancedSum(graph_, power_); }

private:
    const NodePart& nodeAt(std::size_t index) const { return parts_.nodes[index]; }

    /// The part of a link's rate of extension that is due to its masses, or else to its walls.
    Expr extensionRate(const NetworkLink& link, bool ofMasses) const {
        const auto speed = [&](std::size_t end) {
            return nodeAt(end).isMass() == ofMasses ? nodeAt(end).node.velocity : Graph::zero;
        };
        return graph_.subtract(speed(link.to), speed(link.from));
    }

    void pull(const NetworkLink& link, Expr tension) {
        forces_[link.from] = graph_.add(forces_[link.from], tension);
        forces_[link.to] = graph_.subtract(forces_[link.to], tension);
    }

    Graph& graph_;
    const NetworkParts& parts_;
    std::vector<Expr> forces_;
    std::vector<Expr> applied_;
    std::vector<Expr> dissipation_;
    std::vector<Expr> potential_;
    std::vector<Expr> power_;
    /// The preloads of linear springs cancel exactly, and are left out. Those of nonlinear ones stay, so
    /// that the motion is right even where Newton's method has not found the equilibrium.
    bool keepsPreload_;
};

} // namespace

void setNetworkEquations(Model& model, NetworkParts parts, std::span<const Expr> shifts) {
    Graph& graph = model.graph;
    auto network = std::make_shared<Network>();
    NetworkDynamics dynamics(graph, parts);
    for (LinkPart& part : parts.links) {
        if (part.link.kind == NetworkLink::Kind::Spring)
            dynamics.addSpring(part, graph.add(part.layoutExtension,
                                               graph.subtract(shifts[part.link.to], shifts[part.link.from])));
        else
            dynamics.addDamper(part);
        network->links.push_back(part.link);
    }
    for (const NetworkForce& force : parts.forces)
        dynamics.addForce(force);

    auto derivation = std::make_shared<Derivation>();
    std::vector<Expr> kinetic;
    for (std::size_t index = 0; index < parts.nodes.size(); ++index) {
        const NetworkNode& node = parts.nodes[index].node;
        network->nodes.push_back(node);
        if (node.isWall())
            continue;
        const std::size_t velocity = graph[node.velocity].index;
        model.states[*node.state].rate = node.velocity;
        model.states[velocity].rate = graph.divide(dynamics.forceOn(index), node.mass);
        model.pairs.push_back({*node.state, velocity});
        model.configuration.push_back(*node.state);
        derivation->mass.push_back({kinetic.size(), kinetic.size(), node.mass});
        derivation->applied.push_back(dynamics.appliedTo(index));
        derivation->forces.push_back(dynamics.forceOn(index));
        kinetic.push_back(halfSquare(graph, node.mass, node.velocity));
    }

    Energy& energy = model.energy.emplace();
    energy.kinetic = balancedSum(graph, kinetic);
    energy.potential = dynamics.potential();
    energy.total = graph.add(energy.kinetic, energy.potential);
    energy.power = dynamics.power();

    derivation->coordinates = model.pairs;
    derivation->kinetic = energy.kinetic;
    derivation->potential = energy.potential;
    derivation->dissipation = dynamics.dissipation();
    model.derivation = std::move(derivation);

    network->prestressed = parts.isPrestressed();
    network->chainLength = parts.chainLength;
    network->period = parts.period;
    network->forces = std::move(parts.forces);
    model.network = std::move(network);
}

} // namespace oscilla

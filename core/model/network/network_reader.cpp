#include "core/model/network/network_reader.h"

#include "core/base/lists.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/expr/calculus.h"
#include "core/expr/parser.h"
#include "core/model/network/network_parts.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace oscilla {
namespace {

/// "x1" moves at "v1", and any other name at "v_name".
std::string defaultVelocityName(const std::string& mass) {
    const bool numbered =
        mass.starts_with('x') && mass.find_first_not_of("0123456789", 1) == std::string::npos;
    return numbered ? "v" + mass.substr(1) : "v_" + mass;
}

class NetworkReader {
public:
    NetworkReader(const TomlValue& table, ModelBuilder& builder)
        : table_(table), builder_(builder), graph_(builder.graph()) {}

    void read() {
        table_.allowOnly({"walls", "masses", "springs", "dampers", "forces", "chain", "stops", "friction"});
        const TomlValue* chain = table_.find("chain");
        if (chain)
            readChainParts(*chain, builder_, parts_);
        for (const TomlValue& wall : table_.entriesUnder("walls"))
            readWall(wall);
        for (const TomlValue& mass : table_.entriesUnder("masses"))
            readMass(mass);
        indexNodes();
        checkMasses();
        addStates();
        layOut();
        for (const TomlValue& spring : table_.entriesUnder("springs"))
            readSpring(spring);
        for (const TomlValue& damper : table_.entriesUnder("dampers"))
            readDamper(damper);

        const std::vector<Expr> shifts =
            staticShifts(graph_, parts_, std::vector(parts_.nodes.size(), Graph::zero));
        setOrigins(shifts);
        for (const TomlValue& stop : table_.entriesUnder("stops"))
            readStop(stop);
        for (const TomlValue& friction : table_.entriesUnder("friction"))
            readFriction(friction);
        if (chain)
            readChainLoads(*chain, builder_, parts_);
        for (const TomlValue& force : table_.entriesUnder("forces"))
            readForce(force);
        setEquilibria();
        lowerNetwork(std::move(parts_), shifts, builder_);
    }

private:
    void readWall(const TomlValue& entry) {
        NodePart wall{.node = {.name = plainName(entry.key)}, .place = entry.keyPlace};
        const bool detailed = entry.type == TomlValue::Type::Table;
        if (detailed)
            entry.allowOnly({"at", "motion"});
        wall.at = builder_.fixedExpression(detailed ? entry.require("at") : entry);
        if (const TomlValue* motion = detailed ? entry.find("motion") : nullptr) {
            wall.displacement = builder_.expression(*motion);
            if (graph_[wall.displacement].dependence.states)
                motion->fail("a wall's motion may depend on time, parameters and inputs only");
            wall.node.velocity = derivativesAlong(graph_, {&wall.displacement, 1}, [&](Expr variable) {
                return rateAlong(builder_.model(), graph_, variable);
            })[0];
        }
        parts_.nodes.push_back(std::move(wall));
    }

    void readMass(const TomlValue& entry) {
        NodePart mass{.node = {.name = plainName(entry.key)}, .place = entry.keyPlace, .placedByFile = false};
        mass.velocityName = defaultVelocityName(mass.node.name);
        if (entry.type == TomlValue::Type::Table) {
            entry.allowOnly({"mass", "at", "velocity", "initial", "initial_velocity"});
            mass.node.mass = builder_.fixedExpression(entry.require("mass"));
            if (const TomlValue* at = entry.find("at")) {
                mass.at = builder_.fixedExpression(*at);
                mass.placedByFile = true;
            }
            if (const TomlValue* velocity = entry.find("velocity"))
                mass.velocityName = plainName(velocity->asString());
            if (mass.velocityName.empty())
                entry.fail("the velocity needs a name");
            mass.initial = fixedEntry(entry, "initial", builder_);
            mass.initialVelocity = fixedEntry(entry, "initial_velocity", builder_);
        } else {
            mass.node.mass = builder_.fixedExpression(entry);
        }
        parts_.nodes.push_back(std::move(mass));
    }

    void indexNodes() {
        for (std::size_t index = 0; index < parts_.nodes.size(); ++index)
            if (const NodePart& part = parts_.nodes[index];
                !nodeByName_.emplace(part.node.name, index).second)
                throw InputError(part.place,
                                 "there is already a wall or mass called " + inQuotes(part.node.name));
        if (parts_.chainLength > 0) {
            nodeByName_.emplace("first", 0);
            nodeByName_.emplace("last", parts_.chainLength - 1);
        }
    }

    void checkMasses() const {
        if (std::ranges::none_of(parts_.nodes, &NodePart::isMass))
            table_.fail("a network needs at least one mass",
                        "Add [network.masses] with a line such as x1 = 1.");
        const std::vector<double> values =
            builder_.fileValues(listOf(parts_.nodes, [](const NodePart& part) { return part.node.mass; }));
        for (std::size_t index = 0; index < values.size(); ++index)
            if (const NodePart& part = parts_.nodes[index];
                part.isMass() && !(values[index] > 0 && std::isfinite(values[index])))
                throw InputError(part.place, "the mass of " + inQuotes(part.node.name) +
                                                 " must be above zero, not " + roundedText(values[index]));
    }

    /// All displacements, then all velocities.
    void addStates() {
        const auto add = [&](const NodePart& part, const std::string& name, const char* label,
                             const char* unit, Expr initial) {
            const std::size_t state = builder_.addState(
                {{.name = name, .label = label + part.node.name, .unit = unit, .place = part.place},
                 initial,
                 Graph::zero,
                 part.place});
            builder_.leaveRateToMechanism(state);
            return state;
        };
        for (NodePart& part : parts_.nodes)
            if (part.isMass()) {
                part.node.state = add(part, part.node.name, "Displacement of ", "m", part.initial);
                part.displacement = graph_.state(*part.node.state);
            }
        for (NodePart& part : parts_.nodes)
            if (part.isMass())
                part.node.velocity =
                    graph_.state(add(part, part.velocityName, "Velocity of ", "m/s", part.initialVelocity));
    }

    /// Masses with no `at` stand evenly between the outer walls, or else a metre apart to the right.
    void layOut() {
        std::vector<Expr> bounds;
        double unplaced = 0;
        for (std::size_t index = 0; index < parts_.nodes.size(); ++index) {
            if (!parts_.nodes[index].isMass() || index < parts_.chainLength)
                bounds.push_back(*parts_.nodes[index].at);
            unplaced += parts_.nodes[index].at ? 0 : 1;
        }
        Expr start = Graph::zero;
        Expr spacing = Graph::one;
        if (!bounds.empty()) {
            const std::vector<double> values = builder_.fileValues(bounds);
            const auto [least, greatest] = std::ranges::minmax_element(values);
            start = bounds[greatest - values.begin()];
            if (parts_.chainLength == 0 && *least < *greatest) {
                const Expr end = std::exchange(start, bounds[least - values.begin()]);
                spacing = graph_.divide(graph_.subtract(end, start), graph_.constant(unplaced + 1));
            }
        }
        double count = 0;
        std::vector<Expr> places;
        for (NodePart& part : parts_.nodes) {
            if (!part.at)
                part.at = graph_.add(start, graph_.multiply(graph_.constant(++count), spacing));
            places.push_back(*part.at);
        }
        layout_ = builder_.fileValues(places);
    }

    std::size_t nodeNamed(const std::string& name, const Place& place) const {
        if (const auto found = nodeByName_.find(plainName(name)); found != nodeByName_.end())
            return found->second;
        const auto names = listOf(parts_.nodes, [](const NodePart& part) { return part.node.name; });
        throw InputError(place, "there is no wall or mass called " + inQuotes(name),
                         suggestName(name, names));
    }

    NetworkLink readLink(const TomlValue& entry, NetworkLink::Kind kind) const {
        const TomlValue& from = entry.require("from");
        const TomlValue& to = entry.require("to");
        NetworkLink link{kind, entry.key, nodeNamed(from.asString(), from.textPlace),
                         nodeNamed(to.asString(), to.textPlace)};
        const NodePart& a = parts_.nodes[link.from];
        const NodePart& b = parts_.nodes[link.to];
        if (from.asString() == to.asString())
            to.fail(inQuotes(entry.key) + " joins " + inQuotes(a.node.name) + " to itself");
        if (!a.isMass() && !b.isMass())
            to.fail(inQuotes(entry.key) + " joins two walls", "One end must be a mass.");
        // Rest lengths move masses away from their `at`, and then only the order as written can be trusted.
        const bool asWritten =
            entry.find("length") && a.isMass() && b.isMass() && (a.placedByFile || b.placedByFile);
        if (!asWritten && layout_[link.from] > layout_[link.to])
            std::swap(link.from, link.to);
        return link;
    }

    void readSpring(const TomlValue& entry) {
        entry.allowOnly({"from", "to", "stiffness", "length", "quadratic", "cubic", "gap", "only"});
        LinkPart part{readLink(entry, NetworkLink::Kind::Spring), readSpringLaw(entry, builder_)};
        if (const TomlValue* length = entry.find("length")) {
            const Expr span =
                graph_.subtract(*parts_.nodes[part.link.to].at, *parts_.nodes[part.link.from].at);
            part.layoutExtension = graph_.subtract(span, builder_.fixedExpression(*length));
            parts_.prestressed = parts_.prestressed || part.layoutExtension != Graph::zero;
        }
        const TomlValue* only = entry.find("only");
        if (only && only->asString() != "push" && only->asString() != "pull")
            only->fail("'only' is \"push\" or \"pull\"");
        if (only || entry.find("gap")) {
            const Expr gap = fixedEntry(entry, "gap", builder_);
            if (!only && builder_.fileValues({&gap, 1})[0] < 0)
                entry.require("gap").fail("a spring's play can't be negative");
            part.playIn = only && only->string == "pull" ? std::nullopt : std::optional(gap);
            part.playOut = only && only->string == "push" ? std::nullopt : std::optional(gap);
        }
        parts_.links.push_back(std::move(part));
    }

    void readDamper(const TomlValue& entry) {
        entry.allowOnly({"from", "to", "damping"});
        parts_.links.push_back({readLink(entry, NetworkLink::Kind::Damper)});
        parts_.links.back().link.damping = builder_.fixedExpression(entry.require("damping"));
    }

    Reaction& reactionOf(const TomlValue& entry) {
        std::vector<Reaction>& reactions = builder_.model().reactions;
        return reactions[*indexOf(reactions, plainName(entry.key))];
    }

    /// With no gap of its own, it keeps its ends from passing each other.
    void readStop(const TomlValue& entry) {
        entry.allowOnly({"from", "to", "gap", "restitution"});
        NetworkLink link = readLink(entry, NetworkLink::Kind::Stop);
        const NodePart& left = parts_.nodes[link.from];
        const NodePart& right = parts_.nodes[link.to];
        const Expr gap =
            fixedEntry(entry, "gap", builder_, graph_.subtract(right.node.origin, left.node.origin));
        link.clearance = reactionOf(entry).measure =
            graph_.add(gap, graph_.subtract(right.displacement, left.displacement));
        parts_.links.push_back({std::move(link)});
    }

    void readFriction(const TomlValue& entry) {
        entry.allowOnly({"from", "to", "kinetic", "static"});
        const TomlValue& from = entry.require("from");
        const std::size_t rubbed = nodeNamed(from.asString(), from.textPlace);
        if (!entry.find("to") && !parts_.nodes[rubbed].isMass())
            from.fail("friction on the ground needs a mass, and " + inQuotes(from.string) + " is a wall");
        const NetworkLink link = entry.find("to")
                                     ? readLink(entry, NetworkLink::Kind::Friction)
                                     : NetworkLink{NetworkLink::Kind::Friction, entry.key, rubbed, rubbed};
        const std::size_t other = link.from + link.to - rubbed;
        reactionOf(entry).measure =
            graph_.subtract(parts_.nodes[rubbed].node.velocity,
                            other == rubbed ? Graph::zero : parts_.nodes[other].node.velocity);
        parts_.links.push_back({link});
    }

    void readForce(const TomlValue& entry) {
        const std::size_t node = nodeNamed(entry.key, entry.keyPlace);
        if (!parts_.nodes[node].isMass())
            throw InputError(entry.keyPlace, "a force can't move the wall " + inQuotes(entry.key),
                             "Give the wall a motion instead.");
        const Expr value = builder_.expression(entry);
        const Node& root = graph_[value];
        parts_.forces.push_back(
            {root.op == Op::Input ? inputName(builder_.model(), root.index) : "", node, value});
    }

    void defineForListedMass(std::size_t index, const char* suffix, Expr value) {
        if (const NodePart& part = parts_.nodes[index]; part.isMass() && index >= parts_.chainLength)
            builder_.define({{.name = part.node.name + suffix, .unit = "m", .place = part.place}, value});
    }

    void setOrigins(std::span<const Expr> shifts) {
        for (std::size_t index = 0; index < parts_.nodes.size(); ++index) {
            NodePart& part = parts_.nodes[index];
            part.node.origin = graph_.add(*part.at, shifts[index]);
            part.node.position = graph_.add(part.node.origin, part.displacement);
            defineForListedMass(index, "_position", part.node.position);
        }
    }

    void setEquilibria() {
        std::vector<Expr> loads(parts_.nodes.size(), Graph::zero);
        for (const NetworkForce& force : parts_.forces)
            if (graph_[force.value].dependence.fixed())
                loads[force.node] = graph_.add(loads[force.node], force.value);
        const std::vector<Expr> shifts = staticShifts(graph_, parts_, loads);
        for (std::size_t index = 0; index < parts_.nodes.size(); ++index) {
            NodePart& part = parts_.nodes[index];
            part.node.equilibrium = graph_.add(*part.at, shifts[index]);
            defineForListedMass(index, "_rest", part.node.equilibrium);
            defineForListedMass(index, "_static", graph_.subtract(part.node.equilibrium, part.node.origin));
        }
    }

    const TomlValue& table_;
    ModelBuilder& builder_;
    Graph& graph_;
    NetworkParts parts_;
    std::unordered_map<std::string, std::size_t> nodeByName_;
    std::vector<double> layout_; ///< Each node's place at the file's parameters.
};

} // namespace

void readNetwork(const TomlValue& networkTable, ModelBuilder& builder) {
    NetworkReader(networkTable, builder).read();
}

} // namespace oscilla

#include "core/model/rig/rig_reader.h"

#include "core/base/lists.h"
#include "core/expr/adjoint.h"
#include "core/model/rig/rig_checks.h"
#include "core/model/rig/rig_scene.h"

#include <set>

namespace oscilla {
namespace {

/// The M of a longer chain is of no use to read, and would slow each edit.
constexpr std::size_t widestWrittenRig = 8;

/// The power of the loads. They may hold velocities, so a state stands in for each while that is
/// differentiated.
struct LoadPower {
    LoadPower(Graph& graph, const rig::Terms& terms, std::span<const Expr> values) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            standIns.emplace_back(graph.state(3 * ModelBuilder::maxStates + i), values[i]);
            power = graph.add(power, graph.multiply(standIns.back().first, terms.loads[i].speed.expr));
        }
    }

    Expr power{};
    std::vector<std::pair<Expr, Expr>> standIns;
};

} // namespace

RigReader::RigReader(const TomlValue& table, ModelBuilder& builder)
    : builder_(builder), place_(table.keyPlace), parts_(rig::readParts(table, builder)),
      tree_(rig::treeOf(parts_, builder.graph())), firstRow_(builder.model().reactions.size()) {
    declareCoordinates();
    terms_ = rig::termsOf(parts_, tree_, builder.model(), firstRow_);
    for (const Reaction& reaction : terms_.reactions)
        builder.addReaction(reaction, nullptr);
    for (const NamedExpr& reading : terms_.readings)
        define(reading);
    for (std::size_t i = 0; i < parts_.points.size(); ++i)
        for (const auto& [suffix, value] :
             {std::pair("_x", tree_.positions[i].x), {"_y", tree_.positions[i].y}})
            define({{.name = parts_.points[i].name + suffix,
                     .unit = "m",
                     .place = parts_.placeOf(parts_.points[i])},
                    value.expr});
    publish();
}

/// A name that the model declares goes first.
void RigReader::define(const NamedExpr& definition) {
    if (!builder_.declares(definition.name))
        builder_.define(definition);
}

/// All positions, then all velocities.
void RigReader::declareCoordinates() {
    Model& model = builder_.model();
    const std::size_t count = tree_.coordinates.size();
    std::set<std::string> taken;
    std::vector<State> states(2 * count);
    for (std::size_t i = 0; i < count; ++i) {
        const rig::Coordinate& coordinate = tree_.coordinates[i];
        const auto isTaken = [&](const std::string& name) {
            return taken.contains(name) || builder_.declares(name);
        };
        const bool clashes =
            isTaken(coordinate.symbol + coordinate.tag) || isTaken(coordinate.rateSymbol + coordinate.tag);
        const std::string tag = clashes ? "_" + coordinate.name : coordinate.tag;
        const std::string unit = coordinate.isAngle ? "rad" : "m";
        const Place& place = parts_.placeOf(coordinate);
        states[i] = {{.name = coordinate.symbol + tag,
                      .label = coordinate.label + coordinate.name,
                      .unit = unit,
                      .place = place},
                     coordinate.drawn.expr,
                     Graph::zero,
                     place};
        states[count + i] = {{.name = coordinate.rateSymbol + tag,
                              .label = "Rate of " + states[i].name,
                              .unit = unit + "/s",
                              .place = place},
                             Graph::zero,
                             Graph::zero,
                             place};
        if (coordinate.isAngle) {
            states[i].max = 3.2;
            states[i].min = -3.2;
        }
        taken.insert({states[i].name, states[count + i].name});
        parts_.rig.parts[coordinate.part].coordinates.push_back(i);
        model.pairs.push_back({i, count + i});
    }
    for (State& state : states)
        builder_.leaveRateToMechanism(builder_.addState(std::move(state)));
    for (const StatePair& pair : model.pairs)
        builder_.setRate(pair.position, builder_.graph().state(pair.velocity));
}

void RigReader::publish() {
    Rig& rig = parts_.rig;
    for (std::size_t i = 0; i < parts_.points.size(); ++i) {
        const rig::Point& point = parts_.points[i];
        rig.joints.push_back({point.name, point.part, tree_.positions[i].point()});
        if (hasPoint(rig.parts[point.part].kind))
            rig.parts[point.part].at = rig.joints.back().at;
    }
    for (const rig::Round& round : parts_.rounds)
        if (hasPoint(rig.parts[round.part].kind))
            rig.parts[round.part].at = tree_.positions[round.point].point();
    for (std::size_t i = 0; i < parts_.bodies.size(); ++i)
        if (RigPart& part = rig.parts[parts_.bodies[i].part]; isRigid(part.kind)) {
            part.at = tree_.poses[i].at({}).point();
            part.axis = tree_.poses[i].axis.point();
        }
    for (const rig::Wall& wall : parts_.walls) {
        rig.parts[wall.part].at = wall.at.point();
        rig.parts[wall.part].axis = wall.normal.across().point();
    }
    builder_.model().rig = std::make_shared<const Rig>(rig);
}

void RigReader::lower() {
    Model& model = builder_.model();
    Graph& graph = model.graph;
    rig::checkFreedom(parts_, tree_, terms_, place_, model);
    loads_ = listOf(terms_.loads, [&](const rig::Load& load) { return builder_.expression(*load.value); });
    const LoadPower loads(graph, terms_, loads_);
    const std::vector<Expr> applied =
        gradientByStates(graph, loads.power, listOf(model.pairs, &StatePair::velocity));
    builder_.lower({.coordinates = model.pairs,
                    .kinetic = terms_.kinetic.expr,
                    .potential = terms_.potential.expr,
                    .dissipation = terms_.dissipation.expr,
                    .applied = substitute(graph, applied, loads.standIns),
                    .place = place_,
                    .widestWrittenOut = widestWrittenRig});
    rig::checkInertia(parts_, tree_, model);
    defineTensions();
}

// Lagrange's equation for a virtual stretch δ lacks just the tension:
// tension = ∂(T - V + Σ λ gap)/∂δ + ∂(power - D + Σ λ slip)/∂δ' - d/dt ∂T/∂δ'.
void RigReader::defineTensions() {
    Model& model = builder_.model();
    Graph& graph = model.graph;
    if (tree_.hingedLinks.empty())
        return;
    const rig::Terms terms = rig::termsOf(parts_, rig::treeOf(parts_, graph, true), model, firstRow_);
    LoadPower loads(graph, terms, loads_);
    Expr ofPlaces = (terms.kinetic - terms.potential).expr;
    Expr ofSpeeds = graph.subtract(loads.power, terms.dissipation.expr);
    for (std::size_t i = 0; i < terms.reactions.size(); ++i) {
        Expr& sum = terms.reactions[i].kind == Reaction::Kind::Friction ? ofSpeeds : ofPlaces;
        sum = graph.add(
            sum, graph.multiply(graph.input(forceIndex(model, firstRow_ + i)), terms.reactions[i].measure));
    }
    std::vector<std::size_t> stretches, rates;
    for (std::size_t k = 0; k < tree_.hingedLinks.size(); ++k) {
        stretches.push_back(rig::stretchState(k));
        rates.push_back(rig::stretchState(k) + 1);
        loads.standIns.insert(loads.standIns.end(), {{graph.state(stretches[k]), Graph::zero},
                                                     {graph.state(rates[k]), Graph::zero}});
    }
    const auto slopes = [&](Expr expr, std::span<const std::size_t> states) {
        return substitute(graph, gradientByStates(graph, expr, states), loads.standIns);
    };
    const std::vector<Expr> pulls = slopes(ofPlaces, stretches);
    const std::vector<Expr> drags = slopes(ofSpeeds, rates);
    const std::vector<Expr> inertial =
        derivativesAlong(graph, slopes(terms.kinetic.expr, rates),
                         [&](Expr variable) { return rateAlong(model, graph, variable); });
    for (std::size_t k = 0; k < pulls.size(); ++k) {
        const rig::Body& body = parts_.bodies[tree_.hingedLinks[k]];
        define({{.name = body.name + "_force", .unit = "N", .place = parts_.placeOf(body)},
                graph.subtract(graph.add(pulls[k], drags[k]), inertial[k])});
    }
}

Scene RigReader::scene() const {
    std::map<const TomlValue*, Expr> loads;
    for (std::size_t i = 0; i < loads_.size(); ++i)
        loads[terms_.loads[i].value] = loads_[i];
    return rig::sceneOf(parts_, tree_, builder_.model(), loads);
}

} // namespace oscilla

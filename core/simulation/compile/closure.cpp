#include "core/simulation/compile/closure.h"

#include "core/base/text.h"
#include "core/model/mechanism/reaction_rows.h"
#include "core/model/reading/event_reader.h"
#include "core/simulation/compile/corners.h"

namespace oscilla {
namespace {

ReactionPhase<Expr> phaseInSlots(DrivenModel& driven, std::size_t reaction) {
    const std::size_t slot = driven.modes.phase(reaction);
    return {driven.graph.parameter(slot), driven.graph.parameter(slot + 1), driven.graph.parameter(slot + 2)};
}

ReactionPhase<Expr> phaseOfState(Graph& graph, std::span<const Reaction> reactions, std::size_t row,
                                 bool mayHold) {
    const Reaction& reaction = reactions[row];
    const auto mode = [&](ReactionMode value) { return graph.constant(static_cast<double>(value)); };
    const auto isAtZero = [&](Expr measure) {
        return mayHold ? graph.apply(Op::Less, graph.apply(Op::Abs, measure), graph.constant(1e-9))
                       : Graph::zero;
    };
    const auto heldOr = [&](ReactionMode other) {
        return graph.apply(Op::If, isAtZero(reaction.measure), mode(ReactionMode::Held), mode(other));
    };
    if (reaction.kind != Reaction::Kind::Friction)
        return {reaction.kind == Reaction::Kind::Contact ? heldOr(ReactionMode::Off)
                                                         : mode(ReactionMode::Held)};
    const Expr acts = reaction.contact ? isAtZero(reactions[*reaction.contact].measure) : Graph::one;
    return {graph.apply(Op::If, acts, heldOr(ReactionMode::Sliding), mode(ReactionMode::Off)),
            graph.apply(Op::Sign, reaction.measure), Graph::one};
}

void guardReactions(const Model& model, DrivenModel& driven, std::vector<Expr>& guards) {
    Graph& graph = driven.graph;
    const std::vector<Expr> staticLevels =
        driven.withInputs(exprsOf(model.reactions, &Reaction::staticLevel));
    const std::vector<Expr> kineticLevels =
        driven.withInputs(exprsOf(model.reactions, &Reaction::kineticLevel));
    for (std::size_t row = 0; row < model.reactions.size(); ++row) {
        const Reaction& reaction = model.reactions[row];
        const ReactionPhase<Expr> phase = phaseInSlots(driven, row);
        const auto inMode = [&](ReactionMode mode, Expr then, Expr otherwise) {
            return graph.apply(Op::If, isInMode(graph, phase.mode, mode), then, otherwise);
        };
        const auto add = [&](Expr guard) {
            guards.push_back(guard);
            driven.guardedReactions.push_back(row);
        };
        const Expr measure = driven.reactionRows.rows[row].measure;
        if (reaction.kind == Reaction::Kind::Contact)
            add(inMode(ReactionMode::Held, driven.forces[row], measure));
        if (reaction.kind != Reaction::Kind::Friction)
            continue;
        const Expr level = graph.apply(Op::Abs, staticLevels[row]);
        const Expr reserve = graph.subtract(level, graph.apply(Op::Abs, driven.forces[row]));
        const Expr unmoved =
            inMode(ReactionMode::Off, Graph::one, graph.negate(graph.apply(Op::Abs, measure)));
        const Expr sliding = inMode(ReactionMode::Sliding, graph.multiply(phase.side, measure), unmoved);
        add(inMode(ReactionMode::Held, reserve, sliding));
        if (!reaction.contact && reactionForceIn(model, graph, reaction.kineticLevel))
            add(inMode(ReactionMode::Sliding, graph.multiply(phase.polarity, kineticLevels[row]),
                       Graph::one));
    }
}

/// Each comparison in a condition gives way to its latch, so a condition changes only where a run says so.
void guardEvents(const Model& model, DrivenModel& driven, std::vector<Expr>& guards) {
    Graph& graph = driven.graph;
    const std::vector<Expr> conditions = exprsOf(model.events, &Event::when);
    std::vector<std::pair<Expr, Expr>> latches;
    std::vector<Expr> leads;
    for (const Expr comparison : changingComparisons(graph, conditions)) {
        latches.emplace_back(comparison, graph.parameter(driven.modes.latch(latches.size())));
        leads.push_back(graph.subtract(graph[comparison].operands[1], graph[comparison].operands[0]));
    }
    leads = driven.withInputs(substitute(graph, leads, latches));
    for (std::size_t i = 0; i < leads.size(); ++i) {
        guards.push_back(comparisonGuard(graph, graph[latches[i].first].op, leads[i], latches[i].second));
    }
    driven.conditions = driven.withInputs(substitute(graph, conditions, latches));
    for (const Event& event : model.events)
        for (const auto& [state, value] : event.sets)
            driven.settings.push_back(value);
    driven.settings = driven.withInputs(driven.settings);
}

} // namespace

std::vector<Reaction> drivenReactions(const Model& model, DrivenModel& driven) {
    std::vector<Reaction> reactions = model.reactions;
    for (std::size_t i = 0; i < driven.inputs.size() && !reactions.empty(); ++i)
        if (const auto held = reactionForceIn(model, driven.graph, driven.inputs[i]))
            throw InputError("the input " + inQuotes(model.inputs[i].name) + " can't follow " +
                             inQuotes(reactions[*held].forceName()) +
                             " at once, as that force depends on it");
    for (const auto member :
         {&Reaction::measure, &Reaction::restitution, &Reaction::kineticLevel, &Reaction::staticLevel}) {
        const std::vector<Expr> values = driven.withInputs(exprsOf(reactions, member));
        for (std::size_t i = 0; i < values.size(); ++i)
            reactions[i].*member = values[i];
    }
    return reactions;
}

void closeReactions(const Model& model, DrivenModel& driven, std::span<const Reaction> reactions,
                    PhaseSource source) {
    if (reactions.empty())
        return;
    Graph& graph = driven.graph;
    ForceRows rows = reactionRows(model, graph, reactions, driven.rates);
    std::vector<ReactionPhase<Expr>> phases;
    for (std::size_t i = 0; i < reactions.size(); ++i)
        phases.push_back(source == PhaseSource::Slots
                             ? phaseInSlots(driven, i)
                             : phaseOfState(graph, reactions, i, source == PhaseSource::State));
    driven.energy->power = graph.add(driven.energy->power, reactionPower(model, graph, rows, driven.forces));
    std::vector<std::pair<Expr, Expr>> solved;
    for (const Expr force : reactionForces(graph, rows, phases))
        solved.emplace_back(driven.forces[solved.size()], force);
    driven.rewrite([&](std::span<const Expr> exprs) { return substitute(graph, exprs, solved); });
    if (source == PhaseSource::Slots)
        driven.reactionRows = std::move(rows);
}

void closeWithModes(const Model& model, DrivenModel& driven, bool locatesSwitches) {
    Graph& graph = driven.graph;
    std::vector<Reaction> reactions = drivenReactions(model, driven);
    driven.modes.reactions = reactions.size();
    const std::vector<Expr> cornerGuards = holdCorners(driven, reactions);
    driven.typedRates = driven.rates;
    closeReactions(model, driven, reactions, PhaseSource::Slots);
    driven.modes.latches = changingComparisons(graph, exprsOf(model.events, &Event::when)).size();
    if (locatesSwitches) {
        driven.switches = TypedSwitches(graph, driven.typedRates, driven.rates, driven.modes.whole(0));
        driven.modes.stairs = driven.switches.stairCount();
        driven.modes.switches = driven.switches.rows().rows.size();
        driven.rewrite([&](std::span<const Expr> exprs) { return driven.switches.located(graph, exprs); });
    }
    std::vector<Expr> guards;
    if (!model.reactions.empty())
        guardReactions(model, driven, guards);
    guards.insert(guards.end(), cornerGuards.begin(), cornerGuards.end());
    if (!model.events.empty())
        guardEvents(model, driven, guards);
    std::ranges::copy(driven.switches.guards(), std::back_inserter(guards));
    driven.guards.insert(driven.guards.begin(), guards.begin(), guards.end());
}

} // namespace oscilla

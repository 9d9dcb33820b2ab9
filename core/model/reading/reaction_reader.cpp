#include "core/model/reading/reaction_reader.h"

#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/model/mechanism/reaction_rows.h"

#include <algorithm>
#include <cmath>

namespace oscilla {
namespace {

struct ReactionEntry {
    Reaction::Kind kind;
    const TomlValue& value;
    bool isOfNetwork = false; ///< Then the network gives its measure.
};

std::vector<ReactionEntry> reactionEntries(const TomlValue& root) {
    using enum Reaction::Kind;
    std::vector<ReactionEntry> entries;
    const auto take = [&](const TomlValue& table, Reaction::Kind kind, bool isOfNetwork) {
        for (const TomlValue& entry : table.entries())
            entries.push_back({kind, entry, isOfNetwork});
    };
    for (const TomlValue& table : root.entries())
        if (table.key == "constraints" || table.key == "contacts" || table.key == "friction")
            take(table,
                 table.key == "constraints" ? Constraint
                 : table.key == "contacts"  ? Contact
                                            : Friction,
                 false);
    for (const TomlValue& table : root.entriesUnder("network"))
        if (table.key == "stops" || table.key == "friction")
            take(table, table.key == "stops" ? Contact : Friction, true);
    return entries;
}

void declareReaction(const ReactionEntry& entry, ModelBuilder& builder) {
    const auto& [kind, value, isOfNetwork] = entry;
    const std::vector<Reaction>& declared = builder.model().reactions;
    const Reaction reaction{kind, plainName(value.key), value.keyPlace};
    if (!isName(reaction.name))
        throw InputError(value.keyPlace, inQuotes(reaction.name) + " can't be a name",
                         "Use letters, digits and underscores, and start with a letter.");
    if (kind == Reaction::Kind::Constraint)
        return builder.addReaction(reaction, &value);
    const bool isContact = kind == Reaction::Kind::Contact;
    if (value.type != TomlValue::Type::Table)
        value.fail(inQuotes(value.key) + " needs a table of its own",
                   "Write " + value.key +
                       (isOfNetwork ? " = { from = ..., to = ... }."
                        : isContact ? " = { gap = \"y\", restitution = 0.5 }."
                                    : " = { slip = \"v\", kinetic = 0.5 }."));
    if (isOfNetwork)
        return builder.addReaction(reaction, nullptr);
    if (!isContact) {
        value.allowOnly({"slip", "kinetic", "static"});
        return builder.addReaction(reaction, &value.require("slip"));
    }
    value.allowOnly({"gap", "restitution", "friction", "static", "slip"});
    builder.addReaction(reaction, &value.require("gap"));
    if (value.find("friction") || value.find("slip") || value.find("static")) {
        value.require("friction");
        builder.addReaction(
            {.kind = Reaction::Kind::Friction, .name = reaction.name, .contact = declared.size() - 1},
            &value.require("slip"));
    }
}

/// A product with the abs() taken off its factors.
Expr withoutAbs(Graph& graph, Expr expr, int depth = 0) {
    const Node node = graph[expr];
    if (node.op == Op::Abs)
        return node.operands[0];
    if (depth > 20 || !node.dependence.inputs || (node.op != Op::Multiply && node.op != Op::Divide))
        return expr;
    const Expr first = withoutAbs(graph, node.operands[0], depth + 1);
    return graph.apply(node.op, first, withoutAbs(graph, node.operands[1], depth + 1));
}

class LawReader {
public:
    explicit LawReader(ModelBuilder& builder)
        : builder_(builder), model_(builder.model()), graph_(builder.graph()) {}

    void read(const ReactionEntry& entry) {
        const TomlValue& table = entry.value;
        const std::size_t row = *indexOf(model_.reactions, plainName(table.key));
        if (entry.kind == Reaction::Kind::Friction)
            readLevels(model_.reactions[row], table.require("kinetic"), table.find("static"));
        if (entry.kind != Reaction::Kind::Contact)
            return;
        if (const TomlValue* restitution = table.find("restitution")) {
            model_.reactions[row].restitution = coefficient(*restitution);
            if (const double value = fileValue(model_.reactions[row].restitution); value > 1)
                restitution->fail("a restitution lies between 0 and 1, and this is " + roundedText(value));
        }
        if (const TomlValue* friction = table.find("friction"))
            readLevels(model_.reactions[row + 1], *friction, table.find("static"));
    }

private:
    /// NaN for what changes with the motion.
    double fileValue(Expr expr) const {
        return graph_[expr].dependence.fixed() ? builder_.fileValues({&expr, 1})[0] : NAN;
    }

    Expr notNegative(const TomlValue& value) {
        const Expr expr = builder_.expression(value);
        if (const double number = fileValue(expr); number < 0)
            value.fail(inQuotes(value.key) + " can't be negative, and is " + roundedText(number));
        return expr;
    }

    Expr coefficient(const TomlValue& value) {
        const Expr expr = notNegative(value);
        if (reactionForceIn(model_, graph_, expr))
            value.fail(inQuotes(value.key) + " is a coefficient, and can't hold a force or an acceleration");
        return expr;
    }

    Expr level(const Reaction& friction, const TomlValue& value, Expr typed) {
        if (friction.contact)
            return graph_.multiply(graph_.apply(Op::Abs, typed),
                                   graph_.input(forceIndex(model_, *friction.contact)));
        if (!reactionForceIn(model_, graph_, typed))
            return graph_.apply(Op::Abs, typed);
        const Expr signedLevel = withoutAbs(graph_, typed);
        for (const Partial& slope : jacobian(graph_, {&signedLevel, 1}, Op::Input))
            if (slope.column >= model_.inputs.size() &&
                (reactionForceIn(model_, graph_, slope.value) ||
                 model_.reactions[slope.column - model_.inputs.size()].kind == Reaction::Kind::Friction))
                value.fail("a level must be linear in the forces of contacts and constraints",
                           "It counts by its size, so \"0.3*rod_force\" serves for either sign.");
        return signedLevel;
    }

    void readLevels(Reaction& friction, const TomlValue& kinetic, const TomlValue* still) {
        const auto typed = [&](const TomlValue& value) {
            return friction.contact ? coefficient(value) : notNegative(value);
        };
        const Expr sliding = typed(kinetic);
        const Expr sticking = still ? typed(*still) : sliding;
        if (still && fileValue(sticking) < fileValue(sliding))
            still->fail("the static level can't be below the kinetic one");
        friction.kineticLevel = level(friction, kinetic, sliding);
        friction.staticLevel = level(friction, still ? *still : kinetic, sticking);
        // A slider may take the static level below the kinetic one, under which nothing could start to slide.
        const bool followsAForce = !friction.contact && (reactionForceIn(model_, graph_, sliding) ||
                                                         reactionForceIn(model_, graph_, sticking));
        if (sticking != sliding && !followsAForce)
            friction.staticLevel = level(friction, kinetic, graph_.apply(Op::Max, sticking, sliding));
    }

    ModelBuilder& builder_;
    Model& model_;
    Graph& graph_;
};

} // namespace

void declareReactions(const TomlValue& root, ModelBuilder& builder) {
    for (const ReactionEntry& entry : reactionEntries(root))
        declareReaction(entry, builder);
}

void readReactionLaws(const TomlValue& root, ModelBuilder& builder) {
    Model& model = builder.model();
    if (model.reactions.empty())
        return;
    if (!model.derivation)
        throw InputError(
            model.reactions.front().place, inQuotes(model.reactions.front().name) + " needs masses to act on",
            "Give the model as a [lagrangian], a [network], a [rig] or [matrices] with M, or use [events].");
    for (const ReactionEntry& entry : reactionEntries(root))
        LawReader(builder).read(entry);
    Graph trial = model.graph;
    const ForceRows rows = reactionRows(model, trial, model.reactions, exprsOf(model.states, &State::rate));
    // Where the speed is a plain sum of speeds in m/s, the force is in newtons.
    std::vector<bool> isPlain(model.reactions.size(), true);
    for (const auto& [row, velocity, slope] : rows.gradients)
        if (model.states[velocity].unit != "m/s" || std::abs(trial.constantValue(slope).value_or(0)) != 1)
            isPlain[row] = false;
    for (std::size_t row = 0; row < isPlain.size(); ++row)
        if (isPlain[row])
            model.reactions[row].unit = "N";
}

} // namespace oscilla

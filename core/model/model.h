#pragma once

#include "core/base/errors.h"
#include "core/expr/graph.h"
#include "core/model/signal.h"
#include "core/system/system.h"

#include <memory>

namespace oscilla {

struct Scene;
struct Derivation;
struct Network;
struct Rig;
struct Vocabulary;

/// What a parameter, state, input or output is called and how its slider looks.
struct Quantity {
    std::string name;
    std::string label;
    std::string unit;
    std::optional<double> min;
    std::optional<double> max;
    bool positive = false;
    Place place;
};

struct Parameter : Quantity {
    double value = 0;
    bool structural = false; ///< A whole number that shapes the equations, like a chain's N.
};

struct State : Quantity {
    Expr initial{}; ///< Of parameters.
    Expr rate{};    ///< Of time, parameters, states and inputs.
    Place ratePlace;
};

struct Input : Quantity {
    Signal signal;
    bool disturbance = false;
};

struct NamedExpr : Quantity {
    Expr value{};
};

struct Energy {
    Expr kinetic{};
    Expr potential{};
    Expr total{};
    Expr power{}; ///< The rate of work. Terms that cancel are gone: a conservative model has Graph::zero.
};

/// A pivot of the mass matrix's factorisation, which is NaN where the matrix is singular.
struct MassPivot {
    Expr value{};
    std::size_t coordinate = 0; ///< A state's index.
};

/// A constraint, a contact or a friction: a force that is whatever its law needs. In expressions that force
/// is an input, after the model's own; see forceIndex().
struct Reaction {
    enum class Kind { Constraint, Contact, Friction };

    Kind kind = Kind::Constraint;
    std::string name; ///< A contact's friction has the contact's.
    Place place;
    Expr measure{}; ///< What is held at 0, the gap, or the slip.
    Expr restitution{};
    Expr kineticLevel{}; ///< Levels count by their size, and are linear in the other kinds' forces.
    Expr staticLevel{};
    std::optional<std::size_t> contact; ///< Of a contact's friction.
    std::string unit;                   ///< Of the force, where the measure's is plain.

    std::string forceName() const { return name + (contact ? "_friction" : "_force"); }
};

enum class ReactionMode {
    Off,       ///< An open contact, or its friction.
    Held,      ///< A constraint, a closed contact, or friction that sticks.
    Redundant, ///< The same, but others do the holding, so it carries no force.
    Sliding,
    AtLimit, ///< Friction that gives its static level, and sticks since others give the rest.
};

struct Event {
    std::string name;
    Place place;
    Expr when{};
    std::vector<std::pair<std::size_t, Expr>> sets; ///< States with their new values.
    bool stops = false;
};

/// A `name = value` line of a preset or of the operating point. The value depends on parameters alone.
struct Assignment {
    std::string name;
    Expr value{};
    Place place;
};

/// The keys of [simulation], which a preset may hold too.
struct RunDefaults {
    std::string integrators; ///< As for parseLanes(); empty when not given.
    Place integratorsPlace;
    std::optional<double> dt;
    std::optional<double> until;
    std::optional<double> rtol;
    std::optional<double> atol;
    std::vector<std::string> charts;
};

/// One setting of a control loop as it is typed, such as "poles" and "-2+3i,-2-3i".
struct LoopWord {
    std::string name;
    std::string text;
    Place place;
};

struct Preset {
    std::string name;
    std::string description;
    std::vector<Assignment> values; ///< Parameters and initial values, applied in this order.
    std::vector<std::pair<std::string, Signal>> inputs;
    RunDefaults run;
    std::vector<LoopWord> loop{};
    std::vector<LoopWord> starts{}; ///< Named "starts" or "twins".
};

struct ModelSource {
    std::string name; ///< A bundled id or a path; messages name it.
    std::string text;
    /// What the text takes from files, as far as it has been read. These files are not read again.
    std::vector<std::shared_ptr<const FileSamples>> samples{};
    bool readsFiles = true; ///< False for text that came in an experiment.
};

/// A model file, lowered to explicit first-order equations whatever its form. It never changes once read.
struct Model {
    ModelSource source;
    std::string name;
    std::string description;
    std::vector<std::string> notices; ///< What the reader passed over in the file, for the user to know.

    Graph graph;
    std::vector<Parameter> parameters;
    std::vector<State> states;
    std::vector<Input> inputs;
    std::vector<NamedExpr> outputs;
    std::vector<NamedExpr> definitions;
    std::optional<Energy> energy;

    std::vector<StatePair> pairs;
    std::vector<std::size_t> configuration; ///< The states that are degrees of freedom; may be empty.
    bool varyingMass = false;
    std::vector<MassPivot> massPivots;
    std::vector<Reaction> reactions;
    std::vector<Event> events;

    RunDefaults run;
    std::vector<Preset> presets;
    std::optional<std::vector<Assignment>> operatingPoint;

    std::shared_ptr<const Scene> scene;           ///< Never null: a model without one gets a default.
    std::shared_ptr<const Derivation> derivation; ///< T, V, D, M and F; null in the equations form.
    std::shared_ptr<const Network> network;       ///< Null in the other forms.
    std::shared_ptr<const Vocabulary> vocabulary; ///< Its functions and families.
    std::shared_ptr<const Rig> rig{};             ///< Null in the other forms.
};

using ModelPtr = std::shared_ptr<const Model>;

/// The index of the input that stands for a reaction's force.
inline std::size_t forceIndex(const Model& model, std::size_t reaction) {
    return model.inputs.size() + reaction;
}

/// Of an input of the graph, which may be such a force.
inline std::string inputName(const Model& model, std::size_t index) {
    return index < model.inputs.size() ? model.inputs[index].name
                                       : model.reactions[index - model.inputs.size()].forceName();
}

/// The position of the item with this name.
template <class Named>
std::optional<std::size_t> indexOf(const std::vector<Named>& items, std::string_view name) {
    for (std::size_t i = 0; i < items.size(); ++i)
        if (items[i].name == name)
            return i;
    return std::nullopt;
}

template <class Named>
std::vector<std::string> namesOf(const std::vector<Named>& items) {
    std::vector<std::string> names;
    for (const Named& item : items)
        names.push_back(item.name);
    return names;
}

/// One expression of each item: exprsOf(model.states, &State::rate).
template <class Item>
std::vector<Expr> exprsOf(const std::vector<Item>& items, Expr Item::*member) {
    std::vector<Expr> exprs;
    for (const Item& item : items)
        exprs.push_back(item.*member);
    return exprs;
}

} // namespace oscilla

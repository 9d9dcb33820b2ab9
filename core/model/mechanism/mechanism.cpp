#include "core/model/mechanism/mechanism.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/expr/adjoint.h"
#include "core/expr/simplifier.h"
#include "core/model/mechanism/mass_solver.h"
#include "core/model/mechanism/nested_mass.h"
#include "core/model/mechanism/reaction_rows.h"

#include <algorithm>

namespace oscilla {
namespace {

/// With L = T - V and the momenta p = ∂L/∂v, Lagrange's equations dp/dt - ∂L/∂q + ∂D/∂v = Q become M q'' = F:
/// M = ∂p/∂v, and F = Q - ∂D/∂v + ∂L/∂q - (dp/dt with the velocities held). Each stage adds the parts' terms.
class Lowering {
public:
    Lowering(Derivation& derivation, Model& model, const std::function<Expr(Expr)>& rateOf)
        : derivation_(derivation), model_(model), graph_(model.graph), rateOf_(rateOf),
          count_(derivation.coordinates.size()), ofPosition_(model.states.size()), ofVelocity_(ofPosition_),
          lumped_(assembleParts(graph_, std::exchange(derivation.parts, {}), count_)), simplifier_(graph_) {
        derivation.applied.resize(count_);
        for (std::size_t i = 0; i < count_; ++i)
            ofPosition_[derivation.coordinates[i].position] = ofVelocity_[velocityOf(i)] = i;
        for (const NamedExpr& definition : model.definitions)
            if (graph_[definition.value].dependence.fixed())
                simplifier_.keep(definition.value);
        // Only the terms from T are simplified. Multiplying out a spring's (x - l)^4 would cost digits.
        if (count_ > derivation.widestWrittenOut && lumped_.kinetic == Graph::zero)
            nested_ = NestedMass::of(graph_, graph_.subtract(derivation.kinetic, derivation.potential),
                                     derivation.coordinates, derivation.widestWrittenOut);
        kinetic_ = cancelled(derivation.kinetic);
        lagrangian_ = graph_.subtract(kinetic_, derivation.potential);
        momenta_ = gradient(lagrangian_, ofVelocity_);
    }

    void findMass() {
        if (nested_) {
            for (std::size_t i = 0; i < count_; ++i)
                requireInertia(i, momenta_[i]);
            model_.varyingMass = nested_->varies(graph_);
            return;
        }
        std::vector<Partial>& mass = derivation_.mass;
        std::vector<Expr> diagonal = lumped_.masses;
        for (const auto& [row, state, slope] : jacobian(graph_, momenta_, Op::State)) {
            const auto column = ofVelocity_[state];
            const Expr entry = column && *column <= row ? simplifier_.cancelled(slope) : Graph::zero;
            if (entry == Graph::zero)
                continue;
            if (*column == row)
                diagonal[row] = graph_.add(diagonal[row], entry);
            else
                mass.insert(mass.end(), {{row, *column, entry}, {*column, row, entry}});
            model_.varyingMass = model_.varyingMass || !graph_[entry].dependence.fixed();
        }
        for (std::size_t i = 0; i < count_; ++i) {
            requireInertia(i, diagonal[i]);
            mass.push_back({i, i, diagonal[i]});
        }
        std::ranges::stable_sort(mass, {},
                                 [](const Partial& entry) { return std::pair(entry.row, entry.column); });
    }

    void findForces() {
        const std::vector<Expr> drift = ratesHolding(momenta_, false);
        const std::vector<Expr> centrifugal = gradient(kinetic_, ofPosition_);
        const std::vector<Expr> restoring = gradient(derivation_.potential, ofPosition_);
        const std::vector<Expr> damping = gradient(derivation_.dissipation, ofVelocity_);
        for (std::size_t i = 0; i < count_; ++i) {
            external_.push_back(graph_.subtract(derivation_.applied[i], damping[i]));
            const Expr inertial = cancelled(graph_.subtract(drift[i], centrifugal[i]));
            const Expr derived = graph_.subtract(graph_.subtract(external_[i], inertial), restoring[i]);
            derivation_.forces.push_back(graph_.add(derived, lumped_.forces[i]));
        }
    }

    /// Each force acts along the gradient of its measure. What work it does depends on its law, so a run
    /// books that.
    void addReactions() {
        if (model_.reactions.empty())
            return;
        for (const Expr force : derivation_.forces)
            if (const auto held = reactionForceIn(model_, graph_, force))
                throw InputError(model_.reactions[*held].place,
                                 "an energy or a force holds " +
                                     inQuotes(model_.reactions[*held].forceName()) +
                                     ", which in turn follows from them",
                                 "A friction's levels may hold it, as in kinetic = \"0.3*floor_force\".");
        for (std::size_t row = 0; row < model_.reactions.size(); ++row) {
            const std::vector<Expr> direction = directionOf(model_.reactions[row]);
            for (std::size_t i = 0; i < count_; ++i) {
                const Expr share = graph_.multiply(direction[i], graph_.input(forceIndex(model_, row)));
                derivation_.forces[i] = graph_.add(derivation_.forces[i], share);
                derivation_.applied[i] = graph_.add(derivation_.applied[i], share);
            }
        }
    }

    /// Lumped masses alone need no factorisation, and so have no pivots.
    void solveForRates() {
        const MassSolution solution = nested_ ? nested_->solve(graph_, derivation_.forces)
                                      : lagrangian_ == Graph::zero
                                          ? MassSolution()
                                          : solveMassSystem(graph_, derivation_.mass, derivation_.forces);
        for (const auto& [coordinate, pivot] : solution.pivots)
            model_.massPivots.push_back({pivot, derivation_.coordinates[coordinate].position});
        model_.pairs = derivation_.coordinates;
        for (std::size_t i = 0; i < count_; ++i) {
            const auto [position, velocity] = model_.pairs[i];
            model_.configuration.push_back(position);
            model_.states[position].rate = graph_.state(velocity);
            model_.states[velocity].rate = solution.pivots.empty()
                                               ? graph_.divide(derivation_.forces[i], lumped_.masses[i])
                                               : solution.accelerations[i];
        }
    }

    /// The energy is v·∂L/∂v - L, and its rate is (Q - ∂D/∂v)·v - ∂L/∂t. First-order states count as time.
    void findEnergy() {
        const Expr kinetic = withoutInputs(model_, kinetic_);
        const Expr potential = withoutInputs(model_, derivation_.potential);
        const Expr unforced = graph_.subtract(kinetic, potential);
        // v·∂L/∂v is 2T unless a support moves or a term is linear in velocity.
        const Expr excess = nested_ && nested_->isHomogeneous()
                                ? Graph::zero
                                : cancelled(graph_.subtract(dotVelocities(gradient(unforced, ofVelocity_)),
                                                            graph_.multiply(graph_.constant(2), kinetic)));
        Energy energy{graph_.add(kinetic, lumped_.kinetic), graph_.add(potential, lumped_.potential)};
        energy.total = graph_.add(graph_.add(energy.kinetic, energy.potential), excess);

        const Expr explicitChange = ratesHolding({&unforced, 1}, true)[0];
        const Expr throughInputs = dotVelocities(forcesOfInputs(graph_.subtract(lagrangian_, unforced)));
        const Expr working = graph_.add(dotVelocities(external_), cancelled(throughInputs));
        energy.power = graph_.add(graph_.subtract(working, explicitChange), lumped_.power);
        model_.energy = energy;
    }

    void takeInParts() {
        derivation_.kinetic = graph_.add(derivation_.kinetic, lumped_.kinetic);
        derivation_.potential = graph_.add(derivation_.potential, lumped_.potential);
        derivation_.dissipation = graph_.add(derivation_.dissipation, lumped_.dissipation);
        for (std::size_t i = 0; i < count_; ++i)
            derivation_.applied[i] = graph_.add(derivation_.applied[i], lumped_.applied[i]);
    }

private:
    /// For each state, the coordinate whose position, or whose velocity, it is.
    using CoordinateMap = std::vector<std::optional<std::size_t>>;

    std::size_t velocityOf(std::size_t coordinate) const {
        return derivation_.coordinates[coordinate].velocity;
    }

    /// Multiplying out a nested energy would make it as long as M.
    Expr cancelled(Expr expr) { return nested_ ? expr : simplifier_.cancelled(expr); }

    void requireInertia(std::size_t i, Expr inertia) const {
        if (inertia == Graph::zero)
            throw InputError(
                derivation_.place,
                "the mass matrix is singular at all times: the coordinate " +
                    inQuotes(model_.states[derivation_.coordinates[i].position].name) + " has no inertia",
                "The kinetic energy needs a term in " + model_.states[velocityOf(i)].name + "^2.");
    }

    std::vector<Expr> gradient(Expr expr, const CoordinateMap& coordinateOf) {
        if (nested_)
            return gradientByStates(graph_, expr,
                                    listOf(derivation_.coordinates, &coordinateOf == &ofVelocity_
                                                                        ? &StatePair::velocity
                                                                        : &StatePair::position));
        std::vector<Expr> slopes(count_);
        for (const Partial& partial : jacobian(graph_, {&expr, 1}, Op::State))
            if (const auto coordinate = coordinateOf[partial.column])
                slopes[*coordinate] = partial.value;
        return slopes;
    }

    /// ∂L/∂q - d/dt ∂L/∂v, for the part of L that the inputs bring. A support that follows one has momentum.
    std::vector<Expr> forcesOfInputs(Expr part) {
        std::vector<Expr> forces = gradient(part, ofPosition_);
        if (std::ranges::none_of(momenta_, [&](Expr momentum) { return graph_[momentum].dependence.inputs; }))
            return forces;
        const auto momenta = listOf(gradient(part, ofVelocity_), [&](Expr each) { return cancelled(each); });
        const std::vector<Expr> changes = derivativesAlong(graph_, momenta, rateOf_);
        for (std::size_t i = 0; i < count_; ++i)
            forces[i] = graph_.subtract(forces[i], changes[i]);
        return forces;
    }

    bool holdsAVelocity(Expr expr) const {
        return std::ranges::any_of(graph_.reachableFrom({&expr, 1}), [&](Expr used) {
            return graph_[used].op == Op::State && ofVelocity_[graph_[used].index];
        });
    }

    std::vector<Expr> directionOf(const Reaction& reaction) {
        const bool slips = reaction.kind == Reaction::Kind::Friction;
        const std::string subject = (slips                                      ? "the slip of "
                                     : reaction.kind == Reaction::Kind::Contact ? "the gap of "
                                                                                : "the constraint ") +
                                    inQuotes(reaction.name);
        if (reactionForceIn(model_, graph_, reaction.measure))
            throw InputError(reaction.place, subject + " holds a force");
        if (!slips && holdsAVelocity(reaction.measure))
            throw InputError(
                reaction.place, subject + " holds a velocity",
                "It may depend on coordinates and t. A friction with a high level keeps a velocity at 0.");
        std::vector<Expr> direction = gradient(reaction.measure, slips ? ofVelocity_ : ofPosition_);
        if (std::ranges::any_of(direction, [&](Expr entry) { return holdsAVelocity(entry); }))
            throw InputError(reaction.place, subject + " is not linear in the velocities",
                             "Give the signed speed at which the surfaces slide, such as \"v - vb\".");
        if (std::ranges::count(direction, Graph::zero) == std::ssize(direction))
            throw InputError(reaction.place,
                             subject + (slips ? " holds no velocity" : " holds no coordinate"));
        return direction;
    }

    Expr dotVelocities(std::span<const Expr> covector) {
        Expr sum = Graph::zero;
        for (std::size_t i = 0; i < count_; ++i)
            if (covector[i] != Graph::zero)
                sum = graph_.add(sum, graph_.multiply(covector[i], graph_.state(velocityOf(i))));
        return sum;
    }

    /// The time derivatives while the velocities stand still, and perhaps the positions too.
    std::vector<Expr> ratesHolding(std::span<const Expr> exprs, bool positionsToo) {
        try {
            return derivativesAlong(graph_, exprs, [&](Expr variable) {
                const Node node = graph_[variable];
                if (node.op != Op::State || !(ofPosition_[node.index] || ofVelocity_[node.index]))
                    return rateOf_(variable);
                const auto moving = positionsToo ? std::nullopt : ofPosition_[node.index];
                return moving ? graph_.state(velocityOf(*moving)) : Graph::zero;
            });
        } catch (const InputError& error) {
            if (error.place().line > 0)
                throw;
            throw InputError(derivation_.place, error.cause(), error.suggestion());
        }
    }

    Derivation& derivation_;
    Model& model_;
    Graph& graph_;
    const std::function<Expr(Expr)>& rateOf_;
    std::size_t count_;
    CoordinateMap ofPosition_;
    CoordinateMap ofVelocity_;
    LumpedTerms lumped_;
    Simplifier simplifier_;
    std::optional<NestedMass> nested_;
    Expr kinetic_{}; ///< Without the terms that cancel.
    Expr lagrangian_{};
    std::vector<Expr> momenta_;
    std::vector<Expr> external_; ///< Q - ∂D/∂v.
};

} // namespace

void lowerMechanism(Mechanism mechanism, Model& model, const std::function<Expr(Expr)>& rateOf) {
    const auto derivation = std::make_shared<Derivation>(Derivation{std::move(mechanism)});
    Lowering lowering(*derivation, model, rateOf);
    lowering.findMass();
    lowering.findForces();
    lowering.addReactions();
    lowering.solveForRates();
    // The rate of a first-order state in the energy may hold accelerations, which are known from here on.
    model.derivation = derivation;
    lowering.findEnergy();
    lowering.takeInParts();
}

Expr withoutInputs(Model& model, Expr expr) {
    if (!model.graph[expr].dependence.inputs)
        return expr;
    std::vector<std::pair<Expr, Expr>> zeros;
    for (std::size_t i = 0; i < model.inputs.size(); ++i)
        zeros.emplace_back(model.graph.input(i), Graph::zero);
    return substitute(model.graph, {&expr, 1}, zeros)[0];
}

} // namespace oscilla

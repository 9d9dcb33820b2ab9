#include "core/model/reading/lagrangian_reader.h"

#include "core/base/text.h"
#include "core/expr/simplifier.h"
#include "core/model/mechanism/derivation.h"
#include "core/model/mechanism/mass_solver.h"
#include "core/model/reading/equations_reader.h"

namespace oscilla {
namespace {

/// With L = T - V and the momenta p = ∂L/∂v, Lagrange's equations dp/dt - ∂L/∂q + ∂D/∂v = Q become M q'' = F:
/// M = ∂p/∂v, and F = Q - ∂D/∂v + ∂L/∂q - (dp/dt with the velocities held).
class LagrangeDeriver {
public:
    LagrangeDeriver(const TomlValue& table, ModelBuilder& builder)
        : table_(table), builder_(builder), model_(builder.model()), graph_(builder.graph()),
          coordinateOfPosition_(model_.states.size()), coordinateOfVelocity_(model_.states.size()),
          kineticSource_(table.require("kinetic")), simplifier_(graph_) {
        derivation_.coordinates = model_.pairs;
        for (std::size_t i = 0; i < count(); ++i) {
            coordinateOfPosition_[model_.pairs[i].position] = i;
            coordinateOfVelocity_[model_.pairs[i].velocity] = i;
        }
    }

    void run() {
        readEnergies();
        // Only the terms from T are simplified. Multiplying out a spring's (x - l)^4 would cost digits.
        const Expr kinetic = simplifier_.cancelled(derivation_.kinetic);
        const Expr lagrangian = graph_.subtract(kinetic, derivation_.potential);
        const std::vector<Expr> momenta = gradient(lagrangian, coordinateOfVelocity_);
        findMass(momenta);
        findForces(kinetic, momenta);

        const MassSolution solution = solveMassSystem(graph_, derivation_.mass, derivation_.forces);
        for (std::size_t i = 0; i < count(); ++i) {
            builder_.setRate(model_.pairs[i].velocity, solution.accelerations[i]);
            model_.states[model_.pairs[i].velocity].ratePlace = table_.keyPlace;
        }
        for (const auto& [coordinate, pivot] : solution.pivots)
            model_.massPivots.push_back({pivot, model_.pairs[coordinate].position});
        model_.energy = findEnergy(kinetic, lagrangian);
        model_.derivation = std::make_shared<const Derivation>(std::move(derivation_));
    }

private:
    /// For each state, the coordinate whose position, or whose velocity, it is.
    using CoordinateMap = std::vector<std::optional<std::size_t>>;

    std::size_t count() const { return derivation_.coordinates.size(); }

    void readEnergies() {
        const auto optional = [&](std::string_view key) {
            const TomlValue* value = table_.find(key);
            return value ? builder_.expression(*value) : Graph::zero;
        };
        derivation_.kinetic = builder_.expression(kineticSource_);
        derivation_.potential = optional("potential");
        derivation_.dissipation = optional("dissipation");
        derivation_.applied.resize(count());
        if (const TomlValue* forces = table_.find("forces"))
            for (const TomlValue& entry : forces->entries()) {
                const auto coordinate = coordinateOfPosition_[builder_.stateNamed(entry.key, entry.keyPlace)];
                if (!coordinate)
                    throw InputError(entry.keyPlace, inQuotes(entry.key) + " is not a coordinate",
                                     "A force is listed under the coordinate that it acts on.");
                Expr& applied = derivation_.applied[*coordinate];
                applied = graph_.add(applied, builder_.expression(entry));
            }
        for (const NamedExpr& definition : model_.definitions)
            if (graph_[definition.value].dependence.fixed())
                simplifier_.keep(definition.value);
    }

    std::vector<Expr> gradient(Expr expr, const CoordinateMap& coordinateOf) {
        std::vector<Expr> slopes(count());
        for (const Partial& partial : jacobian(graph_, {&expr, 1}, Op::State))
            if (const auto coordinate = coordinateOf[partial.column])
                slopes[*coordinate] = partial.value;
        return slopes;
    }

    Expr dotVelocities(std::span<const Expr> covector) {
        Expr sum = Graph::zero;
        for (std::size_t i = 0; i < count(); ++i)
            sum = graph_.add(sum, graph_.multiply(covector[i], graph_.state(model_.pairs[i].velocity)));
        return sum;
    }

    /// The time derivatives while the states that `held` picks stand still.
    template <class Predicate>
    std::vector<Expr> ratesHolding(std::span<const Expr> exprs, Predicate held) {
        try {
            return derivativesAlong(graph_, exprs, [&](Expr variable) {
                const bool still = graph_[variable].op == Op::State && held(graph_[variable].index);
                return still ? Graph::zero : builder_.rateOf(variable);
            });
        } catch (const InputError& error) {
            if (error.place().line > 0)
                throw;
            kineticSource_.fail(error.cause(), error.suggestion());
        }
    }

    void findMass(std::span<const Expr> momenta) {
        std::vector<bool> hasInertia(count());
        for (const Partial& partial : jacobian(graph_, momenta, Op::State)) {
            const auto column = coordinateOfVelocity_[partial.column];
            if (!column || *column > partial.row)
                continue;
            const Expr entry = simplifier_.cancelled(partial.value);
            if (entry == Graph::zero)
                continue;
            derivation_.mass.push_back({partial.row, *column, entry});
            if (*column == partial.row)
                hasInertia[partial.row] = true;
            else
                derivation_.mass.push_back({*column, partial.row, entry});
            model_.varyingMass = model_.varyingMass || !graph_[entry].dependence.fixed();
        }
        for (std::size_t i = 0; i < count(); ++i)
            if (!hasInertia[i])
                kineticSource_.fail("the mass matrix is singular at all times: the coordinate " +
                                        inQuotes(model_.states[model_.pairs[i].position].name) +
                                        " has no inertia",
                                    "The kinetic energy needs a term in " +
                                        model_.states[model_.pairs[i].velocity].name + "^2.");
    }

    void findForces(Expr kinetic, std::span<const Expr> momenta) {
        const std::vector<Expr> drift = ratesHolding(
            momenta, [&](std::size_t state) { return coordinateOfVelocity_[state].has_value(); });
        const std::vector<Expr> centrifugal = gradient(kinetic, coordinateOfPosition_);
        const std::vector<Expr> restoring = gradient(derivation_.potential, coordinateOfPosition_);
        const std::vector<Expr> damping = gradient(derivation_.dissipation, coordinateOfVelocity_);
        for (std::size_t i = 0; i < count(); ++i) {
            external_.push_back(graph_.subtract(derivation_.applied[i], damping[i]));
            const Expr inertial = simplifier_.cancelled(graph_.subtract(drift[i], centrifugal[i]));
            derivation_.forces.push_back(
                graph_.subtract(graph_.subtract(external_[i], inertial), restoring[i]));
        }
    }

    /// The energy is v·∂L/∂v - L, and its rate is (Q - ∂D/∂v)·v - ∂L/∂t. First-order states count as time.
    Energy findEnergy(Expr kinetic, Expr lagrangian) {
        Energy energy{.kinetic = withoutInputs(model_, kinetic),
                      .potential = withoutInputs(model_, derivation_.potential)};
        const Expr unforced = graph_.subtract(energy.kinetic, energy.potential);
        // v·∂L/∂v is 2T unless a support moves or a term is linear in velocity.
        const Expr excess =
            simplifier_.cancelled(graph_.subtract(dotVelocities(gradient(unforced, coordinateOfVelocity_)),
                                                  graph_.multiply(graph_.constant(2), energy.kinetic)));
        energy.total = graph_.add(graph_.add(energy.kinetic, energy.potential), excess);

        const Expr explicitChange = ratesHolding({&unforced, 1}, [&](std::size_t state) {
            return coordinateOfPosition_[state] || coordinateOfVelocity_[state];
        })[0];
        const Expr throughInputs =
            dotVelocities(gradient(graph_.subtract(lagrangian, unforced), coordinateOfPosition_));
        energy.power = graph_.subtract(
            graph_.add(dotVelocities(external_), simplifier_.cancelled(throughInputs)), explicitChange);
        return energy;
    }

    const TomlValue& table_;
    ModelBuilder& builder_;
    Model& model_;
    Graph& graph_;
    CoordinateMap coordinateOfPosition_;
    CoordinateMap coordinateOfVelocity_;
    const TomlValue& kineticSource_;
    Simplifier simplifier_;
    Derivation derivation_;
    std::vector<Expr> external_; ///< Q - ∂D/∂v.
};

} // namespace

void declareCoordinates(const TomlValue& table, ModelBuilder& builder) {
    table.allowOnly({"coordinates", "kinetic", "potential", "dissipation", "forces"});
    const TomlValue& coordinates = table.require("coordinates");
    if (coordinates.type != TomlValue::Type::Table || coordinates.children.empty())
        coordinates.fail("'coordinates' pairs each coordinate with its velocity",
                         "Write coordinates = { x = \"v\" }.");
    Model& model = builder.model();
    std::vector<bool> taken(model.states.size());
    const auto take = [&](const std::string& name, const Place& place) {
        const std::size_t state = builder.stateNamed(name, place);
        if (taken[state])
            throw InputError(place, inQuotes(name) + " stands twice among the coordinates");
        if (builder.hasRate(state))
            throw InputError(model.states[state].ratePlace,
                             "the rate of " + inQuotes(name) + " follows from the [lagrangian]",
                             "Remove it from [equations].");
        taken[state] = true;
        return state;
    };
    for (const TomlValue& entry : coordinates.entries()) {
        const StatePair pair{take(entry.key, entry.keyPlace), take(entry.asString(), entry.textPlace)};
        builder.setRate(pair.position, builder.graph().state(pair.velocity));
        model.states[pair.position].ratePlace = entry.keyPlace;
        model.pairs.push_back(pair);
        model.configuration.push_back(pair.position);
    }
}

void readLagrangian(const TomlValue& table, ModelBuilder& builder) {
    LagrangeDeriver(table, builder).run();
}

} // namespace oscilla

#include "core/eval/evaluator.h"
#include "core/model/mechanism/mechanism.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

#include <algorithm>
#include <cmath>
#include <random>

using namespace oscilla;

namespace {

/// Two coordinates, whose states are both positions and then both velocities.
void lowerTwoCoordinates(Mechanism mechanism, Model& model) {
    for (const char* name : {"x", "theta", "v", "omega"})
        model.states.emplace_back().name = name;
    mechanism.coordinates = {{0, 2}, {1, 3}};
    lowerMechanism(std::move(mechanism), model, [&](Expr variable) {
        return model.graph[variable].op == Op::Time ? Graph::one : Graph::zero;
    });
}

Expr expressionOfStates(Graph& graph, const char* text) {
    const auto find = [&](const std::string& name) -> std::optional<Expr> {
        const std::vector<std::string> names{"x", "theta", "v", "omega"};
        return graph.state(static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()));
    };
    return parseExpression(graph, text, {find}, {});
}

/// All that the lowering gives: the rates, T, V, the energy and its rate, then Q, F and M.
std::vector<Expr> loweredTerms(const Model& model) {
    std::vector<Expr> terms = exprsOf(model.states, &State::rate);
    const Energy& energy = model.energy.value();
    terms.insert(terms.end(), {energy.kinetic, energy.potential, energy.total, energy.power});
    const Derivation& derivation = *model.derivation;
    for (const auto& more :
         {derivation.applied, derivation.forces, exprsOf(derivation.mass, &Partial::value)})
        terms.insert(terms.end(), more.begin(), more.end());
    return terms;
}

void requireSameTerms(const std::vector<double>& actual, const std::vector<double>& expected) {
    REQUIRE(actual.size() == expected.size());
    for (std::size_t term = 0; term < actual.size(); ++term) {
        CAPTURE(term);
        COMPARE_NEAR(actual[term], expected[term], 1e-13 * (1 + std::abs(expected[term])));
    }
}

std::vector<double> randomState(std::mt19937& generator, std::size_t count) {
    std::vector<double> state(count);
    for (double& value : state)
        value = std::uniform_real_distribution(-2.0, 2.0)(generator);
    return state;
}

} // namespace

TEST_CASE("a mechanism built by hand gives the textbook's equations") {
    // A pendulum of mass 2 and length 1.5 on a cart of mass 3, which a spring ties to a shaken wall.
    Model model;
    Graph& graph = model.graph;
    const auto typed = [&](const char* text) { return expressionOfStates(graph, text); };
    Mechanism mechanism{.kinetic = typed("(v + 1.5*omega*cos(theta))^2 + (1.5*omega*sin(theta))^2"),
                        .potential = typed("-30*cos(theta)"),
                        .dissipation = typed("0.1*omega^2"),
                        .applied = {typed("cos(2*t)"), Graph::zero}};
    SUBCASE("from energies alone") {
        mechanism.kinetic = graph.add(mechanism.kinetic, typed("1.5*v^2"));
        mechanism.potential = graph.add(mechanism.potential, typed("3.5*(x - sin(t))^2"));
        mechanism.dissipation = graph.add(mechanism.dissipation, typed("0.25*(v - cos(t))^2"));
        mechanism.applied[0] = graph.add(mechanism.applied[0], typed("4"));
    }
    SUBCASE("with the cart as lumped parts") {
        mechanism.parts.points = {{std::nullopt, typed("sin(t)"), typed("cos(t)")},
                                  {0, typed("x"), typed("v"), typed("3")}};
        mechanism.parts.links = {{0, 1, {typed("7")}}, {0, 1, {typed("0.5")}, true}};
        mechanism.parts.loads = {{1, typed("4")}};
    }
    lowerTwoCoordinates(std::move(mechanism), model);
    REQUIRE(model.varyingMass);
    REQUIRE(model.massPivots.size() == 2);
    REQUIRE(model.configuration == std::vector<std::size_t>{0, 1});

    std::mt19937 generator(7);
    for (int trial = 0; trial < 10; ++trial) {
        const double t = trial;
        const std::vector<double> state = randomState(generator, 4);
        const auto [x, theta, v, omega] = std::array{state[0], state[1], state[2], state[3]};
        const double coupling = 3 * std::cos(theta);
        const double push = std::cos(2 * t) + 4;
        const double spring = 7 * (x - std::sin(t));
        const double damper = 0.5 * (v - std::cos(t));
        const double force = push - spring - damper + 3 * omega * omega * std::sin(theta);
        const double torque = -30 * std::sin(theta) - 0.2 * omega;
        const double determinant = 5 * 4.5 - coupling * coupling;
        const double kinetic = 2.5 * v * v + coupling * v * omega + 2.25 * omega * omega;
        const double potential = spring * spring / 14 - 30 * std::cos(theta);
        const double power = (push - damper) * v - 0.2 * omega * omega - spring * std::cos(t);
        requireSameTerms(evaluateOnce(graph, loweredTerms(model), {}, t, state),
                         {v, omega, (4.5 * force - coupling * torque) / determinant,
                          (5 * torque - coupling * force) / determinant, kinetic, potential,
                          kinetic + potential, power, push, 0, force, torque, 5, coupling, coupling, 4.5});
    }
}

TEST_CASE("a coordinate without inertia is refused at the mechanism's place") {
    Model model;
    const Mechanism mechanism{.kinetic = expressionOfStates(model.graph, "v^2"), .place = {"rig", 3, 5}};
    REQUIRE_THROWS_WITH_AS(
        lowerTwoCoordinates(mechanism, model),
        doctest::Contains("rig:3:5: the mass matrix is singular at all times: the coordinate 'theta'"),
        InputError);
}

TEST_CASE("a network and its Lagrangian are lowered to the same terms") {
    const std::string common = "inputs.u = 0\nstates = { x1 = 0, x2 = 0, v1 = 0, v2 = 0 }\n";
    const ModelPtr network = readModel({"network.toml", common + R"toml(
[network]
walls.w = { at = 0, motion = "0.3*sin(2*t)" }
masses = { x1 = 2, x2 = 3 }
springs.a = { from = "w", to = "x1", stiffness = 5, cubic = 2 }
springs.b = { from = "x2", to = "x1", stiffness = 7, quadratic = 1.5 }
dampers.c = { from = "w", to = "x2", damping = 0.4 }
dampers.d = { from = "x1", to = "x2", damping = 0.6 }
forces.x2 = "u - v1"
)toml"});
    const ModelPtr lagrangian = readModel({"lagrangian.toml", common + R"toml(
[definitions]
w = "0.3*sin(2*t)"
[lagrangian]
coordinates = { x1 = "v1", x2 = "v2" }
kinetic = "v1^2 + 1.5*v2^2"
potential = "2.5*(x1 - w)^2 + 0.5*(x1 - w)^4 + 3.5*(x2 - x1)^2 + 0.5*(x2 - x1)^3"
dissipation = "0.2*(v2 - der(w))^2 + 0.3*(v2 - v1)^2"
forces.x2 = "u - v1"
)toml"});
    std::mt19937 generator(8);
    for (int trial = 0; trial < 10; ++trial) {
        const std::vector<double> state = randomState(generator, 4);
        const std::vector<double> inputs = randomState(generator, 1);
        const auto valuesIn = [&](const Model& model) {
            std::vector<Expr> terms = loweredTerms(model);
            const Derivation& derivation = *model.derivation;
            terms.insert(terms.end(), {derivation.kinetic, derivation.potential, derivation.dissipation});
            return evaluateOnce(model.graph, terms, {}, trial, state, inputs);
        };
        requireSameTerms(valuesIn(*network), valuesIn(*lagrangian));
    }
}

#include "core/eval/evaluator.h"
#include "core/model/model_reader.h"
#include "core/model/network/network.h"
#include "core/simulation/replay.h"
#include "tests/support/core/check.h"

#include <numbers>

using namespace oscilla;
using std::numbers::pi;

namespace {

constexpr const char* threeSpringsNetwork = R"(
[parameters]
L = 15
k1 = 10
k2 = 20
k3 = 10
[network]
walls = { left = 0, right = "L" }
masses = { d1 = { mass = 1, velocity = "v1", initial = -3 }, d2 = { mass = 1, velocity = "v2" } }
[network.springs]
a = { from = "left", to = "d1", stiffness = "k1", length = 6 }
b = { from = "d2", to = "d1", stiffness = "k2", length = 6 }
c = { from = "right", to = "d2", stiffness = "k3", length = 6 }
)";

Setup networkSetup(const std::string& text) {
    return defaultSetup(readModel({"network.toml", text}));
}

std::vector<double> restPositions(const Setup& setup) {
    std::vector<Expr> rests;
    for (const NetworkNode& node : setup.model->network->nodes)
        if (!node.isWall())
            rests.push_back(node.equilibrium);
    return evaluateOnce(setup.model->graph, rests, setup.parameters);
}

LaneFrame networkAfter(Setup setup, double until, double dt = 0.002) {
    setup.until = until;
    setup.dt = dt;
    return replayToFrame({std::move(setup)}).lanes.front();
}

std::string chainText(const std::string& keys) {
    return "[parameters]\nN = 7\n[network.chain]\ncount = \"N\"\nmass = 2\nstiffness = 18\n" + keys;
}

} // namespace

TEST_CASE("equilibrium follows parameters") {
    Setup setup = networkSetup(threeSpringsNetwork);
    COMPARE_NEAR(restPositions(setup)[0], 4.8, 1e-14);
    COMPARE_NEAR(restPositions(setup)[1], 10.2, 1e-14);
    setValue(setup, "L", 21);
    setValue(setup, "k1", 5);
    const double force = (18.0 - 21) / (1 / 5.0 + 1 / 20.0 + 1 / 10.0);
    COMPARE_NEAR(restPositions(setup)[0], 6 - force / 5, 1e-13);
    COMPARE_NEAR(restPositions(setup)[1], 21 - 6 + force / 10, 1e-13);
    setValue(setup, "k1", 0);
    setValue(setup, "k3", 0);
    COMPARE_NEAR(restPositions(setup)[1] - restPositions(setup)[0], 6, 1e-13);
}

TEST_CASE("three springs move in their modes") {
    const Setup setup = networkSetup(threeSpringsNetwork);
    REQUIRE_EQ(setup.model->energy->power, Graph::zero);
    const LaneFrame end = networkAfter(setup, 2);
    const double slow = std::cos(2 * std::sqrt(10));
    const double fast = std::cos(2 * std::sqrt(50));
    COMPARE_NEAR(end.state[0], -1.5 * (slow + fast), 1e-7);
    COMPARE_NEAR(end.state[1], -1.5 * (slow - fast), 1e-7);
    COMPARE_NEAR(end.ledger.energy, 135, 1e-6);
}

TEST_CASE("three forms give one trajectory") {
    const std::string common = "[inputs]\nu = \"sin(3*t)\"\n[states]\nx1 = 0.5\nx2 = 0\nv1 = 0\nv2 = -1\n";
    const LaneFrame network = networkAfter(networkSetup(common + R"(
[network]
walls.w = 0
masses = { x1 = 2, x2 = 3 }
springs.a = { from = "w", to = "x1", stiffness = 5 }
springs.b = { from = "x1", to = "x2", stiffness = 7, quadratic = 1.5, cubic = 4 }
dampers.d = { from = "x1", to = "x2", damping = 0.3 }
forces.x2 = "u"
)"),
                                           3);
    for (const char* form : {R"toml(
[definitions]
pull = "7*(x2 - x1) + 1.5*(x2 - x1)^2 + 4*(x2 - x1)^3 + 0.3*(v2 - v1)"
[equations]
x1 = "v1"
x2 = "v2"
v1 = "(pull - 5*x1)/2"
v2 = "(u - pull)/3"
[energy]
kinetic = "v1^2 + 1.5*v2^2"
potential = "2.5*x1^2 + 3.5*(x2 - x1)^2 + 0.5*(x2 - x1)^3 + (x2 - x1)^4"
)toml",
                             R"toml(
[lagrangian]
coordinates = { x1 = "v1", x2 = "v2" }
kinetic = "v1^2 + 1.5*v2^2"
potential = "2.5*x1^2 + 3.5*(x2 - x1)^2 + 0.5*(x2 - x1)^3 + (x2 - x1)^4"
dissipation = "0.15*(v2 - v1)^2"
forces = { x2 = "u" }
)toml"}) {
        const LaneFrame other = networkAfter(networkSetup(common + form), 3);
        for (std::size_t i = 0; i < 4; ++i)
            COMPARE_NEAR(network.state[i], other.state[i], 1e-12);
        COMPARE_NEAR(network.ledger.energy, other.ledger.energy, 1e-12);
        COMPARE_NEAR(network.ledger.work, other.ledger.work, 1e-12);
    }
}

TEST_CASE("nonlinear springs find their balance") {
    // Stretched by 2, the first spring pulls with 2 + 2³ = 10; so does the second, stretched by 5.
    const Setup setup = networkSetup(R"(
[parameters]
b = 1
[network]
walls = { left = 0, right = 9 }
masses.x = { mass = 1, initial = 0.25 }
springs.a = { from = "left", to = "x", stiffness = 1, cubic = "b", length = 1 }
springs.b = { from = "x", to = "right", stiffness = 2, length = 1 }
)");
    COMPARE_NEAR(restPositions(setup)[0], 3, 1e-14);
    const Model& model = *setup.model;
    const auto values = evaluateOnce(model.graph, std::array{model.states[1].rate, model.energy->potential},
                                     setup.parameters, 0, initialState(setup));
    COMPARE_NEAR(values[0], 2 * 4.75 - 2.25 - std::pow(2.25, 3), 1e-13);
    COMPARE_NEAR(values[1], 2.25 * 2.25 / 2 + std::pow(2.25, 4) / 4 + 4.75 * 4.75 - (2 + 4 + 25), 1e-13);
}

TEST_CASE("constant forces move the equilibrium of a bridge") {
    // K = [[6, -2, -3], [-2, 6, -4], [-3, -4, 12]] takes (1, 2, 3) to the loads (-7, -2, 25).
    const Setup setup = networkSetup(R"(
[network]
walls.w = 0
masses = { x1 = 1, x2 = 1, x3 = 1 }
forces = { x1 = -7, x2 = -2, x3 = 25 }
[network.springs]
a = { from = "w", to = "x1", stiffness = 1 }
b = { from = "x1", to = "x2", stiffness = 2 }
c = { from = "x1", to = "x3", stiffness = 3 }
d = { from = "x2", to = "x3", stiffness = 4 }
e = { from = "w", to = "x3", stiffness = 5 }
[states]
x1 = "x1_static"
x2 = "x2_static"
x3 = "x3_static"
)");
    const LaneFrame end = networkAfter(setup, 1);
    for (std::size_t i = 0; i < 3; ++i) {
        COMPARE_NEAR(restPositions(setup)[i], 2.0 * static_cast<double>(i + 1), 1e-13);
        COMPARE_NEAR(end.state[i], static_cast<double>(i + 1), 1e-13);
    }
}

TEST_CASE("a moving wall drives and works") {
    // x'' + 4 x = 4 sin t from rest.
    const std::string shaken = R"toml(
[network]
walls.base = { at = 0, motion = "sin(t)" }
masses.x = 1
springs.s = { from = "base", to = "x", stiffness = 4 }
)toml";
    COMPARE_NEAR(networkAfter(networkSetup(shaken), 3).state[0], (4 * std::sin(3) - 2 * std::sin(6)) / 3,
                 1e-9);
    const LaneFrame damped =
        networkAfter(networkSetup(shaken + R"(dampers.d = { from = "base", to = "x", damping = 0.7 })"), 3);
    REQUIRE(damped.ledger.work > 0.1);
    COMPARE_NEAR(damped.ledger.energy, damped.ledger.work, 1e-9);
}

TEST_CASE("chain modes have their frequencies") {
    struct Case {
        const char* ends;
        const char* shape;
        double wavenumber;
    };
    for (const auto& [ends, shape, wavenumber] :
         {Case{R"("fixed")", "sin(2*pi*i/(N + 1))", 2 * pi / 8},
          Case{R"("free")", "cos(3*pi*(i - 0.5)/N)", 3 * pi / 7},
          Case{R"("periodic")", "sin(4*pi*i/N + 1)", 4 * pi / 7},
          Case{R"(["fixed", "free"])", "sin(pi*i/(2*N + 1))", pi / 15}}) {
        const Setup setup =
            networkSetup(chainText(std::string("ends = ") + ends + "\ninitial = \"" + shape + "\""));
        const LaneFrame end = networkAfter(setup, 1);
        const double omega = 2 * std::sqrt(18.0 / 2) * std::sin(wavenumber / 2);
        for (std::size_t i = 0; i < 7; ++i)
            COMPARE_NEAR(end.state[i], initialState(setup)[i] * std::cos(omega), 1e-9);
    }
}

TEST_CASE("a long chain sags exactly and grows linearly") {
    const auto hanging = [](double count) {
        return defaultSetup(
            readModel({"chain.toml", chainText("ends = [\"fixed\", \"free\"]\nforce = 9")}, {{"N", count}}));
    };
    const Setup longest = hanging(10000);
    REQUIRE_EQ(longest.model->states.size(), 20000U);
    const double sag = 9.0 / 18 * 10000 * 10001 / 2;
    COMPARE_NEAR(restPositions(longest).back(), 10000 + sag, 1e-9 * sag);
    REQUIRE(longest.model->graph.size() < 11 * hanging(1000).model->graph.size());
}

TEST_CASE("fermi pasta ulam tsingou recurs") {
    const Setup setup =
        presetSetup(loadModel(test::sourcePath("resources/models/chain.toml")), "fermi-pasta-ulam-tsingou");
    const Model& model = *setup.model;
    const Expr slowest = model.outputs[indexOf(model.outputs, "E1").value()].value;
    const auto energyAt = [&](double time) {
        return evaluateOnce(model.graph, {&slowest, 1}, setup.parameters, 0,
                            networkAfter(setup, time, 0.01).state)[0];
    };
    const double start = 100 * 17 * std::pow(std::sin(pi / 34), 2);
    REQUIRE(energyAt(35) < 0.2 * start);
    REQUIRE(energyAt(70) > 0.95 * start);
}

TEST_CASE("refuses with place and cause") {
    const auto refuses = [](const char* name, const std::string& text, const char* message) {
        CAPTURE(name);
        VERIFY_CONTAINS(test::messageOf([&] { networkSetup(text); }), message);
    };
    const std::string pair = "[network]\nwalls = { left = 0, right = 3 }\nmasses.x1 = 1\n";
    refuses("unknown end", pair + R"(springs.s = { from = "lfet", to = "x1", stiffness = 1 })",
            "4:23: there is no wall or mass called 'lfet'. Did you mean 'left'?");
    refuses("two walls", pair + R"(dampers.d = { from = "left", to = "right", damping = 1 })", "two walls");
    refuses("itself", pair + R"(springs.s = { from = "x1", to = "x1", stiffness = 1 })", "itself");
    refuses("key", pair + R"(springs.s = { from = "left", to = "x1", stifness = 1 })", "'stiffness'");
    refuses("zero mass", pair + "masses.x2 = 0", "4:8: the mass of 'x2' must be above zero");
    refuses("twice", pair + "masses.left = 1", "already");
    refuses("force on a wall", pair + "forces.left = 1", "can't move the wall");
    refuses("no mass", "[network]\nwalls.w = 0", "at least one mass");
    const std::string chain = "[network.chain]\nmass = 1\nstiffness = 1\n";
    refuses("fraction", chain + "count = 2.5", "whole number");
    refuses("too long", chain + "count = 10001", "from 1 to 10000");
    refuses("too much text", chain + "count = 10000\nforce = '1" + test::repeated("+1", 1000) + "'",
            "limit of 16 MiB");
    refuses("ends", chain + "count = 2\nends = \"perodic\"", "'periodic'");
    refuses("typo in a sum", chain + "count = 2\nsums.a_name_long_enough_for_the_heap = 'xx'", "'xx'");
}

TEST_CASE("the manual's examples read") {
    const std::vector<std::string> examples = test::tomlExamplesOf("docs/networks.md");
    REQUIRE(examples.size() > 1);
    for (const std::string& example : examples)
        REQUIRE(networkSetup(example).model->network);
}

#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/model/model_reader.h"
#include "core/model/scene/scene.h"
#include "core/model/sheet/derivation_sheet.h"
#include "tests/support/core/check.h"
#include "tests/support/core/model_runs.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

namespace {

constexpr double halfTurn = std::numbers::pi;

/// The last row of a rig under a gravity of 10.
std::map<std::string, double> rigAfter(double seconds, const std::string& parts,
                                       const std::string& tables = {}) {
    return lastRowOf(setupOfText(tables + "\n[rig]\ngravity = 10\n" + parts), seconds);
}

std::string hangingChain(int rods) {
    return "[rig]\ngravity = 10\ngrids.c = { columns = " + std::to_string(rods) +
           ", spacing = 0.1, at = [0.1, 0], rigid = true, held = 'left' }\n";
}

/// The same chain, as one would type it.
std::string typedChain(int rods) {
    std::string states, definitions = "x0 = 0\ny0 = 0\n", coordinates, kinetic = "0", potential = "0";
    for (int link = 1; link <= rods; ++link) {
        const std::string i = std::to_string(link), before = std::to_string(link - 1);
        states += "theta" + i + " = 'pi/2'\nomega" + i + " = 0\n";
        definitions += "x" + i + " = 'x" + before + " + 0.1*sin(theta" + i + ")'\ny" + i + " = 'y" + before +
                       " - 0.1*cos(theta" + i + ")'\n";
        coordinates += "coordinates.theta" + i + " = 'omega" + i + "'\n";
        kinetic += " + (der(x" + i + ")^2 + der(y" + i + ")^2)/2";
        potential += " + 10*y" + i;
    }
    return "[states]\n" + states + "[definitions]\n" + definitions + "[lagrangian]\n" + coordinates +
           "kinetic = '" + kinetic + "'\npotential = '" + potential + "'\n";
}

const std::string rigOfTwoRods = R"(
parameters = { m1 = 1, m2 = 1, l1 = 1, l2 = 1, g = 9.81 }
states = { theta1 = 1.4, theta2 = 2.2 }
[rig]
gravity = "g"
anchors.A = [0, 0]
masses = { m1 = { at = [0, -1], mass = "m1" }, m2 = { at = [0, -2], mass = "m2" } }
rods = { l1 = { from = "A", to = "m1", length = "l1" }, l2 = { from = "m2", to = "m1", length = "l2" } }
)";

} // namespace

TEST_CASE("a drawn double pendulum is the textbook's") {
    const Setup drawn = setupOfText(rigOfTwoRods), typed = defaultSetup(loadModel("double-pendulum"));
    CHECK_EQ(namesOf(drawn.model->states), namesOf(typed.model->states));
    CHECK(drawn.model->reactions.empty());
    for (const char* state : {"theta1", "theta2", "omega1", "omega2"})
        COMPARE_NEAR(lastRowOf(drawn, 4).at(state), lastRowOf(typed, 4).at(state), 1e-9);
    const auto massAndForces = [](const Setup& setup) {
        const std::vector<FormulaSection> sheet = derivationSheet(*setup.model, {});
        return std::ranges::find(sheet, "Mass matrix and forces", &FormulaSection::title)->lines;
    };
    CHECK(massAndForces(drawn) == massAndForces(typed));
}

TEST_CASE("the double four-bar meets the benchmark's value") {
    const Setup setup = defaultSetup(loadModel("double-four-bar"));
    CHECK_EQ(setup.model->reactions.size(), 2);
    for (const std::string method : {"dop853:rtol=1e-10:atol=1e-12", "radau5:rtol=1e-10"}) {
        const auto end = lastRowOf(setup, 10, method);
        COMPARE_NEAR(end.at("tip_x"), 0.3284581, 1e-7);
        COMPARE_NEAR(end.at("tip_y"), 0.9445185, 1e-7);
    }
}

TEST_CASE("a long chain is solved body by body, typed or drawn") {
    // Twelve typed links still have M written out, so the two ways check each other.
    for (const int rods : {12, 50}) {
        const Setup drawn = setupOfText(hangingChain(rods)), typed = setupOfText(typedChain(rods));
        const auto a = lastRowOf(drawn, 0.3), b = lastRowOf(typed, 0.3);
        for (const std::string state : {"theta1", "omega3", "theta12"})
            COMPARE_NEAR(a.at(state), b.at(state), 1e-9);
        COMPARE_NEAR(a.at("energy"), rods * (rods + 1) / 2.0, 1e-8);
    }
    CHECK_LT(setupOfText(hangingChain(500)).model->graph.size(),
             11 * setupOfText(hangingChain(50)).model->graph.size());
    COMPARE_NEAR(lastRowOf(setupOfText(hangingChain(12)), 0.2, "radau5:rtol=1e-10").at("theta2"),
                 lastRowOf(setupOfText(typedChain(12)), 0.2).at("theta2"), 1e-8);
}

TEST_CASE("rods tell their tension, whether they close a loop or not") {
    const std::string bob = "masses.m = { at = [1, 0], mass = 2 }\nanchors = { A = [0, 0], B = [2, 1] }\n";
    const auto swung =
        rigAfter(0.4, bob + "rods.l1 = { from = 'A', to = 'm' }", "outputs = { T = 'l1_force' }");
    COMPARE_NEAR(swung.at("T"), 3 * 20 * std::cos(swung.at("theta1")), 1e-9);
    const auto held =
        rigAfter(0.1, bob + "rods = { l1 = { from = 'A', to = 'm' }, l2 = { from = 'B', to = 'm' } }",
                 "outputs = { T = 'l1_force' }");
    COMPARE_NEAR(held.at("l2_force"), 20 * std::sqrt(2.0), 1e-9);
    COMPARE_NEAR(held.at("T"), 20, 1e-9);
    // A level bar that is let go pulls on its hinge with 5/2 m g cos θ.
    const auto bar =
        rigAfter(0.3, "anchors.A = [0, 0]\npins.P = [2, 0]\nbars.b1 = { from = 'P', to = 'A', mass = 3 }",
                 "outputs = { T = 'b1_force' }");
    COMPARE_NEAR(bar.at("T"), 2.5 * 30 * std::cos(bar.at("theta1")), 1e-9);
}

TEST_CASE("discs roll") {
    const auto slope = rigAfter(1, "discs.d = { at = [0, 1], radius = 0.5 }\nwalls.w = { at = [0, 0], angle "
                                   "= '-pi/6' }\nrolling.r = { of = 'd', on = 'w' }");
    COMPARE_NEAR(slope.at("s_d"), 0.5 * (2.0 / 3) * 5, 1e-10);

    // In a bowl of radius R, ω² = 2g / 3(R - r).
    const Setup bowl = setupOfText(
        "[rig]\ngravity = 10\nanchors.A = [0, 0]\nrolling.r = { of = 'd', on = 'bowl' }\n"
        "discs = { bowl = { at = 'A', radius = 2, motion = 0 }, d = { at = [1, -1], radius = 0.5 } }");
    COMPARE_NEAR(std::abs(analyseAt(bowl, {}).poles[0]), std::sqrt(20 / 4.5), 1e-9);

    const auto gears =
        rigAfter(1, "anchors = { A = [0, 0], B = [3, 0] }\nrolling.r = { of = 'a', on = 'b' }\n"
                    "discs = { a = { at = 'A', radius = 1, inertia = 1 }, b = { at = 'B', radius = 2, "
                    "inertia = 8 } }\ntorques.T = { on = 'a', value = 6 }");
    COMPARE_NEAR(gears.at("Omega_a"), 6 / (1 + 8.0 / 4), 1e-10);
}

TEST_CASE("a bead slides out along a driven bar") {
    const auto end = lastRowOf(
        setupOfText("[rig]\ngravity = 0\nanchors.A = [0, 0]\npins.P = [5, 0]\nmasses.m = { at = [1, 0] }\n"
                    "bars.b = { from = 'A', to = 'P', motion = '2*t' }\nsliders.s = { of = 'm', on = 'b' }"),
        1);
    COMPARE_NEAR(end.at("s_m"), std::cosh(2.0), 1e-10);
    COMPARE_NEAR(end.at("energy_error"), 0, 1e-10);
}

TEST_CASE("ropes, walls and contacts") {
    const std::string rope = "anchors.A = [0, 0]\nmasses.m = { at = [0, -0.2], mass = 3 }\nropes.r = { from "
                             "= 'A', to = 'm', length = 1 }";
    COMPARE_NEAR(rigAfter(0.3, rope).at("y_m"), -0.65, 1e-12);
    COMPARE_NEAR(rigAfter(1, rope).at("r_force"), 30, 1e-9);

    // A skidding disc ends by rolling at 2/3 of its speed.
    const auto skid =
        rigAfter(2, "discs.d = { at = [0, 0.5], radius = 0.5 }\nwalls.w = { at = [0, 0], friction = 0.2 }",
                 "states.vx_d = 3");
    COMPARE_NEAR(skid.at("vx_d"), 2, 1e-9);
    COMPARE_NEAR(skid.at("Omega_d"), -4, 1e-9);
    const auto crate = rigAfter(
        2, "blocks.b = { at = [0, 0.1], size = [1, 0.2] }\nwalls.w = { at = [0, 0], friction = 0.3 }",
        "states.vx_b = 3");
    COMPARE_NEAR(crate.at("x_b"), 1.5, 1e-9);

    const auto struck = rigAfter(
        2,
        "masses = { m1 = { at = [0, 0], radius = 0.1 }, m2 = { at = [1, 0], mass = 3, radius = 0.2 } }\n"
        "sliders = { s1 = { of = 'm1' }, s2 = { of = 'm2' } }\ncontacts.c = { among = ['m1', 'm2'], "
        "restitution = 0.5 }",
        "states.v1 = 1");
    COMPARE_NEAR(struck.at("v1"), -0.125, 1e-12);
    COMPARE_NEAR(struck.at("x2"), 1 + 1.3 * 0.375, 1e-11);

    const auto cradle = lastRowOf(defaultSetup(loadModel("newtons-cradle")), 1);
    CHECK_GT(cradle.at("theta5"), 0.68);
    CHECK_LT(std::abs(cradle.at("theta1")), 0.02);
}

TEST_CASE("springs, dampers and driven anchors") {
    // x'' + 2 x' + 4 (x - 1) = 2 u' + 4 u with u = t: the lag e = x - 1 - t dies away from e' = -1.
    const auto towed = rigAfter(
        1, "anchors.A = { at = [0, 0], motion = ['t', 0] }\nblocks.b = { at = [1, 0], size = [0.2, 0.2] }\n"
           "sliders.s = { of = 'b' }\nsprings.k = { from = 'b', to = 'A', stiffness = 4 }\ndampers.c = { "
           "from = 'A', to = 'b', damping = 2 }");
    COMPARE_NEAR(towed.at("x_b"), 2 - std::exp(-1) * std::sin(std::sqrt(3.0)) / std::sqrt(3.0), 1e-11);
    COMPARE_NEAR(towed.at("energy_error"), 0, 1e-10);

    const auto twisted = rigAfter(1,
                                  "anchors.A = [0, 0]\ndiscs.d = { at = 'A', radius = 1, mass = 2 "
                                  "}\ntorsion.k = { from = 'd', stiffness = 9 }",
                                  "states.phi_d = 4");
    COMPARE_NEAR(twisted.at("phi_d"), 4 * std::cos(3.0), 1e-10);

    // One row between two held sides is the chain, whose lowest mode has ω = 2 √(k/m) sin(π/2(N + 1)).
    const auto row = rigAfter(1,
                              "grids.n = { columns = 3, stiffness = 4, held = ['left', 'right'] }\nsliders = "
                              "{ a = { of = 'n_1' }, b = { of = 'n_2' }, c = { of = 'n_3' } }",
                              "states = { x1 = '0.1/sqrt(2)', x2 = 1.1, x3 = '2 + 0.1/sqrt(2)' }");
    COMPARE_NEAR(row.at("x2"), 1 + 0.1 * std::cos(4 * std::sin(halfTurn / 8)), 1e-11);
}

TEST_CASE("a rig is analysed where it would come to rest, unless it is drawn at a balance") {
    const LinearAnalysis hanging = analyseAt(setupOfText(rigOfTwoRods), {});
    COMPARE_NEAR(hanging.linear.point.states[0], 0, 1e-9);
    COMPARE_NEAR(hanging.linear.point.states[1], 0, 1e-9);
    const LinearAnalysis upright =
        analyseAt(setupOfText("[rig]\nanchors.A = [0, 0]\nmasses.m.at = [0.1, 1]\nrods.l = { from = 'A', to "
                              "= 'm', upright = true }"),
                  {});
    COMPARE_NEAR(upright.linear.point.states[0], 0, 1e-9);
    COMPARE_NEAR(analyseAt(defaultSetup(loadModel("spring-pendulum")), {}).linear.point.states[1],
                 1.5 - 4.0 / 3, 1e-9);
}

TEST_CASE("a flat linkage has no one linearisation, however near Newton's method has come") {
    const Setup setup = defaultSetup(loadModel("double-four-bar"));
    const OperatingPoint flat{{-1.570796, -1.570796, 1.5707954, 0, 0, 0}, {}};
    CHECK_THROWS_AS(analyseAt(setup, {PointChoice::Kind::Fixed, flat}), MathError);
    // Hanging, it is a pendulum with an inertia of 3 and a moment of 3.5 g.
    const LinearAnalysis hanging = analyseAt(presetSetup(setup.model, "hanging"), {});
    COMPARE_NEAR(std::abs(hanging.poles[0]), std::sqrt(3.5 * 9.81 / 3), 1e-9);
}

TEST_CASE("a half-built or over-constrained rig is refused at the part") {
    const std::string base = "[rig]\nanchors = { A = [0, 0], B = [2, 0], C = [1, 1] }\n";
    const std::string held =
        base +
        "masses.m.at = [1, -1]\nrods.a = { from = 'A', to = 'm' }\nrods.b = { from = 'B', to = 'm' }\n";
    for (const auto& [text, fault] : std::vector<std::pair<std::string, std::string>>{
             {base, "nothing in the rig is free to move"},
             {base + "pins.P = [1, -1]\nrods.a = { from = 'A', to = 'P' }",
              ":4:6: 'a' can move without moving any mass"},
             {held + "rods.c = { from = 'C', to = 'm' }", ":6:6: the rig is over-constrained: 'c'"},
             {held + "rods.c = { from = 'A', to = 'B' }", ":6:6: the rig is over-constrained: 'c'"},
             {held + "rods.c = { from = 'A', to = 'mm' }", "Did you mean 'm'?"},
             {held + "torsion.k = { from = 'm' }",
              "needs a rod, a bar, a disc or a block here, and not the mass 'm'"},
             {base + "masses.m = { at = [1, 1], mass = -1 }", "the mass of 'm' must be above 0, not -1"},
             {base + "pins.P = { on = 'a', at = [1, 0] }\nbars.a = { from = 'A', to = 'P' }",
              "follow from each other"},
             {base + "rod.a = 1", "Did you mean 'rods'?"},
             {base + "grids.n = { columns = 1e9, rows = 1e9 }", "at most 5000 masses"},
             {base + "grids.n = { columns = 20, rows = 20, rigid = true }", "at most 100 closed loops"}})
        VERIFY_CONTAINS(faultOfText(text), fault);
}

TEST_CASE("typed coordinates x and y are a point with a trail") {
    const Setup setup = setupOfText(
        "states = { x = 1, y = 0, u = 0, v = 1 }\nequations = { x = 'u', y = 'v', u = '-x', v = '-y' }");
    const std::vector<Shape>& shapes = setup.model->scene->shapes;
    CHECK_EQ(std::ranges::count(shapes, ShapeKind::Bob, &Shape::kind), 1);
    CHECK_EQ(std::ranges::count(shapes, ShapeKind::Trail, &Shape::kind), 1);
    CHECK_EQ(std::ranges::count(shapes, ShapeKind::Gauge, &Shape::kind), 0);
}

TEST_CASE("on Kepler's orbit Euler spirals out, RK4 falls in and Verlet precesses") {
    const Setup setup = presetSetup(loadModel("kepler"), "three-faults");
    const auto after = [&](std::size_t lane) {
        return lastRowOf(setup, setup.until,
                         setup.lanes[lane].method + ":dt=" + std::to_string(*setup.lanes[lane].dt));
    };
    CHECK_GT(after(2).at("axis"), 1.25);
    CHECK_LT(after(1).at("axis"), 0.95);
    COMPARE_NEAR(after(0).at("axis"), 1, 0.02);
    CHECK_GT(std::abs(after(0).at("turn")), 0.5);
}

#include "tests/core/analysis/branches/branch_support.h"

using namespace oscilla;
using namespace oscilla::test;
using enum SpecialPoint::Kind;

namespace {

const double cubicFold = 2 / (3 * std::sqrt(3.0));

BranchDiagram scalarBranches(const std::string& rate, double start, double from, double to) {
    return followBranches(equationsOf("mu = 0", "x = " + std::to_string(start), "x = \"" + rate + "\""),
                          {"mu", from, to});
}

} // namespace

TEST_CASE("the rotor's limit cycle grows from one Hopf point and shrinks into the other") {
    const BranchDiagram diagram = followBranches(defaultSetup(loadModel("rotor")), {"J", 0.05, 3});
    requireSpecialPoints(diagram, {{Hopf, 0.1101237272}, {Hopf, 2.1827768100}});
    COMPARE_NEAR(diagram.special[0].omega, 2.2531296, 1e-7);
    COMPARE_NEAR(diagram.special[1].omega, 1.8883751, 1e-7);
    for (const SpecialPoint& hopf : diagram.special)
        REQUIRE(idOf(hopf.criticality) == "supercritical");
    REQUIRE(diagram.branches.size() == 2);
    REQUIRE(stabilityAlong(diagram.branches[0]) == "SuS");
    const auto& cycle = diagram.branches[1];
    REQUIRE((cycle.isOrbit && stabilityAlong(cycle) == "S"));
    COMPARE_NEAR(cycle.points.front().value, 0.1101237272, 1e-9);
    COMPARE_NEAR(cycle.points.back().value, 2.1827768100, 1e-9);
    COMPARE_NEAR(cycle.points.back().period, 2 * std::numbers::pi / 1.8883751, 1e-6);
}

TEST_CASE("a cubic folds twice, and each point lies on it") {
    const BranchDiagram diagram = scalarBranches("mu + x - x^3", -1, -1, 1);
    requireSpecialPoints(diagram, {{Fold, cubicFold}, {Fold, -cubicFold}}, 1e-12);
    COMPARE_NEAR(diagram.special[0].point.state[0], -1 / std::sqrt(3.0), 1e-10);
    const auto& branch = diagram.branches.at(0);
    REQUIRE(stabilityAlong(branch) == "SuS");
    REQUIRE((branch.points.front().value == -1 && branch.points.back().value == 1));
    for (const BranchPoint& point : branch.points) {
        const double x = point.state[0];
        COMPARE_NEAR(point.value, x * x * x - x, 1e-12);
        COMPARE_NEAR(point.spectrum[0].real(), 1 - 3 * x * x, 1e-12);
    }
}

TEST_CASE("folds are found whatever the units, the offset and the range") {
    requireSpecialPoints(scalarBranches("0.1*(1e9*mu + x/1e-5 - (x/1e-5)^3)", -2e-5, -1e-9, 1e-9),
                         {{Fold, 1e-9 * cubicFold}, {Fold, -1e-9 * cubicFold}}, 1e-19);
    requireSpecialPoints(scalarBranches("mu + (x - 1000) - (x - 1000)^3", 998, -1000, 1000),
                         {{Fold, cubicFold}, {Fold, -cubicFold}});
    requireSpecialPoints(scalarBranches("mu - x + abs(x + 1) - abs(x - 1)", -3, -3, 3),
                         {{Fold, 1}, {Fold, -1}});
}

TEST_CASE("the branch that crosses at a branch point is followed both ways") {
    const BranchDiagram crossing = scalarBranches("(x - sin(mu))*(2*mu - x)", -1, -1, 1);
    requireSpecialPoints(crossing, {{SpecialKind::Branch, 0}}, 1e-11);
    REQUIRE(crossing.branches.size() == 2);
    for (const BranchPoint& point : crossing.branches[1].points)
        COMPARE_NEAR(point.state[0], 2 * point.value, 1e-9);
    REQUIRE(std::abs(crossing.branches[1].points.front().value - crossing.branches[1].points.back().value) ==
            2);

    for (const double from : {-1, 0}) {
        const BranchDiagram fork = scalarBranches("mu*x - x^3", 0, from, 1);
        requireSpecialPoints(fork, {{SpecialKind::Branch, 0}}, 1e-11);
        const auto& arms = fork.branches.at(1).points;
        COMPARE_NEAR(arms.front().state[0] * arms.back().state[0], -1, 1e-12);
        REQUIRE(stabilityAlong(fork.branches[1]) == "S");
    }
}

TEST_CASE("a slightly imperfect pitchfork has no branch point") {
    const BranchDiagram diagram = scalarBranches("1e-6 + mu*x - x^3", 0, -1, 1);
    requireSpecialPoints(diagram, {});
    COMPARE_NEAR(diagram.branches.at(0).points.back().state[0], 1 + 0.5e-6, 1e-11);
    requireSpecialPoints(scalarBranches("1e-6 + mu*x - x^3", -1, 1, -1), {{Fold, 3 * std::cbrt(0.25e-12)}},
                         1e-15);
}

TEST_CASE("a ring between two branch points is followed once") {
    const BranchDiagram diagram = scalarBranches("x*(1 - mu^2 - x^2)", 0, -2, 2);
    requireSpecialPoints(diagram, {{SpecialKind::Branch, -1}, {SpecialKind::Branch, 1}});
    REQUIRE(diagram.branches.size() == 2);
    REQUIRE(idOf(diagram.branches[1].ends.at(0).kind) == "closed");
}

TEST_CASE("a branch may start on its fold") {
    const BranchDiagram diagram = scalarBranches("mu - x^2", 1, 0, 1);
    requireSpecialPoints(diagram, {{Fold, 0}});
    const auto& points = diagram.branches.at(0).points;
    COMPARE_NEAR(points.front().state[0] * points.back().state[0], -1, 1e-12);
    REQUIRE(scalarBranches("mu - x^2", 1, 0, -1).branches.at(0).points.size() == 1);
}

TEST_CASE("Lorenz's system has its pitchfork, its subcritical Hopf points and its homoclinic orbit") {
    const Setup lorenz = setupOfText(contentsOf(sourcePath("tests/data/cases/lorenz.toml")));
    const BranchDiagram diagram = followBranches(lorenz, {"rho", 0.5, 30});
    requireSpecialPoints(diagram, {{SpecialKind::Branch, 1}, {Hopf, 470.0 / 19}, {Hopf, 470.0 / 19}});
    COMPARE_NEAR(diagram.special[1].omega, std::sqrt(8.0 / 3 * (10 + 470.0 / 19)), 1e-9);
    REQUIRE(idOf(diagram.special[1].criticality) == "subcritical");
    REQUIRE(diagram.branches.size() == 4);
    REQUIRE(stabilityAlong(diagram.branches[1]) == "uSu");
    REQUIRE(stabilityAlong(diagram.branches[2]) == "u");
    REQUIRE(idOf(diagram.branches[2].ends[0].kind) == "homoclinic");
    COMPARE_NEAR(diagram.branches[2].ends[0].value, 13.926557, 1e-4);

    REQUIRE(followBranches(lorenz, {"rho", 0.5, 30, false, 0}).branches.size() == 1);
    REQUIRE(followBranches(lorenz, {"rho", 0.5, 30, false, 1}).branches.size() == 2);
}

TEST_CASE("the Brusselator's Hopf point is at B = 1 + A², with the frequency A") {
    const Setup setup =
        equationsOf("A = 1.5, B = 1", "x = 1, y = 1", R"(x = "A - (B + 1)*x + x^2*y", y = "B*x - x^2*y")");
    const BranchDiagram diagram = followBranches(setup, {"B", 1, 4});
    requireSpecialPoints(diagram, {{Hopf, 3.25}}, 1e-11);
    COMPARE_NEAR(diagram.special[0].omega, 1.5, 1e-11);
    REQUIRE(idOf(diagram.special[0].criticality) == "supercritical");
}

TEST_CASE("states that differ by fifteen decades have the same Hopf point") {
    const Setup setup = equationsOf("B = 1", "x = 1e-9, y = 1e6",
                                    R"-(x = "1.5e-9 - (B + 1)*x + 1e3*x^2*y", y = "1e15*B*x - 1e18*x^2*y")-");
    requireSpecialPoints(followBranches(setup, {"B", 1, 5}), {{Hopf, 3.25}});
}

// For x' = -y + f, y' = x + g, Guckenheimer and Holmes's coefficient is here (6 c + 2 b)/16.
TEST_CASE("criticality weighs the square terms against the cubic ones") {
    for (const auto& [c, expected] : {std::pair{-0.32, "subcritical"}, {-0.35, "supercritical"}}) {
        const Setup setup = equationsOf("mu = 0, b = 1, c = " + std::to_string(c), "x = 0, y = 0",
                                        R"(x = "mu*x - y + x^2 + b*x*y + c*x^3", y = "x + mu*y")");
        REQUIRE(idOf(followBranches(setup, {"mu", -0.1, 0.1, false, 0}).special.at(0).criticality) ==
                expected);
    }
    const BranchDiagram diagram = followBranches(defaultSetup(loadModel("van-der-pol")), {"mu", -1, 2});
    REQUIRE(idOf(diagram.special.at(0).criticality) == "degenerate");
    REQUIRE(idOf(diagram.branches.at(1).ends[0].kind) == "vertical");
}

TEST_CASE("an unstable window far narrower than a step is found") {
    const Setup setup =
        equationsOf("mu = 0", "x = 0, y = 0",
                    R"-(x = "(1e-8 - (mu - 0.3)^2)*x - y - x^3", y = "x + (1e-8 - (mu - 0.3)^2)*y")-");
    requireSpecialPoints(followBranches(setup, {"mu", -1, 1, false, 0}), {{Hopf, 0.2999}, {Hopf, 0.3001}});
}

TEST_CASE("an undamped bead on a turning hoop leaves the bottom at the pendulum's frequency") {
    const Setup setup =
        equationsOf("W = 0", "q = 0, v = 0", R"-(q = "v", v = "sin(q)*(W^2*cos(q) - 9.81)")-");
    const BranchDiagram diagram = followBranches(setup, {"W", 0, 6});
    requireSpecialPoints(diagram, {{SpecialKind::Branch, std::sqrt(9.81)}});
    REQUIRE(stabilityAlong(diagram.branches[0]) == "Su");
    COMPARE_NEAR(std::cos(diagram.branches.at(1).points.back().state[0]), 9.81 / 36, 1e-12);
}

TEST_CASE("a conserved total stays as the initial state has it") {
    const Setup setup =
        equationsOf("b = 0", "S = 990, I = 10, R = 0",
                    R"(S = "0.05*R - b*S*I/1000", I = "b*S*I/1000 - 0.2*I", R = "0.2*I - 0.05*R")");
    const BranchDiagram diagram = followBranches(setup, {"b", 0.1, 1});
    requireSpecialPoints(diagram, {{SpecialKind::Branch, 0.2}});
    for (const auto& branch : diagram.branches)
        for (const BranchPoint& point : branch.points)
            COMPARE_NEAR(point.state[0] + point.state[1] + point.state[2], 1000, 1e-8);
}

TEST_CASE("an input can be varied, and a point's setup rests") {
    const BranchDiagram diagram = followBranches(defaultSetup(loadModel("pendulum")), {"u", 0, 15});
    requireSpecialPoints(diagram, {{Fold, 9.81}});
    const BranchPoint& point = diagram.branches[0].points.at(20);
    COMPARE_NEAR(lastRowOf(setupOn(point, diagram, diagram.setup), 3).at("theta"),
                 std::asin(point.value / 9.81), 1e-9);
}

TEST_CASE("rounding does not unsettle the repeated poles of a hovering quadrotor") {
    const BranchDiagram diagram = followBranches(defaultSetup(loadModel("quadrotor")), {"m", 0.5, 2});
    requireSpecialPoints(diagram, {});
    REQUIRE(stabilityAlong(diagram.branches.at(0)) == "S");
}

TEST_CASE("a rod's constraint adds no poles") {
    const Setup rod = setupOfText(R"-(
        parameters = { F = 0 }
        states = { x = 0, y = -1, vx = 0, vy = 0 }
        constraints = { rod = "sqrt(x^2 + y^2) - 1" }
        [lagrangian]
        coordinates = { x = "vx", y = "vy" }
        kinetic = "(vx^2 + vy^2)/2"
        potential = "4*y - F*x")-");
    const BranchDiagram diagram = followBranches(rod, {"F", 0, 3});
    requireSpecialPoints(diagram, {});
    const BranchPoint& last = diagram.branches.at(0).points.back();
    COMPARE_NEAR(last.state[0], 0.6, 1e-10);
    REQUIRE(last.spectrum.size() == 2);
    COMPARE_NEAR(std::abs(last.spectrum[0]), std::sqrt(5.0), 1e-9);
}

TEST_CASE("a branch that runs away or is lost keeps what was found") {
    const BranchDiagram runaway = scalarBranches("1 - mu*x", 1, 1, -1);
    REQUIRE(idOf(runaway.branches.at(0).ends[0].kind) == "unbounded");
    VERIFY_CONTAINS(endingsOf(runaway).at(0), "grows without bound");

    const BranchDiagram asymptote = scalarBranches("mu - exp(5*x)", 0, 1, -1);
    requireSpecialPoints(asymptote, {});
    REQUIRE(idOf(asymptote.branches.at(0).ends[0].kind) == "unbounded");

    const BranchDiagram lost = scalarBranches("mu - x - sign(x)", 1, 3, -3);
    VERIFY_CONTAINS(warningsOf(lost).at(0), "is lost at mu = 1:");
    REQUIRE(lost.branches.at(0).points.size() > 10);
}

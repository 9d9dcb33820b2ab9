#include "tests/core/analysis/branches/branch_support.h"

#include "tests/support/core/reference_data.h"

using namespace oscilla;
using namespace oscilla::test;
using enum SpecialPoint::Kind;

namespace {

constexpr double fullCircle = 2 * std::numbers::pi;

/// How far a tight run from the point is from it again after a period.
double missAfterPeriod(const BranchDiagram& diagram, const BranchPoint& point) {
    const auto row = lastRowOf(setupOn(point, diagram, diagram.setup), point.period);
    double miss = 0;
    for (std::size_t i = 0; const State& state : diagram.setup.model->states)
        miss = std::max(miss, std::abs(row.at(state.name) - point.state[i++]));
    return miss;
}

} // namespace

TEST_CASE("the hardening spring's curve folds twice, and is unstable between") {
    const BranchDiagram diagram = followBranches(hardeningSpring(), {"w", 0.5, 2.5, true});
    requireSpecialPoints(diagram, {{Fold, 1.6576704519}, {Fold, 1.4230561002}});
    REQUIRE(diagram.branches.size() == 1);
    const auto& points = diagram.branches[0].points;
    REQUIRE(stabilityAlong(diagram.branches[0]) == "SuS");
    for (std::size_t k = 0; k < points.size(); k += 7) {
        COMPARE_NEAR(points[k].period, fullCircle / points[k].value, 1e-12);
        COMPARE_NEAR(missAfterPeriod(diagram, points[k]), 0, 1e-9);
        // Liouville's formula.
        COMPARE_NEAR((points[k].spectrum[0] * points[k].spectrum[1]).real(),
                     std::exp(-0.2 * points[k].period), 1e-9);
    }
    COMPARE_NEAR(diagram.special[0].point.spectrum[0].real(), 1, 1e-8);
}

TEST_CASE("without an equilibrium the branch starts from the driven motion, and says so") {
    const BranchDiagram diagram = followBranches(hardeningSpring(), {"w", 2.5, 0.5});
    requireSpecialPoints(diagram, {{Fold, 1.4230561002}, {Fold, 1.6576704519}});
    VERIFY_CONTAINS(diagram.notices.at(0), "starts from the periodic motion");
}

// The characteristic values a_0, b_1, a_1, b_2, … for q = 1, from scipy.special.mathieu_a and mathieu_b.
TEST_CASE("Mathieu's equation changes stability at its characteristic values, thin tongues too") {
    const Setup setup = equationsOf("a = 0", "x = 1, v = 0", R"-(x = "v", v = "-(a - 2*cos(2*t))*x")-");
    const BranchDiagram diagram = followBranches(setup, {"a", -1, 20});
    const auto branch = SpecialKind::Branch;
    requireSpecialPoints(diagram, {{branch, -0.45513860411},
                                   {PeriodDoubling, -0.11024881699},
                                   {PeriodDoubling, 1.85910807251},
                                   {branch, 3.91702477300},
                                   {branch, 4.37130098274},
                                   {PeriodDoubling, 9.04773925981},
                                   {PeriodDoubling, 9.07836884720},
                                   {branch, 16.03297008141},
                                   {branch, 16.03383234036}});
    REQUIRE((diagram.branches.size() == 1 && !diagram.branches[0].isOrbit));
    REQUIRE(stabilityAlong(diagram.branches[0]) == "uSuSuSuSuS");
}

TEST_CASE("a circle of radius r has r² - r⁴ = -mu, and folds at -1/4") {
    const Setup setup = setupOfText(R"-(
        parameters = { mu = 0 }
        states = { x = 0, y = 0, z = 0 }
        definitions = { g = "mu + (x^2 + y^2) - (x^2 + y^2)^2" }
        equations = { x = "g*x - 2*y", y = "g*y + 2*x", z = "x*y - z" })-");
    const BranchDiagram diagram = followBranches(setup, {"mu", -1, 1});
    requireSpecialPoints(diagram, {{Hopf, 0}, {Fold, -0.25}}, 1e-11);
    REQUIRE(idOf(diagram.special[0].criticality) == "subcritical");
    REQUIRE(stabilityAlong(diagram.branches.at(1)) == "uS");
    for (const BranchPoint& point : diagram.branches[1].points) {
        const double square = std::pow(point.high[0], 2);
        COMPARE_NEAR(square * square - square, point.value, 1e-7);
        COMPARE_NEAR(point.period, fullCircle / 2, 1e-9);
        const double product = std::abs(point.spectrum[0] * point.spectrum[1] * point.spectrum[2]);
        COMPARE_NEAR(std::log(product), point.period * (2 * square - 4 * square * square - 1), 1e-4);
    }
}

TEST_CASE("special points agree with AUTO's") {
    const nlohmann::json cases = referenceData("branches.json").at("cases");
    REQUIRE(cases.size() >= 9);
    for (const auto& [name, given] : cases.items()) {
        CAPTURE(name);
        const BranchDiagram diagram = followBranches(
            setupOfText(given.at("model")),
            {given.at("vary"), given.at("from"), given.at("to"), given.at("orbit"), given.at("depth")});
        REQUIRE(warningsOf(diagram).empty());
        const auto agree = [](const SpecialPoint& own, const nlohmann::json& other) {
            const double value = other.at("value");
            const double period = own.kind == Hopf ? fullCircle / own.omega : own.point.period;
            return other.at("kind") == idOf(own.kind) &&
                   std::abs(own.point.value - value) <= 1e-9 * std::max(1.0, std::abs(value)) &&
                   !(std::abs(period / other.value("period", period) - 1) > 1e-6);
        };
        for (const nlohmann::json& other : given.at("special"))
            REQUIRE_MESSAGE(
                std::ranges::any_of(diagram.special, [&](const auto& own) { return agree(own, other); }),
                other.dump());
        // AUTO passes over the two doublings of Hodgkin and Huxley's unstable orbit, which lie close to its
        // folds.
        const auto isAlone = [&](const SpecialPoint& own) {
            return std::ranges::none_of(given.at("special"),
                                        [&](const auto& other) { return agree(own, other); });
        };
        REQUIRE(std::ranges::count_if(diagram.special, isAlone) == (name == "hodgkin-huxley" ? 2 : 0));
    }
}

TEST_CASE("a doubled orbit is followed back into the single one") {
    const Setup setup = equationsOf("c = 3", "x = 1, y = 1, z = 0",
                                    R"-(x = "-y - z", y = "x + 0.2*y", z = "0.2 + z*(x - c)")-");
    const BranchDiagram diagram = followBranches(setup, {"c", 3.5, 2, true});
    requireSpecialPoints(diagram, {{PeriodDoubling, 2.8324450277}}, 1e-8);
    REQUIRE(diagram.branches.size() == 2);
    COMPARE_NEAR(diagram.branches[0].points.back().period, 2 * diagram.special[0].point.period, 1e-12);
    REQUIRE(stabilityAlong(diagram.branches[1]).size() == 2);
}

TEST_CASE("the lopsided orbits between two breaks of symmetry form one closed branch") {
    Setup setup = defaultSetup(loadModel("duffing"));
    setValue(setup, "x", 1.6);
    const BranchDiagram diagram = followBranches(setup, {"omega", 0.7, 0.22, true, 1});
    REQUIRE(warningsOf(diagram) == std::vector<std::string>());
    REQUIRE(idOf(diagram.branches.at(1).ends.at(0).kind) == "closed");
    // A break of symmetry lies on the symmetric branch, and is found once.
    for (const SpecialPoint& special : diagram.special)
        if (special.kind == SpecialKind::Branch) {
            REQUIRE(special.branch == 0);
            COMPARE_NEAR(special.point.low[0], -special.point.high[0], 1e-6);
        }
}

TEST_CASE("a linear oscillator's amplitude is its gain, under a sine and a square wave") {
    Setup setup = defaultSetup(loadModel("mass-spring-damper"));
    const double m = valueOf(setup, "m"), k = valueOf(setup, "k"), c = valueOf(setup, "c");
    BranchPlan plan{"u.omega", 0.5, 4, true, 0, Measure{Measure::Kind::Amplitude, "x"}};
    const BranchDiagram diagram = followBranches(setup, plan);
    for (const BranchPoint& point : diagram.branches.at(0).points)
        COMPARE_NEAR(point.measure * std::hypot(k - m * point.value * point.value, c * point.value), 1, 1e-7);

    setSignal(setup, "u", parseSignal("square", {}));
    plan.measure->kind = Measure::Kind::Rms;
    const BranchDiagram square = followBranches(setup, plan);
    for (const BranchPoint& point : square.branches.at(0).points) {
        double meanSquare = 0;
        for (double n = 1; n < 400; n += 2)
            meanSquare += std::pow(4 / (std::numbers::pi * n) /
                                       std::hypot(k - m * std::pow(n * point.value, 2), c * n * point.value),
                                   2) /
                          2;
        COMPARE_NEAR(point.measure, std::sqrt(meanSquare), 1e-8);
    }
}

// The folds are by shooting with SciPy's DOP853 from corner to corner.
TEST_CASE("an orbit is followed across the corners of a spring with end stops, typed or as a table") {
    for (const std::string spring : {"x + 3*max(x - 1, 0) + 3*min(x + 1, 0)", "spring(x)"}) {
        const Setup setup = setupOfText(R"-(
            parameters = { w = 1 }
            states = { x = 0, v = 0 }
            tables.spring = { x = [-5, -1, 1, 5], y = [-17, -1, 1, 17] }
            equations = { x = "v", v = "0.5*cos(w*t) - 0.1*v - ()-" +
                                        spring + ")\" }");
        const BranchDiagram diagram = followBranches(setup, {"w", 0.6, 2, true});
        requireSpecialPoints(diagram, {{Fold, 1.66281329823}, {Fold, 1.21801251494}});
        COMPARE_NEAR(missAfterPeriod(diagram, diagram.special[0].point), 0, 1e-8);
    }
}

TEST_CASE("a pendulum on a constraint has the folds that it has in its angle") {
    const BranchPlan plan{"w", 5, 2, true};
    const BranchDiagram byAngle = followBranches(
        equationsOf("w = 5", "q = 0, v = 0", R"-(q = "v", v = "1.2*cos(w*t)*cos(q) - 9.81*sin(q) - 0.2*v")-"),
        plan);
    const BranchDiagram byRod = followBranches(setupOfText(R"-(
        parameters = { w = 5 }
        states = { x = 0, y = -1, vx = 0, vy = 0 }
        constraints = { rod = "sqrt(x^2 + y^2) - 1" }
        [lagrangian]
        coordinates = { x = "vx", y = "vy" }
        kinetic = "(vx^2 + vy^2)/2"
        potential = "9.81*y - 1.2*cos(w*t)*x"
        dissipation = "0.1*(vx^2 + vy^2)")-"),
                                               plan);
    requireSpecialPoints(
        byRod, {{Fold, byAngle.special.at(0).point.value}, {Fold, byAngle.special.at(1).point.value}});
    REQUIRE(byRod.special[0].point.spectrum.size() == 2);
}

TEST_CASE("an angle that goes round has the period 2π/√(I² - 1), up to its saddle-node") {
    const BranchDiagram diagram =
        followBranches(equationsOf("I = 2", "q = 0", R"-(q = "I - sin(q)")-"), {"I", 2, 0, true});
    const auto& branch = diagram.branches.at(0);
    for (const BranchPoint& point : branch.points)
        COMPARE_NEAR(point.period * std::sqrt(point.value * point.value - 1), fullCircle, 1e-7);
    REQUIRE(idOf(branch.ends[0].kind) == "homoclinic");
    COMPARE_NEAR(branch.ends[0].value, 1, 1e-6);
}

TEST_CASE("a stiff relaxation oscillation has its published period, and a canard is passed") {
    const BranchDiagram stiff =
        followBranches(defaultSetup(loadModel("van-der-pol")), {"mu", 0.1, 100, true});
    requireSpecialPoints(stiff, {});
    COMPARE_NEAR(stiff.branches.at(0).points.back().period, 162.83707, 1e-4);

    // The equations are the same under I → 1.75 - I, and so are the folds.
    const Setup neuron = equationsOf("I = 0", "v = -1, w = -0.5",
                                     R"-(v = "v - v^3/3 - w + I", w = "0.02*(v + 0.7 - 0.8*w)")-");
    const BranchDiagram diagram = followBranches(neuron, {"I", 0, 2});
    REQUIRE((diagram.special.size() == 4 && diagram.special[3].kind == Fold));
    COMPARE_NEAR(diagram.special[2].point.value + diagram.special[3].point.value, 1.75, 1e-9);
    REQUIRE(idOf(diagram.branches.at(1).ends[0].kind) == "hopf");
}

// x'' + x + x³ = 0 swings to A with the period 4 K(m)/√(1 + A²), m = A²/(2 + 2A²).
TEST_CASE("the backbone is the free swing of the undamped spring") {
    const BranchDiagram diagram = followBranches(
        hardeningSpring(), {"w", 0.5, 2.5, true, 2, Measure{Measure::Kind::Amplitude, "x"}, true});
    REQUIRE(diagram.backbones.size() == 1);
    for (const BranchPoint& point : diagram.backbones[0]) {
        const double square = point.measure * point.measure;
        COMPARE_NEAR(fullCircle / point.value,
                     4 * std::comp_ellint_1(std::sqrt(square / (2 + 2 * square))) / std::sqrt(1 + square),
                     1e-6);
    }
    REQUIRE(diagram.backbones[0].back().measure > diagram.special.at(0).point.measure);
}

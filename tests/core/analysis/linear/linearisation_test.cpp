#include "core/analysis/control/lqr.h"
#include "core/analysis/linear/phase/phase_field.h"
#include "core/analysis/linear/structure/classification.h"
#include "core/analysis/linear/structure/controllability.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/base/text.h"
#include "tests/core/analysis/linear/linear_support.h"
#include "tests/support/core/reference_data.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

Matrix matrixFromJson(const nlohmann::json& rows) {
    Matrix matrix(rows.size(), rows.at(0).size());
    for (std::size_t i = 0; i < matrix.rows(); ++i)
        for (std::size_t j = 0; j < matrix.columns(); ++j)
            matrix(i, j) = rows.at(i).at(j);
    return matrix;
}

Stability rotorStability(const char* name, double value) {
    Setup setup = bundledSetup("rotor");
    setValue(setup, name, value);
    return stabilityOf(analyseAt(setup).poles);
}

} // namespace

TEST_CASE("matches SymPy") {
    const nlohmann::json points = referenceData("linear.json").at("points");
    for (const nlohmann::json& expected : points) {
        INFO(expected.at("model").dump(), " at ", expected.at("at").dump());
        const Setup setup = bundledSetup(expected.at("model"));
        OperatingPoint point = zeroPoint(*setup.model);
        for (const auto& [name, value] : expected.at("at").items())
            setCoordinate(point, *setup.model, name, value);
        const auto [unused, linear, poles, verdict] = analyseAt(setup, {PointChoice::Kind::Fixed, point});

        REQUIRE_EQ(linear.isEquilibrium(), expected.at("equilibrium").get<bool>());
        const std::vector<LabelledMatrix> matrices = stateSpaceMatrices(*setup.model, linear);
        for (const LabelledMatrix& matrix : std::span(matrices).first(3))
            COMPARE_NEAR(largestDifference(matrix.values, matrixFromJson(expected.at(matrix.name))), 0,
                         1e-12);
        const Matrix values = matrixFromJson(expected.at("eigenvalues"));
        REQUIRE_EQ(poles.size(), values.rows());
        for (std::size_t i = 0; i < poles.size(); ++i)
            COMPARE_NEAR(std::abs(poles[i] - Complex(values(i, 0), values(i, 1))), 0, 1e-10);
        REQUIRE_EQ(controllabilityOf(linear.a, matrices[1].values, poles).dimension,
                   expected.at("controllable_states").get<std::size_t>());
        REQUIRE_EQ(observabilityOf(linear.a, linear.c, poles).dimension,
                   expected.at("observable_states").get<std::size_t>());
    }
}

TEST_CASE("rotor loses stability where it should") {
    REQUIRE_EQ(rotorStability("c", 0.09176595), Stability::Unstable);
    REQUIRE_EQ(rotorStability("c", 0.09176605), Stability::Stable);
    REQUIRE_EQ(rotorStability("J", 0.11012365), Stability::Stable);
    REQUIRE_EQ(rotorStability("J", 0.11012375), Stability::Unstable);
    REQUIRE_EQ(rotorStability("J", 2.18277675), Stability::Unstable);
    REQUIRE_EQ(rotorStability("J", 2.18277685), Stability::Stable);
}

TEST_CASE("rounding decides no stability") {
    for (const char* id : {"double-integrator", "three-springs", "quadrotor"})
        REQUIRE_EQ(stabilityOf(analyseAt(bundledSetup(id)).poles), Stability::Marginal);
    const auto freeMasses =
        analyseAt(typedSetup("x = v; y = z; v = 0.7*(y - x)/1.3; z = 0.7*(x - y)/2.9")).poles;
    REQUIRE_EQ(stabilityOf(freeMasses), Stability::Marginal);
    REQUIRE_EQ(std::ranges::count(freeMasses, Complex()), 2);
    REQUIRE_EQ(stabilityOf(polesOf(chainMatrix(30, 1e4))), Stability::Marginal);
    REQUIRE_EQ(stabilityOf(polesOf({{0, 1}, {-1, 1e-11}})), Stability::Unstable);
    REQUIRE_EQ(stabilityOf(polesOf({{0, 1}, {-1, -1e6}})), Stability::Stable);
}

TEST_CASE("says when a point is no equilibrium and holds it") {
    const Setup setup = bundledSetup("pendulum");
    const Linearisation linear = analysedAt(setup, "theta=pi/3").linear;
    COMPARE_NEAR(linear.a(1, 0), -4.905, 1e-14);
    VERIFY_CONTAINS(equilibriumNotice(*setup.model, linear).c_str(), "no equilibrium: omega");
    COMPARE_NEAR(analyseAt(setup, {PointChoice::Kind::Held, linear.point}).linear.point.inputs[0], 8.4957092,
                 5e-8);
    REQUIRE(analysedAt(setup, "theta=pi/3, u=8.4957092").linear.isEquilibrium());
    REQUIRE(!analysedAt(typedSetup("x = sin(t) - x"), "x=0").linear.isEquilibrium());

    const Setup cart = bundledSetup("cart-pole");
    Lineariser lineariser(cart);
    REQUIRE(!holdingInputs(lineariser, analysedAt(cart, "theta=0.2").linear.point));
}

TEST_CASE("finds the default point") {
    const auto blocks = analyseAt(bundledSetup("driven-blocks")).linear.point.states;
    COMPARE_NEAR(largestDifference(columnMatrix(blocks), {{7}, {15}, {0}, {0}}), 0, 1e-14);
    REQUIRE_EQ(analyseAt(typedSetup("x = v; v = u")).linear.point.states, (std::vector{0.5, 0.0}));
    REQUIRE_EQ(analyseAt(typedSetup("x = -x^3")).linear.point.states[0], 0.0);
    VERIFY_CONTAINS(messageOf<MathError>([] { analyseAt(typedSetup("x = 1 + x^2")); }), "no equilibrium");
    VERIFY_CONTAINS(messageOf<MathError>([] { analyseAt(typedSetup("x = exp(-x)")); }), "no equilibrium");
    VERIFY_CONTAINS(messageOf<MathError>([] { analysedAt(typedSetup("x = sqrt(x)"), "x=0"); }),
                    "equation for x");
}

TEST_CASE("lists each equilibrium once") {
    const auto kinds = [](const Setup& setup) {
        std::vector<std::string> found;
        for (const JudgedEquilibrium& equilibrium : judgedEquilibria(setup, zeroPoint(*setup.model)))
            found.push_back(equilibrium.verdict.kind);
        return joined(found);
    };
    REQUIRE_EQ(kinds(bundledSetup("pendulum")), "stable focus, unstable saddle");
    REQUIRE_EQ(kinds(typedSetup("x = v; v = x - x^3")), "unstable saddle, marginal centre, marginal centre");
    REQUIRE_EQ(kinds(bundledSetup("cart-pole")), "unstable saddle, marginal");
    REQUIRE_EQ(kinds(bundledSetup("double-integrator")), "marginal, grows like t");
    REQUIRE_EQ(countOf(kinds(bundledSetup("two-link-arm")), ","), 3);
    REQUIRE_EQ(countOf(kinds(typedSetup("x = x*exp(-x^2)")), "unstable"), 1);
    REQUIRE_EQ(countOf(kinds(typedSetup("x = x*exp(-x^2)")), ","), 0);
    REQUIRE_EQ(countOf(kinds(typedSetup("x = x*(1 - x/1e5)")), ","), 1);
}

TEST_CASE("finds equilibria far from the start") {
    const Setup lorenz = typedSetup("x = 10*(y - x); y = x*(28 - z) - y; z = x*y - 8/3*z");
    Lineariser lineariser(lorenz);
    const std::vector<Equilibrium> found = findEquilibria(lineariser, zeroPoint(*lorenz.model));
    REQUIRE_EQ(found.size(), 3);
    COMPARE_NEAR(found[1].point.states[0] * found[2].point.states[0], -72, 1e-10);
    COMPARE_NEAR(found[2].point.states[2], 27, 1e-12);
}

TEST_CASE("a refused point is explained") {
    VERIFY_CONTAINS(messageOf<MathError>([] { analyseAt(typedSetup("x = u - sqrt(x)")); }), "default point");
    const Setup magnet = typedSetup("y = v; v = 9 - i^2/y^2; i = 100*(u - i)");
    for (const double current : {0.0, 1.0}) {
        LqrRequest request = lqrRequestOf(magnet);
        request.setPoint = OperatingPoint{{2, 0, current}, {0, 0}};
        VERIFY_CONTAINS(messageOf<MathError>([&] { designLqr(magnet, request); }),
                        "holds v still there. The model can rest at y=2, i=6, u=6");
    }
}

TEST_CASE("gives mass damping and stiffness") {
    const LinearAnalysis blocks = analyseAt(bundledSetup("driven-blocks"));
    const auto form =
        mechanicalFormOf(blocks.model(), blocks.linear.a, energyHessian(blocks.setup, blocks.linear.point));
    COMPARE_NEAR(largestDifference(form->mass, {{1, 0}, {0, 2}}), 0, 1e-13);
    COMPARE_NEAR(largestDifference(form->damping, {{7, -4}, {-4, 4}}), 0, 1e-13);
    COMPARE_NEAR(largestDifference(form->stiffness, {{110, -60}, {-60, 60}}), 0, 1e-13);

    const LinearAnalysis cart = analyseAt(bundledSetup("cart-pole"));
    const auto coupled =
        mechanicalFormOf(cart.model(), cart.linear.a, energyHessian(cart.setup, cart.linear.point));
    COMPARE_NEAR(largestDifference(coupled->mass, {{0.7, -0.06}, {-0.06, 0.024}}), 0, 1e-15);
    COMPARE_NEAR(largestDifference(coupled->stiffness, {{0, 0}, {0, -0.588}}), 0, 1e-15);
}

TEST_CASE("copied matrices read back") {
    const std::vector<LabelledMatrix> matrices{{"A", {{0.1, -2}, {1e-7, 4}}}, {"B", Matrix(2, 0)}};
    const std::string check = "assert A[0, 0] == 0.1 and A[1, 0] == 1e-7 and B.shape == (2, 0)";
    const ProgramResult python = runPython({"-c", matrixCode(matrices, MatrixLanguage::NumPy) + check});
    REQUIRE_MESSAGE(python.status == 0, python.error);
    VERIFY_CONTAINS(matrixCode(matrices, MatrixLanguage::Matlab), "A = [0.1, -2;");
    VERIFY_CONTAINS(matrixCode(matrices, MatrixLanguage::Latex), "1 \\times 10^{-7} & 4");
}

TEST_CASE("classifies from the equations") {
    const auto titles = [](const Setup& setup) {
        const Classification kind = classify(setup);
        std::vector<std::string> found;
        for (const Finding& finding : std::span(kind.findings).first(kind.findings.size() - 2))
            found.push_back(finding.title);
        return joined(found) + ' ' + std::to_string(kind.independentInputs) + '/' +
               std::to_string(kind.degreesOfFreedom);
    };
    REQUIRE_EQ(titles(bundledSetup("double-integrator")),
               "Linear, Control-affine, Time-invariant, Fully actuated 1/1");
    REQUIRE_EQ(titles(bundledSetup("three-springs")), "Linear, Time-invariant, Unactuated 0/2");
    REQUIRE_EQ(titles(bundledSetup("driven-blocks")),
               "Affine, Control-affine, Time-invariant, Fully actuated 2/2");
    REQUIRE_EQ(titles(bundledSetup("rotor")), "Nonlinear, Control-affine, Time-invariant, Underactuated 2/3");
    REQUIRE_EQ(titles(bundledSetup("mobile-robot")),
               "Nonlinear, Control-affine, Time-invariant, Underactuated 2/3");
    REQUIRE_EQ(titles(bundledSetup("quadrotor")),
               "Nonlinear, Control-affine, Time-invariant, Underactuated 4/6");
    REQUIRE_EQ(titles(typedSetup("x = u + w + pulse(5, 1); y = 2*(u + w)")),
               "Affine, Control-affine, Time-varying, Underactuated 1/2");
    REQUIRE_EQ(titles(typedSetup("x = u*w")),
               "Nonlinear, Not control-affine, Time-invariant, Fully actuated 1/1");
    REQUIRE_EQ(classify(typedSetup("x = -sign(x)")).linearity, Linearity::Nonlinear);
    REQUIRE_EQ(classify(typedSetup("x = -cos(t)*x + a*x^3", "[parameters]\na = 0")).linearity,
               Linearity::Linear);
}

TEST_CASE("a phase field judges a pumped equilibrium by its multipliers") {
    Setup setup = typedSetup("x = y; y = -(a + 0.4*cos(2*t))*(x - b) - 0.1*y", "[parameters]\na = 1\nb = 0");
    // Mathieu's equation about x = b, in its first tongue and then beside it.
    for (const double a : {1.0, 2.0}) {
        setValue(setup, "a", a);
        setValue(setup, "b", a / 4);
        const JudgedEquilibrium rest = PhaseField(setup).equilibriaWithin({-1, -1}, {1, 1}).at(0);
        COMPARE_NEAR(rest.point.states[0], a / 4, 1e-12);
        REQUIRE_EQ(rest.verdict.stability, a == 1 ? Stability::Unstable : Stability::Stable);
    }
}

TEST_CASE("finds nullclines and their crossings") {
    PhaseField field(typedSetup("x = 1 - x^2 - y^2; y = x - y"));
    std::vector<double> grid;
    for (int i = 0; i < 30; ++i)
        grid.push_back(-2 + 0.137 * i);
    const ContourLines circle = zeroContour(
        [&](double x, double y) {
            return field.ratesAt({x, y})[0];
        },
        grid, grid);
    REQUIRE(circle.x.size() > 40);
    for (std::size_t i = 0; i + 1 < circle.x.size(); ++i)
        COMPARE_NEAR(std::hypot(circle.x[i], circle.y[i]), 1, 1e-7);
    REQUIRE(zeroContour([](double x, double) { return 1 / x; }, grid, grid).x.empty());

    const auto equilibria = field.equilibriaWithin({-2, -2}, {2, 2});
    REQUIRE_EQ(equilibria.size(), 2);
    COMPARE_NEAR(std::abs(equilibria[0].point.states[0]), std::sqrt(0.5), 1e-15);
    COMPARE_NEAR(
        PhaseField(bundledSetup("mass-spring-damper")).equilibriaWithin({-1, -1}, {1, 1})[0].point.states[0],
        0.5, 0.5e-12);
}

#include "core/analysis/control/lqr.h"
#include "core/analysis/control/weights.h"
#include "core/analysis/linear/structure/labelled_matrix.h"
#include "core/linalg/balancing.h"
#include "core/linalg/inverse.h"
#include "core/simulation/replay.h"
#include "tests/core/analysis/linear/linear_support.h"

#include "tests/support/core/reference_data.h"
#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

LqrDesign designFor(const Setup& setup, const std::string& q = "1") {
    LqrRequest request = lqrRequestOf(setup);
    request.stateWeights = parseWeights(q, namesOf(setup.model->states), {});
    return designLqr(setup, request);
}

std::vector<double> closedLoopEnd(const std::string& id, const char* preset, double until) {
    Setup setup = presetSetup(loadModel(id), preset);
    setup.controller = designFor(setup).controller;
    setup.until = until;
    return replayToFrame({setup}).lanes[0].state;
}

} // namespace

TEST_CASE("gives the published gains") {
    COMPARE_NEAR(largestDifference(designFor(bundledSetup("cart-pole"), "1,1,0,0").solution.gain,
                                   {{-1.0000, 18.6854, -1.6567, 3.4594}}),
                 0, 5e-5);
    COMPARE_NEAR(largestDifference(designFor(bundledSetup("rotor")).solution.gain,
                                   {{0.19825076, 0.08456585, 1.08442886, 0.02334605, 0.00271113},
                                    {0.0601839, 0.36343514, 0.06024776, 1.15082342, 0.35803084}}),
                 0, 5e-9);
}

TEST_CASE("double integrator matches its formula at any scale") {
    for (const double r : {1e-16, 1e-8, 1.0, 1e8, 1e16}) {
        const Matrix gain = solveLqr({{0, 1}, {0, 0}}, {{0}, {1}}, Matrix::identity(2), {{r}}).gain;
        COMPARE_NEAR(gain(0, 0) * std::sqrt(r), 1, 1e-13);
        COMPARE_NEAR(gain(0, 1) / std::sqrt(1 / r + 2 / std::sqrt(r)), 1, 1e-13);
    }
}

TEST_CASE("gain does not depend on units") {
    const LqrDesign plain = designFor(bundledSetup("cart-pole"));
    for (const auto& units : {std::array{1e6, 1.0, 1e-6, 1e3}, {1e-6, 1e6, 1e6, 1e-6}}) {
        const Matrix d = Matrix::diagonal(units);
        const Matrix back = *inverseOf(d);
        const LqrSolution scaled =
            solveLqr(rescaled(plain.a, units), 1e5 * (back * plain.b), d * d, {{1e10}});
        COMPARE_NEAR(largestDifference(1e5 * (scaled.gain * back), plain.solution.gain), 0, 1e-11);
        REQUIRE(scaled.residual < 1e-14);
    }
}

// The right gains are from Kleinman's iteration in 80-digit decimals.
TEST_CASE("stiff and nearly uncontrollable models keep their digits") {
    const auto worstError = [](const Matrix& a, const Matrix& b, std::array<double, 4> right) {
        const Matrix gain = solveLqr(a, b, Matrix::identity(4), {{1}}).gain;
        for (std::size_t i = 0; i < 4; ++i)
            right[i] = gain(0, i) / right[i] - 1;
        return largestMagnitude(right);
    };
    COMPARE_NEAR(
        worstError({{0, 0, 1, 0}, {0, 0, 0, 1}, {-1000001000, 1000, 0, 0}, {1e-3, -1e-3, 0, 0}},
                   {{0}, {0}, {1000}, {0}},
                   {5.316380672207541e-07, 4.6836193277874596e-07, 1.000000000531638, 31.638598842610683}),
        0, 1e-10);
    COMPARE_NEAR(worstError({{0, 0, 1, 0}, {0, 0, 0, 1}, {-1, 0, 0, 0}, {0, -1.000001, 0, 0}},
                            {{0}, {0}, {1}, {1}},
                            {-0.564578930051927, 1.2966304569004652, 1.2966304915979037, 0.5645796130644034}),
                 0, 1e-8);
}

TEST_CASE("agrees with SciPy") {
    std::mt19937 random(5);
    const auto drawn = [&](std::size_t rows, std::size_t columns) {
        Matrix matrix(rows, columns);
        for (double& entry : matrix.values())
            entry = std::normal_distribution<double>()(random);
        return matrix;
    };
    std::string script = "from scipy.linalg import solve_continuous_are as care\n";
    for (std::size_t n = 1; n <= 12; ++n) {
        const std::size_t m = 1 + n / 4;
        const Matrix a = drawn(n, n), b = drawn(n, m), c = drawn(n, 2), root = drawn(m, m);
        const Matrix q = c * transposed(c), r = root * transposed(root) + Matrix::identity(m);
        const std::vector<LabelledMatrix> all{
            {"A", a}, {"B", b}, {"Q", q}, {"R", r}, {"K", solveLqr(a, b, q, r).gain}};
        script += matrixCode(all, MatrixLanguage::NumPy) +
                  "np.testing.assert_allclose(K, np.linalg.solve(R, B.T @ care(A, B, Q, R)), rtol=1e-8)\n";
    }
    const ProgramResult python = runPython({"-c", script.c_str()});
    REQUIRE_MESSAGE(python.status == 0, python.error);
}

TEST_CASE("refuses what has no gain") {
    const auto refusal = [](const Setup& setup, const char* q) {
        return messageOf<MathError>([&] { designFor(setup, q); });
    };
    VERIFY_CONTAINS(refusal(typedSetup("x = v; y = z; v = u - x; z = u - y"), "1"),
                    "the mode at ±i can't be moved");
    VERIFY_CONTAINS(refusal(bundledSetup("mobile-robot"), "1"), "can't be moved");
    VERIFY_CONTAINS(refusal(bundledSetup("cart-pole"), "0,1,0,0"), "the cost can't see the mode at 0");
    VERIFY_CONTAINS(refusal(typedSetup("x = x + u"), "0"), "the cost can't see the mode at 1");
    VERIFY_CONTAINS(refusal(typedSetup("x = 1 + x^2; y = u"), "1"), "no equilibrium");
    VERIFY_CONTAINS(messageOf([] { designFor(bundledSetup("three-springs")); }), "no inputs");
}

TEST_CASE("leaves stable modes alone") {
    COMPARE_NEAR(
        largestDifference(solveLqr({{-1, 0}, {0, 0}}, {{0}, {1}}, Matrix::identity(2), {{1}}).gain, {{0, 1}}),
        0, 1e-15);
    COMPARE_NEAR(
        largestDifference(solveLqr({{-1, 0}, {0, 0}}, {{1}, {1}}, {{0, 0}, {0, 4}}, {{1}}).gain, {{0, 2}}), 0,
        1e-15);
    REQUIRE_EQ(solveLqr({{-1}}, {{1}}, {{0}}, {{1}}).gain(0, 0), 0.0);
    REQUIRE_EQ(solveLqr({{-1, 0}, {0, -2}}, {{0}, {1}}, {{1, 0}, {0, 0}}, {{1}}).gain, Matrix(1, 2));
}

TEST_CASE("checks the weights") {
    const std::vector<std::string> names{"x", "v"};
    REQUIRE_EQ(weightsText(parseWeights("2, 1/2; 0.5, 3", names, {})), "2,0.5;0.5,3");
    REQUIRE_EQ(weightsText(parseWeights("4", names, {})), "4,4");
    VERIFY_CONTAINS(messageOf([&] { parseWeights("1,2,3", names, {"--q"}); }),
                    "must be 2, one for each of x, v");
    for (const char* text : {"", ";", "1,", "1,2;3", "1,x", "1/0,1"})
        REQUIRE_MESSAGE(!messageOf([&] { parseWeights(text, names, {}); }).empty(), text);
    VERIFY_CONTAINS(messageOf([] { checkStateWeights({{-1}}); }), "positive");
    VERIFY_CONTAINS(messageOf([] { checkStateWeights({{1, 0.5}, {0, 1}}); }), "symmetric");
    VERIFY_CONTAINS(messageOf([] { checkStateWeights({{1e12, 1.1}, {1.1, 1e-12}}); }), "semidefinite");
    VERIFY_CONTAINS(messageOf([] { checkInputWeights({{0}}); }), "positive");
    VERIFY_CONTAINS(messageOf([] { checkInputWeights({{1, 1}, {1, 1}}); }), "definite");
}

TEST_CASE("a set point lets other states give way") {
    const Setup setup = bundledSetup("rotor");
    Lineariser lineariser(setup);
    const OperatingPoint wanted{{0, 0.4, 0, 0, 0}, {0, 0}};
    REQUIRE(!holdingInputs(lineariser, wanted));
    const OperatingPoint pose = restingPoseWith(lineariser, wanted, 1).value();
    REQUIRE_EQ(pose.states[1], 0.4);
    COMPARE_NEAR(lengthOf(lineariser.rates(pose)), 0, 1e-14);
}

TEST_CASE("calms the rotor and holds the quadrotor") {
    COMPARE_NEAR(lengthOf(closedLoopEnd("rotor", "self-excited", 40)), 0, 1e-6);
    const std::vector<double> hover = closedLoopEnd("quadrotor", "gusts", 30);
    const std::vector<double> expected = referenceData("trajectories.json").at("hover_in_gusts");
    for (std::size_t i = 0; i < expected.size(); ++i)
        COMPARE_NEAR(hover.at(i), expected[i], 1e-7);
}

#include "core/model/matrices/pasted_matrices.h"
#include "tests/support/core/check.h"
#include "tests/support/core/model_runs.h"

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("a full mass matrix and gyroscopic terms move as the closed forms do") {
    // The mode (1, 1) has a mass of 3 and a stiffness of 12.
    const auto coupled = lastRowOf(
        setupOfText(
            "states = { x1 = 1, x2 = 1 }\n[matrices]\nM = [[2, 1], [1, 2]]\nK = [[13, -1], [-1, 13]]"),
        1);
    COMPARE_NEAR(coupled.at("x2"), std::cos(2), 1e-11);
    COMPARE_NEAR(coupled.at("energy"), 12, 1e-10);
    const auto turning = lastRowOf(setupOfText("parameters = { g = 3 }\nstates = { v1 = 1 }\n[matrices]\nM = "
                                               "[1, 1]\nK = [0, 0]\nC = [[0, '-g'], ['g', 0]]"),
                                   1);
    COMPARE_NEAR(turning.at("v2"), -std::sin(3), 1e-11);
    COMPARE_NEAR(turning.at("work"), 0, 1e-14);
}

TEST_CASE("friction acts on matrices") {
    // Each half swing loses 2 F/k, until the spring no longer beats the friction.
    const Setup setup = setupOfText(
        "states = { x1 = 1.05 }\nmatrices = { M = 1, K = 1 }\nfriction.dry = { slip = 'v1', kinetic = 0.1 }");
    COMPARE_NEAR(lastRowOf(setup, 17).at("x1"), -0.05, 1e-9);
}

TEST_CASE("A, B, C and D give outputs") {
    const auto row = lastRowOf(setupOfText("inputs = { p = 1, q = 2 }\n[matrices]\nA = [[-1, 0], [1, 0]]\nB "
                                           "= [[1, 1], [0, 0]]\nC = [0, 2]\nD = [0, 5]"),
                               1);
    COMPARE_NEAR(row.at("y1"), 6 * std::exp(-1) + 10, 1e-11);
    CHECK_EQ(namesOf(setupOfText("matrices = { A = -1, B = [[1, 2]] }").model->inputs),
             (std::vector<std::string>{"u1", "u2"}));
}

TEST_CASE("matrices of the wrong shape have their line") {
    const auto fault = [](const std::string& text) {
        return faultOfText("inputs = { u = 0 }\n[matrices]\n" + text);
    };
    VERIFY_CONTAINS(fault("M = [1, 1]\nK = [[1, 0, 0], [0, 1, 0]]"), ":4:5: K is 2×3, but must be 2×2");
    VERIFY_CONTAINS(fault("M = [[1, 0],\n[1]]\nK = 1"), ":4:1: this row of M has 1 entry");
    VERIFY_CONTAINS(fault("M = [[2, 1], [0, 2]]\nK = [1, 1]"), "M must be symmetric");
    VERIFY_CONTAINS(fault("M = [[1, 2], [2, 1]]\nK = [1, 1]"), "positive definite");
    VERIFY_CONTAINS(fault("A = 1\nB = [[1, 2]]"), "a column for each input");
    VERIFY_CONTAINS(fault("A = [1, 1]\nB = [[0, 1]]"), "plain list");
    VERIFY_CONTAINS(fault("M = [1, 0]\nK = [1, 1]"), "0 on its diagonal in row 2");
    for (const std::string damping : {"M*K", "K + 1", "sqrt(K)"})
        VERIFY_CONTAINS(fault("M = [1, 1]\nK = [1, 1]\nC = '" + damping + "'"), "multiples of M and K");
    VERIFY_CONTAINS(fault("A = 1\nM = 1"), "M, C, K and B, or else");
    VERIFY_CONTAINS(fault("M = 1\nK = 'x1'"), "depends on a state");
}

TEST_CASE("matrices are pasted as MATLAB and NumPy write and print them") {
    const std::string wanted = "K = [[2000, -1000],\n     [-1000, 1000]]\n";
    for (const char* pasted : {"K = [2000 -1000; -1000, 1e3];", "K = 1000*[2 -1 % first\n -1 1]",
                               "K = np.array([[2., -1.],\n   [-1, 1]], dtype=float) * 1e3",
                               "K =\n\n   1.0e+03 *\n\n    2.0000   -1.0000\n   -1.0000    1.0000\n",
                               "K = [[ 2000. -1000.]\n [-1000.  1000.]]"})
        CHECK_EQ(matricesFromPaste(pasted, "[matrices]").value_or(pasted), wanted);
    CHECK_EQ(matricesFromPaste("[1 a - b; -c +2]", "").value_or(""), "[[1, \"a - b\"], [\"-c\", 2]]");

    CHECK_EQ(matricesFromPaste("C = 2*np.ones(2)", "[matrices]").value_or(""), "C = [[2, 2]]\n");

    const auto model = matricesFromPaste("k = 9;\nM = diag([1 4]);\nK = k*eye(2);\nB = [0 1]';", "");
    REQUIRE(model);
    Setup setup = setupOfText(*model);
    setup.inputs[0].amplitude = 9;
    COMPARE_NEAR(lastRowOf(setup, 1).at("x2"), 1 - std::cos(1.5), 1e-11);

    for (const char* other : {"M = [[1, 0], [0, 1]]", "[states]", "x[i]", "k*x", "K = 2*[1 0; 0 1] + M",
                              "K = [1 2; 3]", "K = [1 0; 0 1]/2"})
        CHECK_MESSAGE(!matricesFromPaste(other, ""), other);
}

TEST_CASE("Rayleigh's damping is pasted, and damps a mode as its closed form says") {
    // The mode (1, 1) has a mass of 3, a stiffness of 12, and so a damping of 12, which is critical.
    const auto model = matricesFromPaste("a = 2;\nM = [2 1; 1 2];\nK = [13 -1; -1 13];\nC = a*M + K/2;", "");
    REQUIRE(model);
    COMPARE_NEAR(lastRowOf(setupOfText("states = { x1 = 1, x2 = 1 }\n" + *model), 1).at("x2"),
                 3 * std::exp(-2), 1e-11);
}

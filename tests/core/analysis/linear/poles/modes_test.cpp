#include "core/analysis/linear/poles/modes.h"
#include "core/analysis/linear/response/spectrum.h"
#include "core/analysis/linear/structure/controllability.h"
#include "core/analysis/linear/structure/mechanical_form.h"
#include "core/linalg/balancing.h"
#include "core/linalg/least_squares.h"
#include "tests/core/analysis/linear/linear_support.h"

#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

Coverage reach(const Matrix& a, const Matrix& b) {
    return controllabilityOf(a, b, polesOf(a));
}
ModalBasis basisOf(const Matrix& a) {
    return {a, polesOf(a), indexRange(0, a.rows())};
}

} // namespace

TEST_CASE("splits three springs into its modes") {
    const LinearAnalysis analysis = analyseAt(bundledSetup("three-springs"));
    const ModalBasis basis(analysis.linear.a, analysis.poles, shapeStates(analysis.model()));
    REQUIRE_EQ(basis.modes().size(), 2);
    COMPARE_NEAR(basis.modes()[0].naturalFrequency(), std::sqrt(10), 1e-14);
    COMPARE_NEAR(basis.modes()[1].naturalFrequency(), std::sqrt(50), 1e-14);
    COMPARE_NEAR(std::abs(basis.modes()[1].shape[1] + 1.0), 0, 1e-14);

    // (-3, 0) is -1.5 of each mode, which then hold 22.5 J and 112.5 J.
    const std::vector<double> start = initialState(analysis.setup);
    COMPARE_NEAR(std::abs(basis.coordinatesOf(start)[0] + 1.5), 0, 1e-14);
    COMPARE_NEAR(basis.energyShares(start, *energyHessian(analysis.setup, analysis.linear.point))[0],
                 22.5 / 135, 1e-14);
}

TEST_CASE("modal coordinates rebuild the state") {
    for (const char* id : {"rotor", "cart-pole", "quadrotor", "double-integrator", "mobile-robot"}) {
        const ModalBasis basis = basisOf(analyseAt(bundledSetup(id)).linear.a);
        REQUIRE_MESSAGE(basis.isComplete(), id);
        std::vector<double> state(basis.modes()[0].shape.size());
        std::iota(state.begin(), state.end(), 1.0);
        COMPARE_NEAR(largestDifference(columnMatrix(basis.deviationOf(basis.coordinatesOf(state))),
                                       columnMatrix(state)),
                     0, 1e-8);
    }
    REQUIRE(basisOf({{0, 1}, {-2, -2 * std::sqrt(2)}}).isComplete());
    REQUIRE(basisOf({{0, 0, 1, 0}, {0, 0, 0, 1}, {-1, 0, 0, 0}, {0, -1, 0, 0}}).isComplete());
    REQUIRE(basisOf({{0, 0, 1, 0}, {0, 0, 0, 1}, {-1, 1, 0, 0}, {0, -1, 0, 0}}).isComplete());
    REQUIRE(!basisOf({{0, 0, 1, 0}, {0, 0, 0, 1}, {-0.25, 1, 0, 0}, {0, -0.25 - 1e-8, 0, 0}}).isComplete());
}

TEST_CASE("counts the controllable states of chains") {
    REQUIRE_EQ(reach(chainMatrix(5, 1e4), unitColumn(10, 5)).dimension, 10);
    const Coverage middle = reach(chainMatrix(5, 1), unitColumn(10, 7));
    REQUIRE_EQ(middle.dimension, 6);
    REQUIRE_EQ(polesText(middle.lostPoles), "±i, ±1.732i");

    // Mode j has a node on mass i where i j is a multiple of N + 1.
    for (const std::size_t masses : {8, 11, 23, 59})
        for (std::size_t mass = 1; mass <= masses; mass += 1 + masses / 12)
            REQUIRE_EQ(reach(chainMatrix(masses, 37.1), unitColumn(2 * masses, masses + mass - 1)).dimension,
                       2 * (masses + 1 - std::gcd(mass, masses + 1)));
}

TEST_CASE("rank does not depend on units") {
    std::mt19937 random(3);
    const auto draw = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
    for (int trial = 0; trial < 200; ++trial) {
        const std::size_t n = 3 + trial % 5;
        const std::size_t reached = 1 + trial % n;
        Matrix a(n, n);
        Matrix b(n, 1 + trial % 2);
        Matrix mixer(n, n);
        std::vector<double> units;
        for (std::size_t i = 0; i < n; ++i) {
            for (std::size_t j = 0; j < n; ++j) {
                a(i, j) = i >= reached && j < reached ? 0 : draw();
                mixer(i, j) = draw();
                if (i < reached && j < b.columns())
                    b(i, j) = draw();
            }
            units.push_back(std::pow(1e6, draw()));
        }
        const Matrix turn = rangeBasis(mixer).q;
        const Matrix hidden = rescaled(turn * a * transposed(turn), units);
        for (double& unit : units)
            unit = 1 / unit;
        REQUIRE_EQ(reach(hidden, Matrix::diagonal(units) * turn * b).dimension, reached);
    }
    REQUIRE_EQ(reach({{-1, 0}, {0, -2}}, {{1}, {1e-20}}).dimension, 2);
    REQUIRE_EQ(reach({{-1, 0}, {0, -1}}, {{0.3}, {1e-6}}).dimension, 1);
}

TEST_CASE("a level pole cannot be pushed") {
    const Linearisation level = analysedAt(bundledSetup("cart-pole"), "theta=pi/2").linear;
    REQUIRE_EQ(level.b(3, 0), 0.0);
    const Linearisation robot = analysedAt(bundledSetup("mobile-robot"), "px=0").linear;
    VERIFY_CONTAINS(describeControllability(reach(robot.a, robot.b)).c_str(),
                    "2 of the 3 states of the linearisation");
}

TEST_CASE("spectrum shows frequency and amplitude") {
    std::vector<double> times;
    std::vector<double> values;
    for (double t = 0; t < 80; t += t < 30 ? 0.02 : 0.01) {
        times.push_back(t);
        values.push_back(7 + 1.5 * std::cos(3.1 * t) + 0.4 * std::sin(7.3 * t));
    }
    const auto peaks = peaksOf(spectrumOf(times, values), 5);
    REQUIRE_EQ(peaks.size(), 2);
    COMPARE_NEAR(peaks[0].omega, 3.1, 1e-3);
    COMPARE_NEAR(peaks[0].amplitude, 1.5, 2e-3);
    COMPARE_NEAR(peaks[1].omega, 7.3, 1e-3);
    COMPARE_NEAR(peaks[1].amplitude, 0.4, 2e-3);
}

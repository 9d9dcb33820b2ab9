#include "core/analysis/linear/poles/modes.h"
#include "core/linalg/balancing.h"
#include "core/linalg/least_squares.h"
#include "tests/core/analysis/linear/linear_support.h"

#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// Real Jordan blocks of these lengths for one pole or pair, beside a simple pole at -5.
Matrix jordanForm(Complex pole, const std::vector<std::size_t>& lengths) {
    const Matrix cell = pole.imag() == 0 ? Matrix{{pole.real()}}
                                         : Matrix{{pole.real(), pole.imag()}, {-pole.imag(), pole.real()}};
    const std::size_t width = cell.rows();
    const std::size_t size = 1 + width * std::accumulate(lengths.begin(), lengths.end(), std::size_t{0});
    Matrix a(size, size);
    a(0, 0) = -5;
    std::size_t at = 1;
    for (const std::size_t length : lengths) {
        for (std::size_t k = 0; k < length; ++k, at += width) {
            placeBlock(a, at, at, cell);
            if (k > 0)
                placeBlock(a, at - width, at, Matrix::identity(width));
        }
    }
    return a;
}

/// The same map in other axes and units.
Matrix disguised(const Matrix& a, std::mt19937& random) {
    std::uniform_real_distribution draw(-1.0, 1.0);
    Matrix mixer(a.rows(), a.rows());
    for (double& entry : mixer.values())
        entry = draw(random);
    std::vector<double> units;
    while (units.size() < a.rows())
        units.push_back(std::pow(100, draw(random)));
    const Matrix turn = rangeBasis(mixer).q;
    return rescaled(turn * a * transposed(turn), units);
}

double eigenvectorResidual(const Matrix& a, const Mode& mode) {
    double worst = 0;
    for (std::size_t i = 0; i < a.rows(); ++i) {
        Complex sum = -mode.pole * mode.shape[i];
        double terms = 1e-6;
        for (std::size_t j = 0; j < a.rows(); ++j) {
            sum += a(i, j) * mode.shape[j];
            terms += std::abs(a(i, j) * mode.shape[j]);
        }
        worst = std::max(worst, std::abs(sum) / terms);
    }
    return worst;
}

} // namespace

TEST_CASE("Jordan blocks are found in any axes, and none where there are none") {
    std::mt19937 random(11);
    const std::vector<std::vector<std::size_t>> shapes{{2},    {3},    {4},    {2, 1},
                                                       {2, 2}, {3, 1}, {1, 1}, {1, 1, 1}};
    for (const Complex pole : {Complex(0, 1.3), Complex(-0.2, 2), Complex(-2), Complex(0)}) {
        for (const std::vector<std::size_t>& lengths : shapes) {
            for (int trial = 0; trial < 3; ++trial) {
                CAPTURE(pole);
                CAPTURE(lengths);
                const Matrix a = disguised(jordanForm(pole, lengths), random);
                const std::vector<Complex> poles = polesOf(a);
                const ModalBasis basis(a, poles, indexRange(0, a.rows()));
                REQUIRE_EQ(basis.modes().size(), lengths.size() + 1);
                REQUIRE(basis.isComplete());
                COMPARE_NEAR(std::abs(basis.modes().front().pole - pole), 0, 1e-12);
                REQUIRE_EQ(basis.modes().front().growthPower, lengths.front() - 1);
                for (const Mode& mode : basis.modes())
                    COMPARE_NEAR(eigenvectorResidual(a, mode), 0, 1e-9);
                const StabilityVerdict verdict = verdictOfPoles(a, poles);
                REQUIRE(verdict.stability == (pole.real() == 0 ? Stability::Marginal : Stability::Stable));
                REQUIRE_EQ(verdict.growthPower(), pole.real() == 0 ? lengths.front() - 1 : 0);
            }
        }
    }
}

TEST_CASE("poles that are close but distinct stay apart") {
    // Flutter has only just begun: the poles are i ± 5e-6, which is no rounding.
    const Matrix flutter{{0, 0, 1, 0}, {0, 0, 0, 1}, {-1, 1, 0, 0}, {-1e-10, -1, 0, 0}};
    COMPARE_NEAR(polesOf(flutter).back().real(), 5e-6, 1e-9);
    const Matrix beating{{0, 0, 1, 0}, {0, 0, 0, 1}, {-1, 1e-9, 0, 0}, {1e-9, -1, 0, 0}};
    REQUIRE_EQ(verdictOfPoles(beating, polesOf(beating)).kind, "marginal centre");
}

TEST_CASE("free masses drift, and a robot at rest does not") {
    REQUIRE_EQ(analyseAt(bundledSetup("double-integrator")).verdict.kind, "marginal, grows like t");
    REQUIRE_EQ(analyseAt(bundledSetup("quadrotor")).verdict.kind,
               "marginal, grows like t²"); // Drag takes one power.
    REQUIRE_EQ(analyseAt(bundledSetup("mobile-robot")).verdict.kind, "marginal");
}

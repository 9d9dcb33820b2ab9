#include "core/analysis/linear/response/frequency_response.h"
#include "core/analysis/linear/response/solved_response.h"
#include "core/analysis/linear/response/time_response.h"
#include "core/linalg/lu.h"
#include "tests/core/analysis/linear/linear_support.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

double phaseOf(const char* equations, double omega) {
    return transferOf(typedSetup(equations), "u", "x").solvedAt(omega).phase;
}

} // namespace

TEST_CASE("rotor matches Python control") {
    const TransferFunction response = transferOf(bundledSetup("rotor"), "u1", "x2");
    for (const FrequencyPoint expected : {FrequencyPoint{1, 0.18232283, -4.1926},
                                          {1.5, 2.25360772, -66.7013},
                                          {2.25, 7.47502828, -223.0429}}) {
        for (const FrequencyPoint point : {response.at(expected.omega), response.solvedAt(expected.omega)}) {
            COMPARE_NEAR(point.gain, expected.gain, 5e-9);
            COMPARE_NEAR(point.phase, expected.phase, 5e-5);
        }
    }
}

TEST_CASE("a long chain's response has its digits, in a band or with every state coupled") {
    constexpr std::size_t masses = 24;
    Channel chain{chainMatrix(masses, 1), columnOf(unitColumn(2 * masses, masses), 0),
                  columnOf(unitColumn(2 * masses, masses - 1), 0)};
    // The far end follows the force on the first mass as 1/U(1 - ω²/2), with Chebyshev's polynomial U.
    const auto farEnd = [](double omega) {
        const Complex angle = std::acos(Complex(1 - omega * omega / 2));
        return std::abs(std::sin(angle) / std::sin((masses + 1.0) * angle));
    };
    std::vector<double> omegas;
    for (int k = 1; k <= 30; ++k)
        omegas.push_back(0.13 * k);
    for (const FrequencyPoint& point : solvedResponse(TransferFunction(chain), omegas))
        COMPARE_NEAR(point.gain / farEnd(point.omega), 1, 1e-11);

    // The same in a mirror, and to the first mass, which follows as U(N - 1)/U(N).
    const Matrix ones = columnMatrix(std::vector(2 * masses, 1.0));
    const Matrix mirror = Matrix::identity(2 * masses) - (1.0 / masses) * (ones * transposed(ones));
    const Channel dense{mirror * chain.a * mirror, mirror * chain.b, columnOf(mirror, 0)};
    for (const FrequencyPoint& point : solvedResponse(TransferFunction(dense), omegas)) {
        const Complex angle = std::acos(Complex(1 - point.omega * point.omega / 2));
        COMPARE_NEAR(point.gain / farEnd(point.omega),
                     std::abs(std::sin(1.0 * masses * angle) / std::sin(angle)),
                     1e-10 * point.gain / farEnd(point.omega));
    }
}

TEST_CASE("the far end of a lightly damped chain has its gain and its whole lag") {
    constexpr std::size_t masses = 60;
    constexpr double damping = 1e-6;
    Matrix a = chainMatrix(masses, 1);
    for (std::size_t i = masses; i < 2 * masses; ++i)
        for (std::size_t j = 0; j < masses; ++j)
            a(i, masses + j) = damping * a(i, j);
    const TransferFunction response(
        {a, columnOf(unitColumn(2 * masses, masses), 0), columnOf(unitColumn(2 * masses, masses - 1), 0)});
    REQUIRE_EQ(response.zeros().size(), masses - 1);
    COMPARE_NEAR(response.zeros().front().real() * damping, -1, 1e-9);
    // Each link has the stiffness 1 + iωc. Below ω = 1 lie 20 modes, and below 3 all of them.
    for (const auto& [omega, modes] : {std::pair(1.0, 20), {3.0, 60}}) {
        const Complex link(1, omega * damping);
        const Complex angle = std::acos(1.0 - omega * omega / 2 / link);
        const double gain = std::abs(std::sin(angle) / std::sin((masses + 1.0) * angle) / link);
        for (const FrequencyPoint point : {response.at(omega), response.solvedAt(omega)}) {
            COMPARE_NEAR(point.gain / gain, 1, 1e-9);
            COMPARE_NEAR(point.phase, -180 * modes, 0.1);
        }
    }
}

TEST_CASE("phase needs no grid") {
    const char* pair = "x = v; y = z; v = -2*x + y + u; z = x - 2*y";
    for (const auto& [omega, phase] : {std::pair(0.5, 0), {1.2, -180}, {1.6, 0}, {2, -180}})
        COMPARE_NEAR(phaseOf(pair, omega), phase, 1e-12);
    COMPARE_NEAR(phaseOf("x = -x - u", 1), -225, 1e-12);
    COMPARE_NEAR(phaseOf("x = x + u", 1), -135, 1e-12);
    COMPARE_NEAR(phaseOf("x = v; v = u", 3), -180, 1e-12);
    COMPARE_NEAR(phaseOf("x = v; v = -u", 3), -360, 1e-12);
    // (1 - s)/(1 + s)²: the zero on the right lags too.
    COMPARE_NEAR(phaseOf("x = -x + 2*y - u; y = u - y", std::sqrt(3)), -180, 1e-12);
}

TEST_CASE("far end of a long chain keeps its digits") {
    constexpr std::size_t masses = 40;
    const TransferFunction response({chainMatrix(masses, 1), columnOf(unitColumn(2 * masses, masses), 0),
                                     columnOf(unitColumn(2 * masses, masses - 1), 0)});
    const double decay = std::acosh(3.5); // At ω = 3 each mass moves e^decay times less than the last.
    const FrequencyPoint point = response.solvedAt(3);
    COMPARE_NEAR(point.gain * std::sinh((masses + 1) * decay) / std::sinh(decay), 1, 1e-12);
    COMPARE_NEAR(point.phase, -180.0 * masses, 1e-9);
    REQUIRE_EQ(resonancesOf(response).size(), masses);
}

TEST_CASE("factors agree with the direct solution") {
    for (const char* id :
         {"rotor", "driven-blocks", "cart-pole", "quadrotor", "two-link-arm", "nonlinear-chain"}) {
        const LinearAnalysis analysis = analyseAt(bundledSetup(id));
        for (std::size_t input = 0; input < analysis.model().inputs.size(); ++input) {
            for (std::size_t target = 0; target < responseTargets(analysis.model()).size(); ++target) {
                const Channel channel = channelOf(analysis.model(), analysis.linear, {input, target});
                // (iω - A) x = b, as a real system of twice the size.
                const std::size_t n = channel.b.size();
                Matrix system(2 * n, 2 * n);
                for (const std::size_t corner : {std::size_t(0), n}) {
                    placeBlock(system, corner, corner, -1.0 * channel.a);
                    placeBlock(system, corner, n - corner, (corner == 0 ? -1.7 : 1.7) * Matrix::identity(n));
                }
                std::vector<double> x = channel.b;
                x.resize(2 * n);
                Lu(system).solve(x);
                const Complex direct(
                    std::inner_product(channel.c.begin(), channel.c.end(), x.begin(), channel.d),
                    std::inner_product(channel.c.begin(), channel.c.end(), x.begin() + n, 0.0));
                const FrequencyPoint point = TransferFunction(channel).at(1.7);
                COMPARE_NEAR(std::abs(std::polar(point.gain, point.phase * std::numbers::pi / 180) - direct),
                             0, 1e-11 * std::abs(direct));
            }
        }
    }
}

TEST_CASE("absorber peaks at its optimum") {
    const auto optimum =
        resonancesOf(transferOf(presetSetup(loadModel("absorber"), "den-hartog"), "u", "x1"));
    REQUIRE_EQ(optimum.size(), 2);
    COMPARE_NEAR(std::max(optimum[0].gain, optimum[1].gain), 6.408, 5e-4);

    // The defaults are that optimum to five digits. These peaks are NumPy's, from the closed form.
    const auto peaks = resonancesOf(transferOf(bundledSetup("absorber"), "u", "x1"));
    COMPARE_NEAR(peaks[0].gain, 6.40729515, 1e-8);
    COMPARE_NEAR(peaks[1].gain, 6.40864666, 1e-8);
    REQUIRE(resonancesOf(transferOf(bundledSetup("cart-pole"), "F", "theta")).empty());
}

TEST_CASE("second order system matches its formulas") {
    const TransferFunction response = transferOf(bundledSetup("mass-spring-damper"), "u", "x");
    const double zeta = 0.25 / std::sqrt(2);
    const double damped = std::sqrt(2 - 0.0625);
    const auto peaks = resonancesOf(response);
    REQUIRE_EQ(peaks.size(), 1);
    COMPARE_NEAR(peaks[0].omega, std::sqrt(2 - 0.125), 1e-13);
    COMPARE_NEAR(peaks[0].gain, 0.5 / (2 * zeta * std::sqrt(1 - zeta * zeta)), 1e-13);

    const auto step = [&](double t) {
        return 0.5 - 0.5 * std::exp(-t / 4) * (std::cos(damped * t) + std::sin(damped * t) / (4 * damped));
    };
    const TimeResponse samples = timeResponseOf(response);
    for (std::size_t i = 0; i < samples.time.size(); ++i) {
        const double t = samples.time[i];
        COMPARE_NEAR(samples.step[i], step(t), 1e-9);
        COMPARE_NEAR(samples.impulse[i], std::exp(-t / 4) * std::sin(damped * t) / damped, 1e-9);
    }
    COMPARE_NEAR(*samples.measures->overshoot, 100 * std::exp(-std::numbers::pi / (4 * damped)), 1e-7);
    COMPARE_NEAR(samples.measures->peakTime, std::numbers::pi / damped, 1e-8);
    // The sixth turning point is the last one outside the band.
    const double settling = *samples.measures->settlingTime;
    COMPARE_NEAR(step(settling), 0.49, 1e-9);
    REQUIRE_EQ(std::floor(settling * damped / std::numbers::pi), 6.0);
}

TEST_CASE("stiff lag rises like its slow pole") {
    const StepMeasures measures =
        *timeResponseOf(transferOf(typedSetup("x = -x - 3*y; y = 1e6*(u - y)"), "u", "x")).measures;
    COMPARE_NEAR(measures.finalValue, -3, 1e-14);
    COMPARE_NEAR(*measures.riseTime, std::log(9), 1e-8);
    COMPARE_NEAR(*measures.settlingTime, std::log(50) + 1e-6, 1e-8);
    REQUIRE_EQ(*measures.overshoot, 0.0);
}

TEST_CASE("what does not settle has no measures") {
    for (const char* equations : {"x = x + u", "x = u", "x = v; v = u - x"})
        REQUIRE_MESSAGE(!timeResponseOf(transferOf(typedSetup(equations), "u", "x")).measures, equations);
    const TransferFunction apart = transferOf(typedSetup("x = -x; y = u - y"), "u", "x");
    REQUIRE(apart.isZero());
    REQUIRE_EQ(apart.solvedAt(1).gain, 0.0);
    REQUIRE_EQ(largestMagnitude(timeResponseOf(apart).step), 0.0);
}

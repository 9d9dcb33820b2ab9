#include "core/analysis/comparison/scoreboard.h"
#include "core/analysis/comparison/step_matrix.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"
#include "tests/support/core/reference_data.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

namespace {

ModeResponse responseOf(std::string_view id, const MethodOptions& options = {}) {
    return {methodNamed(id), options};
}

} // namespace

TEST_CASE("three springs matches the closed forms") {
    const nlohmann::json reference = referenceData("damping.json").at("integrators");
    const ModelModes modes = modesOf(defaultSetup(loadModel("three-springs")));
    REQUIRE_EQ(reference.size(), 6);
    for (const auto& [id, results] : reference.items()) {
        const std::vector<ModeDistortion> found = responseOf(id).of(modes, 1.0 / 30);
        REQUIRE_EQ(found.size(), 2);
        for (int i = 0; i < 2; ++i) {
            const nlohmann::json& expected = results.at(i);
            COMPARE_NEAR(found[i].omega(), expected.at("omega"), 1e-13);
            COMPARE_NEAR(found[i].numericalDampingRatio(), expected.at("numerical_damping_ratio"), 1e-13);
            COMPARE_NEAR(found[i].frequencyError(), expected.at("frequency_error"), 1e-13);
        }
    }
}

TEST_CASE("stability function is what a step does") {
    const Complex z(-0.7, 1.9);
    for (const Method& method : methods()) {
        if (!method.tableau)
            continue;
        const Matrix step = *stepMatrix(method, {}, {{z.real(), -z.imag()}, {z.imag(), z.real()}}, {}, 1);
        COMPARE_NEAR(std::abs(StabilityFunction(*method.tableau)(z) - Complex(step(0, 0), step(1, 0))), 0,
                     1e-13);
    }
}

TEST_CASE("stable limits are the textbooks") {
    const std::pair<const char*, double> limits[] = {{"euler", 0},
                                                     {"heun", 0},
                                                     {"kutta3", std::numbers::sqrt3},
                                                     {"rk4", 2 * std::numbers::sqrt2},
                                                     {"verlet", 2},
                                                     {"symplectic-euler", 2}};
    for (const auto& [id, limit] : limits)
        COMPARE_NEAR(responseOf(id).stableLimit(), limit, 1e-9);
    COMPARE_NEAR(responseOf("yoshida4").stableLimit(), 1.5734, 1e-4);
    COMPARE_NEAR(responseOf("newmark", {.beta = 1.0 / 6}).stableLimit(), std::sqrt(12.0), 1e-9);
    REQUIRE_EQ(responseOf("newmark", {.gamma = 0.45}).stableLimit(), 0);
    for (const char* id :
         {"implicit-euler", "trapezoid", "gauss6", "radau5", "newmark", "generalized-alpha", "exact"})
        REQUIRE_MESSAGE(std::isinf(responseOf(id).stableLimit()), id);
}

TEST_CASE("structural methods damp as their settings say") {
    for (const double rhoInf : {0.0, 0.5, 0.8})
        COMPARE_NEAR(responseOf("generalized-alpha", {.rhoInf = rhoInf}).spectralRadius(1e6), rhoInf, 2e-4);
    // To first order Newmark adds (γ - 1/2) ω dt/2.
    COMPARE_NEAR(responseOf("newmark", {.beta = 0.3025, .gamma = 0.6})
                     .of(Complex(0, 1), 0.001)
                     .numericalDampingRatio(),
                 5e-5, 1e-10);
}

TEST_CASE("phase is followed past half a turn") {
    // Gauss 4 turns by 2 atan2(x/2, 1 - x²/12), and implicit Euler by atan x.
    COMPARE_NEAR(responseOf("gauss4").of(Complex(0, 1), 4).apparent.imag(), std::atan2(2, -1.0 / 3) / 2,
                 1e-14);
    COMPARE_NEAR(responseOf("implicit-euler").of(Complex(0, 1), 10).apparent.imag(), std::atan(10.0) / 10,
                 1e-14);
}

TEST_CASE("modes are those of the real step on a coupled model") {
    // The rotor's slowest decay, read from a long run near the origin, for methods that couple the modes.
    Setup setup = defaultSetup(loadModel("rotor"));
    const ModelModes modes = modesOf(setup);
    ModelSystem system(setup);
    for (const char* id : {"symplectic-euler", "verlet", "generalized-alpha"}) {
        const double step = 0.1;
        const auto all = responseOf(id).of(modes, step);
        const Complex s = std::ranges::max(all, {}, [](const ModeDistortion& mode) {
                              return mode.apparent.real();
                          }).apparent;
        const auto integrator = makeIntegrator(methodNamed(id), {}, system);
        std::vector<double> state{1e-20, 0, 0, 0, 0};
        std::vector<double> x;
        double work = 0;
        for (int i = 0; i < 8000; ++i) {
            REQUIRE(!integrator->advance(system, {i * step, (i + 1) * step, step}, state, work));
            x.push_back(state[1]);
        }
        // One mode alone obeys x₂ = 2 Re R x₁ - |R|² x₀.
        const Complex factor = std::exp(s * step);
        const auto last = std::span(x).last(3);
        COMPARE_NEAR(last[2], 2 * factor.real() * last[1] - std::norm(factor) * last[0],
                     1e-8 * std::hypot(last[0], last[2]));
    }
}

TEST_CASE("fastest mode of a long chain is estimated") {
    Setup setup = defaultSetup(loadModel("chain"));
    setValue(setup, "N", 60);
    ModelSystem system(setup);
    const std::vector<double> rest(120);
    const ModelModes estimate = modesAt(system, rest, 10);
    REQUIRE(!estimate.isComplete());
    COMPARE_NEAR(estimate.fastestRate() / modesAt(system, rest, 120).fastestRate(), 1, 2e-3);
}

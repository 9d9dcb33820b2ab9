#include "core/analysis/comparison/step_advice.h"
#include "core/linalg/exponential.h"
#include "tests/core/analysis/linear/linear_support.h"
#include "tests/support/core/reference_data.h"

#include <numbers>
#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

constexpr double halfTurn = std::numbers::pi;

StabilityVerdict verdictOn(const std::string& equations, const std::string& signal = "0") {
    Setup setup = typedSetup(equations);
    setSignal(setup, "u", parseSignal(signal, {}));
    return analyseAt(setup).verdict;
}

void checkMultipliers(const StabilityVerdict& verdict, const std::vector<Complex>& expected,
                      double tolerance) {
    REQUIRE(verdict.floquet.has_value());
    const std::vector<Complex> found = verdict.floquet->multipliers();
    REQUIRE_EQ(found.size(), expected.size());
    const std::vector<std::size_t> matches = nearestMatches(expected, found);
    for (std::size_t k = 0; k < expected.size(); ++k)
        COMPARE_NEAR(std::abs(found[matches[k]] - expected[k]), 0, tolerance * std::abs(expected[k]));
}

/// y' = diag(a, b) y, seen from axes that turn at 1 rad/s. Its multipliers over π are -e^(a π) and -e^(b π).
std::string turningSystem(double a, double b) {
    const std::string ta = "(" + std::to_string(a) + ")";
    const std::string tb = "(" + std::to_string(b) + ")";
    const std::string mixed = "(" + ta + " - " + tb + ")*sin(t)*cos(t)";
    return "x = (" + ta + "*cos(t)^2 + " + tb + "*sin(t)^2)*x + (" + mixed + " - 1)*y; y = (" + mixed +
           " + 1)*x + (" + ta + "*sin(t)^2 + " + tb + "*cos(t)^2)*y";
}

} // namespace

TEST_CASE("multipliers agree with SciPy") {
    for (const auto& row : referenceData("floquet.json")) {
        const std::string equations = row["equations"];
        CAPTURE(equations);
        std::vector<Complex> expected;
        for (const auto& pair : row["multipliers"])
            expected.emplace_back(pair[0], pair[1]);
        const StabilityVerdict verdict = verdictOn(equations);
        checkMultipliers(verdict, expected, 1e-9);
        COMPARE_NEAR(verdict.floquet->period / row["period"].get<double>(), 1, 1e-12);
    }
}

TEST_CASE("a repeated multiplier of size 1 is said to grow only where it lacks eigenvectors") {
    // x = (t + sin t) y grows, though both multipliers are 1.
    VERIFY_CONTAINS(variationNotice(verdictOn("x = (1 + cos(t))*y; y = 0")), "grow like t");
    CHECK(variationNotice(verdictOn("x = y; y = -(0.5 + 0.1*cos(t))*x")).find("grow") == std::string::npos);
    const std::pair<std::string, std::size_t> powers[]{
        {"x = (1 + cos(t))*y; y = 0", 1},
        {"x = (1e-5 + cos(t))*y; y = 0", 1},
        {"x = (1 + cos(t))*y; y = z; z = 0", 2},
        {"x = v; y = z; v = (0.3 + 0.1*cos(t))*(y - x); z = (0.3 + 0.1*cos(t))*(x - y)/1.3", 1},
        {"x = 0.3*v + (1 + cos(t))*y; v = -0.3*x + (1 + cos(t))*z; y = 0.3*z; z = -0.3*y", 1},
        // The monodromy matrix is the identity, its negative, or two like rotations.
        {"x = cos(t)*y; y = 0", 0},
        {"x = (1 + cos(t))*y; y = -(1 + cos(t))*x", 0},
        {turningSystem(0, 0) + " + 0*cos(t); z = sin(2*t)*z", 0},
        {"x = v; v = -(0.5 + 0.1*cos(t))*x; y = z; z = -(0.5 + 0.1*cos(t))*y", 0}};
    for (const auto& row : powers) {
        CAPTURE(row.first);
        const StabilityVerdict verdict = verdictOn(row.first);
        REQUIRE(verdict.floquet.has_value());
        CHECK_EQ(verdict.growthPower(), row.second);
    }
}

TEST_CASE("no smooth pulse of a coefficient is too narrow to count") {
    // For one state the exponent is the mean of the coefficient, and a Gaussian's area is its width times √π.
    for (const std::string width : {"1e-2", "1e-4", "1e-7"}) {
        CAPTURE(width);
        const std::string pulse = "exp(-((mod(t, 2) - 0.7313)/" + width + ")^2)/" + width;
        const double mean = std::sqrt(halfTurn) / 2 - 0.1;
        COMPARE_NEAR(verdictOn("x = (" + pulse + " - 0.1)*x").growthRate, mean, 1e-7);
        COMPARE_NEAR(verdictOn("x = (u + 3*cos(pi*t) - 0.1)*x", pulse).growthRate, mean, 1e-7);
    }
    // The mean of w/(w² + sin² t) is 1/√(1 + w²).
    COMPARE_NEAR(verdictOn("x = (1e-6/(1e-12 + sin(t - 0.3)^2) - 0.5)*x").growthRate, 0.5, 1e-6);
    COMPARE_NEAR(verdictOn("x = (1e5*(sin(t - 1) > cos(1e-5*pi)) - 0.5)*x").growthRate, 0.5, 1e-5);
}

TEST_CASE("poles that are stable at every moment do not decide") {
    const LinearAnalysis analysis = analyseAt(typedSetup(turningSystem(0.5, -1)));
    REQUIRE(stabilityOf(analysis.poles) == Stability::Stable);
    REQUIRE(analysis.verdict.stability == Stability::Unstable);
    COMPARE_NEAR(analysis.verdict.growthRate, 0.5, 1e-11);
}

TEST_CASE("the note on physical growth goes by the multipliers") {
    VERIFY_CONTAINS(physicalGrowthNote(typedSetup(turningSystem(0.5, -1))).value_or(""), "every 1.");
    REQUIRE_FALSE(physicalGrowthNote(typedSetup("x = (2*cos(t) - 1)*x")).has_value());
}

TEST_CASE("multipliers keep their digits over hundreds of decades") {
    for (const auto& [a, b] : {std::pair(-0.01, -12.0), {0.3, -200.0}, {-150.0, -170.0}, {100.0, -100.0}}) {
        CAPTURE(b);
        const StabilityVerdict verdict = verdictOn(turningSystem(a, b));
        checkMultipliers(verdict, {-std::exp(a * halfTurn), -std::exp(b * halfTurn)}, 1e-8);
    }
    // It sinks by 87 decades and comes back within the period.
    COMPARE_NEAR(verdictOn("x = (0.01 - 100*sin(t))*x").growthRate, 0.01, 1e-9);
}

TEST_CASE("the largest exponent is found where multipliers underflow") {
    for (const auto& [a, b] : {std::pair(0.02, -1e5), {0.0, -2e4}, {-0.3, -1e7}, {-3000.0, -3100.0}}) {
        StabilityAnalyser analyser(typedSetup(turningSystem(a, b)));
        COMPARE_NEAR(analyser.verdictAt({{0, 0}, {0, 0}}, Multipliers::Largest).growthRate, a, 1e-8);
    }
}

TEST_CASE("a square wave gives the product of two exponentials") {
    const Matrix monodromy =
        exponential(2 * Matrix{{0, 1}, {-0.3, -0.1}}) * exponential(2 * Matrix{{0, 1}, {-1.1, -0.1}});
    checkMultipliers(verdictOn("x = v; v = -0.1*v - (0.7 + 0.4*square(0.25))*x"), eigenvalues(monodromy),
                     1e-10);
    const StabilityVerdict pumped =
        verdictOn("x = v; v = -0.1*v - (0.7 + u)*sin(x)", "square(amplitude=0.4, frequency=0.25)");
    checkMultipliers(pumped, eigenvalues(monodromy), 1e-10);
    VERIFY_CONTAINS(variationNotice(pumped), "signal of u");
}

TEST_CASE("a shaken pendulum stands upside down") {
    const Setup setup = typedSetup("x = v; v = -0.1*v - (1 + 200*cos(50*t))*sin(x)");
    const auto equilibria = judgedEquilibria(setup, zeroPoint(*setup.model));
    REQUIRE_EQ(equilibria.size(), 2);
    COMPARE_NEAR(std::abs(equilibria[1].point.states[0]), halfTurn, 1e-12);
    COMPARE_NEAR(equilibria[1].verdict.growthRate, -0.05, 1e-9);
}

TEST_CASE("the default point rests at all times if any does") {
    const LinearAnalysis analysis = analyseAt(typedSetup("x = v; v = -0.1*v - (0.2 + 0.1*cos(t))*x + x^3"));
    REQUIRE_EQ(analysis.linear.point.states, std::vector<double>{0, 0});
}

TEST_CASE("without damping a bounded motion is marginal, not unstable by rounding") {
    std::mt19937 random(5);
    for (int trial = 0; trial < 20; ++trial) { // Between the first two tongues.
        const std::string delta = std::to_string(std::uniform_real_distribution(0.4, 0.9)(random));
        REQUIRE_EQ(verdictOn("x = v; v = -(" + delta + " + 0.2*cos(t))*x").growthRate, 0.0);
    }
    // Two free masses have a double multiplier of 1.
    REQUIRE_EQ(verdictOn("x = v; y = z; v = (0.3 + 0.1*cos(t))*(y - x); z = (0.3 + 0.1*cos(t))*(x - y)/1.3")
                   .growthRate,
               0.0);
    COMPARE_NEAR(verdictOn("x = v; v = -2e-8*v - (0.6 + 0.2*cos(t))*x").growthRate, -1e-8, 1e-11);
}

TEST_CASE("variation without a period is undecided") {
    for (const std::string term :
         {"cos(t) + cos(sqrt(2)*t)", "exp(-t)", "step(5)", "t", "sin(t^2)", "pulse(900, 1e-6)", "u"}) {
        CAPTURE(term);
        const StabilityVerdict verdict =
            verdictOn("x = v; v = -0.1*v - (2 + " + term + ")*x", "chirp(amplitude=1)");
        REQUIRE(verdict.stability == Stability::Undecided);
        REQUIRE(std::isnan(verdict.growthRate));
        VERIFY_CONTAINS(variationNotice(verdict), "poles don't decide");
    }
    VERIFY_CONTAINS(variationNotice(verdictOn("x = v; v = -1e16*(1 + 0.1*cos(t))*x")), "too many to follow");
}

TEST_CASE("time that leaves A constant raises no alarm") {
    for (const std::string force :
         {"cos(t)", "t^2", "u", "w*cos(t)*x", "x*(sin(t)^2 + cos(t)^2 - 2)", "x^3*exp(-t)"}) {
        CAPTURE(force);
        Setup setup = typedSetup("x = v; v = -0.1*v - x + " + force);
        setSignal(setup, "u", parseSignal("chirp(amplitude=1)", {}));
        const StabilityVerdict verdict = analysedAt(setup, "x=0").verdict;
        REQUIRE(verdict.polesDecide());
        REQUIRE_EQ(variationNotice(verdict), "");
        COMPARE_NEAR(verdict.growthRate, -0.05, 1e-14);
    }
}

TEST_CASE("a signal that would move the point is held, and named") {
    const StabilityVerdict verdict = verdictOn("x = v; v = -v - sin(x) + u*(1 + x)", "sine(amplitude=1)");
    REQUIRE(verdict.polesDecide());
    REQUIRE_EQ(verdict.heldInputs, std::vector<std::string>{"u"});
    COMPARE_NEAR(verdictOn("x = (u - 1)*x", "sine(amplitude=0, offset=3)").growthRate, 2, 1e-15);
}

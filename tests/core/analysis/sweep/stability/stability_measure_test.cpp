#include "core/analysis/sweep/stability/stability_measure.h"
#include "core/analysis/sweep/sweep.h"
#include "tests/core/analysis/linear/linear_support.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

Setup sweptSetup(const std::string& equations, double start = 0.5) {
    Setup setup = typedSetup(equations, "[parameters]\nmu = 1\nnu = 1\n");
    setValue(setup, "x", start);
    return setup;
}

SweepResult stabilityOver(const Setup& setup, std::vector<SweepAxis> axes,
                          const SweepExecution& execution = {}) {
    return runSweep(setup, {std::move(axes), {{Measure::Kind::Stability}}}, execution);
}

/// `expected` gives NaN where there should be no value.
void checkRates(const SweepResult& result, const std::function<double(double, double)>& expected,
                double tolerance = 1e-9) {
    for (std::size_t point = 0; point < result.plan.pointCount(); ++point) {
        const std::vector<double> values = result.plan.valuesAt(point);
        CAPTURE(values);
        const double found = result.passes[0][point].measures[0];
        if (const double wanted = expected(values.front(), values.back()); std::isnan(wanted))
            REQUIRE(std::isnan(found));
        else
            COMPARE_NEAR(found, wanted, tolerance);
    }
}

std::string caveatsOf(const SweepResult& result) {
    std::string text;
    for (const StabilityCaveat& caveat : stabilityCaveats(result))
        text += caveat.sentence;
    return text;
}

} // namespace

TEST_CASE("a sweep stops at a fold and does not jump to the other sheet") {
    for (const std::size_t count : {2, 3, 7, 200}) {
        const SweepResult result = stabilityOver(sweptSetup("x = mu + x - x^3", -1), {{"mu", -1, 1, count}});
        checkRates(result, [](double mu, double) {
            double x = -2;
            for (int step = 0; step < 200; ++step)
                x -= (mu + x - x * x * x) / (1 - 3 * x * x);
            return mu > 0.3849001795 ? NAN : 1 - 3 * x * x;
        });
        VERIFY_CONTAINS(caveatsOf(result), "lost at mu = 0.3849,");
    }
}

TEST_CASE("a sweep goes straight through a crossing, even on a point") {
    for (const std::size_t count : {2, 3, 8, 201}) {
        const SweepResult result = stabilityOver(sweptSetup("x = mu*x - x^2", 2), {{"mu", 1, -1, count}});
        checkRates(result, [](double mu, double) { return -mu; });
        REQUIRE_EQ(caveatsOf(result), "");
    }
    checkRates(stabilityOver(sweptSetup("x = mu*x - x^3"), {{"mu", -1, 1, 5}}),
               [](double mu, double) { return mu; });
}

TEST_CASE("a branch ends at the tip of its pitchfork or fold") {
    const auto below = [](double rate, double mu) { return mu < 0 ? NAN : rate; };
    for (const std::size_t count : {2, 4, 5, 101}) {
        const SweepResult fork = stabilityOver(sweptSetup("x = mu*x - x^3", 2), {{"mu", 1, -1, count}});
        checkRates(fork, [&](double mu, double) { return below(-2 * mu, mu); });
        VERIFY_CONTAINS(caveatsOf(fork), "lost at mu = 0,");
        checkRates(stabilityOver(sweptSetup("x = mu - x^2"), {{"mu", 1, -1, count}}),
                   [&](double mu, double) { return below(-2 * std::sqrt(mu), mu); });
    }
}

TEST_CASE("a sweep begins where there is an equilibrium to follow") {
    checkRates(stabilityOver(sweptSetup("x = mu - x^2"), {{"mu", -1, 1, 129}}),
               [](double mu, double) { return -2 * std::sqrt(mu); });
    // Without gravity the pendulum rests at any angle.
    const SweepResult result = stabilityOver(sweptSetup("x = -mu*sin(x)"), {{"mu", 0, 1, 5}});
    checkRates(result, [](double mu, double) { return -mu; });
    REQUIRE_EQ(caveatsOf(result), "");
}

TEST_CASE("an equilibrium is followed round corners, turns and long ranges") {
    checkRates(stabilityOver(sweptSetup("x = mu - x - 3*max(x - 1, 0)"), {{"mu", 0, 7, 4}}),
               [](double mu, double) { return mu < 1 ? -1 : -4; });
    checkRates(stabilityOver(sweptSetup("x = exp(mu^2) - exp(x)"), {{"mu", -1, 1, 5}}),
               [](double mu, double) { return -std::exp(mu * mu); });
    checkRates(stabilityOver(sweptSetup("x = 1 - mu*x^2", 50), {{"mu", 1e-4, 1e4, 3, true}}),
               [](double mu, double) { return -2 * std::sqrt(mu); });
}

TEST_CASE("a map is filled round a slanting fold, alike in any shard") {
    const Setup setup = sweptSetup("x = mu - nu*sin(x)");
    const std::vector<SweepAxis> axes{{"mu", 0, 2, 19}, {"nu", 0.13, 2.03, 21}};
    const SweepResult whole = stabilityOver(setup, axes);
    checkRates(whole, [](double mu, double nu) { return -std::sqrt(nu * nu - mu * mu); });
    const SweepResult part = stabilityOver(setup, axes, {.shard = {2, 3}, .threads = 1});
    REQUIRE_EQ(part.equilibrium.lostAt, whole.equilibrium.lostAt);
    for (std::size_t k = 0; k < part.passes[0].size(); ++k)
        REQUIRE_EQ(std::bit_cast<std::uint64_t>(part.passes[0][k].measures[0]),
                   std::bit_cast<std::uint64_t>(whole.passes[0][part.firstPoints[0] + k].measures[0]));
}

TEST_CASE("a map finds Mathieu's boundaries") {
    const Setup setup = sweptSetup("x = v; v = -(mu - 2*cos(2*t))*x");
    double sign = 1; // Unstable below the first.
    for (const double boundary : {-0.4551386, -0.1102488, 1.8591081, 3.9170248, 4.3713010}) {
        const SweepResult result =
            stabilityOver(setup, {{"mu", boundary - sign * 1e-6, boundary + sign * 1e-6, 2}});
        REQUIRE_GT(result.passes[0][0].measures[0], 0);
        REQUIRE_EQ(result.passes[0][1].measures[0], 0.0);
        sign = -sign;
    }
}

TEST_CASE("a sweep says what its numbers leave out") {
    const std::vector<SweepAxis> axes{{"mu", 1, 2, 2}};
    const SweepResult fading = stabilityOver(sweptSetup("x = -mu*x*exp(-t)"), axes);
    checkRates(fading, [](double, double) { return NAN; });
    VERIFY_CONTAINS(caveatsOf(fading), "poles don't decide");
    VERIFY_CONTAINS(caveatsOf(stabilityOver(sweptSetup("x = v; v = -x; y = z; z = x - mu*y"), axes)),
                    "At 1 of 2 points stability is 0, but");
    VERIFY_CONTAINS(caveatsOf(stabilityOver(sweptSetup("x = -mu*x - x^3 + cos(t)"), axes)), "does not stay");
    REQUIRE_EQ(caveatsOf(stabilityOver(sweptSetup("x = -mu*x + cos(t)"), axes)), "");
}

#include "core/analysis/linear/phase/skeleton.h"
#include "core/simulation/starts/start_text.h"
#include "tests/core/analysis/linear/linear_support.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

namespace {

PhaseSkeleton skeletonWithin(const Setup& setup, double width, double height) {
    PhaseField field(setup);
    const PlaneBox box{{-width, -height}, {width, height}};
    return skeletonOf(field, box, box);
}

Setup frictionlessPendulum() {
    Setup setup = bundledSetup("pendulum");
    setValue(setup, "b", 0);
    return setup;
}

ContourLines orbitThrough(Setup setup, const std::string& start, const PlaneBox& box) {
    setup.starts = {parseStartGroup(start, {})};
    PhaseField field(setup);
    return wholeOrbits(setup, field, box, box);
}

} // namespace

TEST_CASE("each kind of equilibrium is named") {
    for (const auto& [equations, name] : {std::pair("x = y; y = x", "saddle"),
                                          {"x = -x; y = -2*y", "stable node"},
                                          {"x = x; y = 2*y", "unstable node"},
                                          {"x = y; y = -x - y", "stable focus"},
                                          {"x = y; y = -x + y", "unstable focus"},
                                          {"x = y; y = -x", "centre"},
                                          {"x = y; y = -x - y^3", "linear centre"},
                                          {"x = y; y = -x - 0.3*sign(y)", "rest on a switch"}})
        REQUIRE_EQ(skeletonWithin(typedSetup(equations), 1, 1).equilibria.at(0).name, name);
}

TEST_CASE("the pendulum's separatrices have the energy of the top, and all its saddles are found") {
    const PhaseSkeleton skeleton = skeletonWithin(frictionlessPendulum(), 30, 10);
    const auto isSaddleInView = [](const PhaseSkeleton::Rest& rest) {
        return rest.name == "saddle" && std::abs(rest.point[0]) < 30;
    };
    REQUIRE_EQ(std::ranges::count_if(skeleton.equilibria, isSaddleInView), 10);
    const ContourLines& lines = skeleton.outOfSaddles;
    double fastest = 0;
    for (std::size_t i = 0; i < lines.x.size(); ++i)
        if (!std::isnan(lines.x[i])) {
            COMPARE_NEAR(lines.y[i] * lines.y[i] / 2 - 9.81 * std::cos(lines.x[i]), 9.81, 1e-7);
            fastest = std::max(fastest, lines.y[i]);
        }
    COMPARE_NEAR(fastest, 2 * std::sqrt(9.81), 0.02);
    REQUIRE(skeletonWithin(frictionlessPendulum(), 1000, 10).isCrowded);
}

TEST_CASE("a stable manifold is traced backward") {
    const ContourLines lines = skeletonWithin(typedSetup("x = -x; y = y + x^2"), 2, 2).intoSaddles;
    REQUIRE(lines.x.size() > 40);
    for (std::size_t i = 0; i < lines.x.size(); ++i)
        if (!std::isnan(lines.x[i]))
            COMPARE_NEAR(lines.y[i], -lines.x[i] * lines.x[i] / 3, 1e-8);
}

TEST_CASE("limit cycles are found with their periods and stability") {
    const std::vector<LimitCycle> relaxed =
        skeletonWithin(typedSetup("x = y; y = (1 - x^2)*y - x"), 3, 3).cycles;
    REQUIRE_EQ(relaxed.size(), 1);
    COMPARE_NEAR(relaxed[0].period, 6.6632868593, 1e-7);

    // r' = -r (r² - 1) (r² - 4) / 10, and the angle turns at 2.
    const std::string rate = "(x^2 + y^2 - 1)*(x^2 + y^2 - 4)/10";
    const std::vector<LimitCycle> nested =
        skeletonWithin(typedSetup("x = -2*y - x*" + rate + "; y = 2*x - y*" + rate), 3, 3).cycles;
    REQUIRE_EQ(nested.size(), 2);
    for (const LimitCycle& cycle : nested) {
        COMPARE_NEAR(cycle.period, std::numbers::pi, 1e-8);
        for (const PlanePoint& point : cycle.points)
            COMPARE_NEAR(std::hypot(point[0], point[1]), cycle.isStable ? 2 : 1, 1e-7);
    }

    const std::vector<LimitCycle> round = skeletonWithin(typedSetup("x = 1; y = cos(x) - y"), 3, 3).cycles;
    REQUIRE_EQ(round.size(), 1);
    for (const PlanePoint& point : round[0].points)
        COMPARE_NEAR(point[1], (std::cos(point[0]) + std::sin(point[0])) / 2, 1e-7);
}

TEST_CASE("sinks and closed orbits are no limit cycles") {
    REQUIRE(skeletonWithin(bundledSetup("pendulum"), 10, 10).cycles.empty());
    REQUIRE(skeletonWithin(typedSetup("x = x*(1 - y); y = y*(x - 1)"), 4, 4).cycles.empty());
    REQUIRE(skeletonWithin(typedSetup("x = y; y = x - x^3"), 2, 2).cycles.empty());
    REQUIRE(skeletonWithin(bundledSetup("bouncing-ball"), 2, 5).cycles.empty());
}

TEST_CASE("an orbit runs backward and forward, under its drive") {
    Setup setup = typedSetup("x = 1; y = cos(t)");
    setup.until = 3;
    const ContourLines lines = orbitThrough(setup, "orbit(x=0, y=0)", {{-4, -2}, {4, 2}});
    COMPARE_NEAR(lines.x.front(), -3, 1e-9);
    COMPARE_NEAR(lines.x.end()[-2], 3, 1e-9);
    for (std::size_t i = 0; i + 1 < lines.x.size(); ++i)
        COMPARE_NEAR(lines.y[i], std::sin(lines.x[i]), 1e-9);
}

TEST_CASE("there is no flow behind a wall") {
    const Setup ball = bundledSetup("bouncing-ball");
    PhaseField field(ball);
    REQUIRE(std::isnan(field.ratesAt({-0.1, 1})[0]));
    REQUIRE_EQ(field.ratesAt({0.1, 1})[0], 1);
    const ContourLines lines = orbitThrough(ball, "orbit(y=1, v=0)", {{-1, -6}, {2, 6}});
    COMPARE_NEAR(lines.x.front(), 0, 0.005);
    REQUIRE(std::ranges::none_of(lines.x, [](double height) { return height < -1e-9; }));
    REQUIRE(std::ranges::count_if(lines.x, [](double height) { return std::isnan(height); }) > 3);
}

TEST_CASE("a wrapped line meets both edges") {
    using std::numbers::pi;
    std::vector<double> angles{3, 4}, others{0, 1};
    wrapLine(angles, others);
    REQUIRE_EQ(angles.size(), 5);
    REQUIRE((angles[1] == pi && std::isnan(angles[2]) && angles[3] == -pi));
    COMPARE_NEAR(others[3], pi - 3, 1e-15);
    COMPARE_NEAR(angles[4], 4 - 2 * pi, 1e-15);
}

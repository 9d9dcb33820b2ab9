#include "core/analysis/fit/predictor.h"
#include "core/base/files.h"
#include "tests/core/simulation/run_support.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// The largest z of the rows, by SciPy's DOP853 with steps of at most 0.001.
constexpr double bumpHeight = 0.02814196;

/// The car meets the same bump in time, and through a state that counts the distance.
std::vector<std::string> bumpyRoads() {
    return {readFile(sourcePath("tests/data/cases/road-bump.toml"), 1000),
            "states = { z = 0, v = 0, s = 0 }\ndefinitions = { road = '0.05*exp(-((s - 100)/0.5)^2)' }\n"
            "equations = { s = '10', z = 'v', v = '(20000*(road - z) + 1500*(der(road) - v))/300' }"};
}

} // namespace

TEST_CASE("every adaptive method, the true solution and a fit meet a bump after a long rest") {
    for (const std::string& text : bumpyRoads()) {
        for (const Method& method : methods()) {
            CAPTURE(method.id);
            if (method.adaptive)
                COMPARE_NEAR(RunTable({setupOf(text, method.id.c_str())}).largest("z"), bumpHeight,
                             method.id == "fehlberg2" ? 1e-6 : 1e-8);
        }
        Setup setup = setupOf(text, "rk4");
        setup.trueSolution = true;
        const Recording truth = replayToFrame({setup}).lanes.at(1).recording;
        COMPARE_NEAR(std::ranges::max(truth.values(*truth.find("z"))), bumpHeight, 1e-8);

        std::vector<double> times;
        for (int row = 1000; row < 2000; ++row)
            times.push_back(0.01 * row);
        Predictor predictor({setup, {{"z", std::make_shared<Samples>(Samples{"", "", {0}, {0.03}})}}});
        REQUIRE(!predictor.predict(setup, {times}, {}));
        COMPARE_NEAR(std::ranges::max(predictor.values(0)), bumpHeight, 1e-8);
    }
}

TEST_CASE("a feature as wide as dt is seen wherever it lies") {
    // (1 - s²)² on |s| < 1 has the area 16/15, and here is 0.01 wide.
    for (const char* method : {"bogacki-shampine", "cash-karp", "dopri5", "dop853", "radau5"})
        for (const char* centre : {"3", "7.305", "11.1234", "19.99"})
            COMPARE_NEAR(
                RunTable({setupOf("states = { x = 0 }\nequations = { x = '200*max(0, 1 - (200*(t - " +
                                      std::string(centre) + "))^2)^2' }",
                                  method)})
                    .last("x"),
                16.0 / 15, 1e-5);
}

TEST_CASE("no step is longer than max-step") {
    for (const char* method : {"dop853:max-step=0.05", "radau5:max-step=0.05"}) {
        const RunTable run({setupOf("states = { x = 0 }\nequations = { x = '1' }", method)});
        CHECK(run.outcomes[0].statistics.steps >= 400);
        CHECK(run.outcomes[0].statistics.steps < 420);
    }
}

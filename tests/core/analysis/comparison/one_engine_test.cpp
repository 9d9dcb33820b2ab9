#include "core/analysis/comparison/scoreboard.h"
#include "core/analysis/fit/predictor.h"
#include "core/analysis/sweep/sweep.h"
#include "core/simulation/live/timeline.h"
#include "tests/core/simulation/run_support.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("the window, a sweep point, a fit's prediction and a comparison agree to the bit") {
    // What a fit uses at a tolerance of 1e-8, for samples of size 1.
    Setup setup = setupOf("rotor", "dop853");
    setup.lanes[0].options = {1e-8, 0.01 * 1e-8};
    setValue(setup, "J", 0.3);
    setup.dt = 0.05;
    setup.until = 12;

    Simulation window(setup, setup.until);
    const Columns columns(*setup.model);
    std::vector<double> times, positions, errors;
    const RowSink sink{[&](const Lane&, std::span<const double> row) {
        times.push_back(row[0]);
        positions.push_back(row[*indexOf(columns.all, "x2")]);
        errors.push_back(row[*indexOf(columns.all, "energy_error")]);
    }};
    window.emitRows(sink);
    window.advance(1000, sink);
    REQUIRE_EQ(times.size(), 241U);
    const double largestError = std::ranges::max(errors);
    REQUIRE(largestError > 0);

    const SweepPlan plan{{{"J", 0.3, 0.3, 1}},
                         {{Measure::Kind::Final, "x2"}, {Measure::Kind::Max, "energy_error"}}};
    CHECK(runSweep(setup, plan).passes[0][0].measures == std::vector{positions.back(), largestError});

    const auto samples = std::make_shared<Samples>(Samples{"", "", {0}, {1}});
    Predictor predictor({setup, {{"x2", samples}, {"energy_error", samples}}});
    REQUIRE(!predictor.predict(setup, {times, times}, {.tolerance = 1e-8}));
    CHECK(predictor.values(0) == positions);
    CHECK(predictor.values(1) == errors);

    CHECK_EQ(scoreLanes(setup).lanes[0].energyError, largestError);
}

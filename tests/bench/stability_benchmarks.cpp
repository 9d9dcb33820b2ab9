#include "tests/bench/benchmarks.h"

#include "core/analysis/sweep/sweep.h"
#include "core/model/model_reader.h"
#include "tests/bench/measurement.h"

namespace oscilla::bench {

static void benchStabilityMap() {
    const Setup setup = defaultSetup(readModel({"mathieu", R"toml(
        parameters = { delta = 0.25, eps = 0.3 }
        states = { x = 1, v = 0 }
        equations = { x = "v", v = "-0.05*v - (delta + eps*cos(t))*x" })toml"}));
    const SweepPlan plan{{{"delta", -0.5, 2.5, 129}, {"eps", 0, 2, 129}}, {{Measure::Kind::Stability}}};
    printRow({.work = "Mathieu's stability map by Floquet multipliers, 129 × 129, on one core",
              .oscilla = durationText(bestTime(3, [&] { runSweep(setup, plan, {.threads = 1}); }))});
}

static const Benchmark stabilityBenchmark("stability", benchStabilityMap);

} // namespace oscilla::bench

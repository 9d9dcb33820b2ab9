#include "tests/bench/benchmarks.h"

#include "core/analysis/comparison/step_advice.h"
#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/response/frequency_response.h"
#include "core/analysis/linear/response/solved_response.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "core/simulation/run/run.h"
#include "tests/bench/measurement.h"

namespace oscilla::bench {
namespace {

/// All that `oscilla bode` computes.
void benchBode() {
    std::size_t count = 0;
    const double seconds = bestTime(3, [&] {
        Setup setup = defaultSetup(loadModel("chain"));
        setValue(setup, "N", 200);
        const LinearAnalysis analysis = analyseAt(setup);
        const TransferFunction response(channelOf(analysis.model(), analysis.linear, {}));
        count = solvedResponse(response, frequencyGrid(response)).size() + resonancesOf(response).size();
    });
    printRow({"`bode chain --set N=200`", durationText(seconds), "", "",
              std::to_string(count) + " frequencies", "2 s", seconds <= 2});
}

/// The seconds until the first step is taken and the step is judged, and those of a later one.
std::pair<double, double> costOfCells(int cells) {
    constexpr std::int64_t steps = 150;
    const std::string text = "parameters = { N = " + std::to_string(cells) + R"toml(, K = 2 }
states = { "x[i = 1..N]" = "mod(i^2, 7)" }
equations = { "x[i]" = "i/N + K/N*sum(j = 1..N, sin(x[j] - x[i]))" }
simulation = { dt = 0.01, until = 10 }
)toml";
    std::optional<Run> run;
    const double loading = bestTime(3, [&] {
        run = runOf(checkRunnable({defaultSetup(readModel({"cells.toml", text}))}), {"rk4"});
        run->advanceTo(1);
        stepAdvice(run->system().setup());
    });
    return {loading, bestTime(5, [&] { run->advanceTo(run->tick() + steps); }) / steps};
}

void benchKuramoto() {
    const auto [loading, step] = costOfCells(1000);
    const double larger = costOfCells(10'000).second;
    printRow({"1,000 Kuramoto cells, each pulled by all: loading", durationText(loading), "", "", "", "1 s",
              loading <= 1});
    printRow({"A step of RK4 for those, then for 10,000", durationText(step) + "; " + durationText(larger),
              "", "", ratioText(larger / step), "linear"});
}

const Benchmark bodeBenchmark("bode", benchBode);
const Benchmark kuramotoBenchmark("kuramoto", benchKuramoto);

} // namespace
} // namespace oscilla::bench

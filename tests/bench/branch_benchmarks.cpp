#include "tests/bench/benchmarks.h"

#include "core/analysis/branches/branches.h"
#include "core/model/model_reader.h"
#include "tests/bench/measurement.h"
#include "tests/support/plain/files.h"
#include "tests/support/plain/programs.h"

#include <iterator>
#include <sstream>

namespace oscilla::bench {

/// AUTO's CPU time and its folds; nothing if it is not installed.
static std::vector<double> askAuto() {
    const auto result =
        test::plain::runPython({test::plain::sourcePath("tests/data/branches.py"), "--time", "hardening"});
    std::istringstream words(result.status == 0 ? result.out : "");
    return {std::istream_iterator<double>(words), {}};
}

// Oscilla's time has its compiling and the run that finds the first orbit. AUTO is handed both.
static void benchBranches() {
    const Setup setup = defaultSetup(readModel({"hardening", R"toml(
        parameters = { w = 1 }
        states = { x = 0, v = 0 }
        equations = { x = "v", v = "0.5*cos(w*t) - 0.2*v - x - x^3" })toml"}));
    BranchDiagram diagram;
    const double own = bestTime(10, [&] { diagram = followBranches(setup, {"w", 0.5, 2.5, true}); });
    TableRow row{.work = "A hardening spring's resonance curve with both folds, " +
                         std::to_string(diagram.branches.at(0).points.size()) + " orbits",
                 .oscilla = durationText(own),
                 .result = "AUTO is not installed",
                 .target = "0.2 s, and 1x AUTO",
                 .met = own < 0.2};
    if (const std::vector<double> answer = askAuto(); !answer.empty()) {
        for (std::size_t fold = 0; fold < 2; ++fold)
            requireAgreement("AUTO's fold", answer.at(fold + 1), diagram.special.at(fold).point.value, 1e-8);
        row.result = ratioText(own / answer[0]) + " AUTO's " + durationText(answer[0]);
        row.met = own < std::min(0.2, answer[0]);
    }
    printRow(row);
}

static const Benchmark branchBenchmark("branches", benchBranches);

} // namespace oscilla::bench

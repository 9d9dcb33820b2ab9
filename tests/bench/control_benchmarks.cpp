#include "tests/bench/benchmarks.h"

#include "core/analysis/control/loop_words.h"
#include "core/model/model_reader.h"
#include "tests/bench/measurement.h"
#include "ui/panels/control/loop_study.h"

#include <algorithm>

namespace oscilla::bench {

static void benchControl() {
    using enum ui::LoopView;
    const Setup setup = defaultSetup(loadModel("quadrotor"));
    const LoopWord sensors{"sensors", "px,py,pz,psi"};
    const std::vector<std::pair<std::string, std::vector<LoopWord>>> designs{
        {"LQR", {}},
        {"placed poles", {{"poles", "-1,-2,-3,-4,-2±i,-2±2i,-3±i,-3±2i"}}},
        {"LQR and a Kalman filter at 50 Hz", {sensors, {"sample", "0.02"}}}};
    for (const auto& [name, words] : designs) {
        ui::StudyRequest request{setup, withWords(setup, {}, words)};
        double slowest = 0;
        for (const auto& views : {std::array{LoopGain, LoopPhase}, std::array{Nyquist, RootLocus},
                                  std::array{Step, Disturbance}}) {
            request.views = views;
            slowest =
                std::max(slowest, bestTime(10, [&] {
                             if (const std::string refusal = ui::studyLoop(request).refusal; !refusal.empty())
                                 throw MathError(refusal);
                         }));
        }
        printRow({.work = "`quadrotor`, " + name + ": design, margins, poles and the slowest two charts",
                  .oscilla = durationText(slowest),
                  .target = "16 ms",
                  .met = slowest <= 0.016});
    }
}

static const Benchmark controlBenchmark("control", benchControl);

} // namespace oscilla::bench

#include "tests/bench/benchmarks.h"

#include "core/base/number_text.h"
#include "core/io/experiment_file.h"
#include "core/simulation/live/timeline.h"
#include "tests/bench/bench_window.h"
#include "tests/bench/measurement.h"
#include "ui/figure/phase/phase_plane.h"
#include "ui/window/main_window.h"

namespace oscilla::bench {

static void benchStarts() {
    Experiment experiment = loadPreset(loadExperiment("double-pendulum").setup.model, "twins");
    experiment.setup.starts.at(0).count = 1000;
    const auto ticksIn = [&](double seconds) { return std::lround(seconds / experiment.setup.dt); };
    const Timeline fresh(experiment);
    const double second = bestTime(3, [&] { Timeline(fresh).advance(ticksIn(1), INFINITY); });
    printRow({.work = "1,000 starts of `double-pendulum`, RK4 at dt = 0.002: a simulated second",
              .oscilla = durationText(second),
              .result = roundedText(1 / second, 2) + " times real time",
              .target = "1 s",
              .met = second <= 1});

    const BenchApplication application;
    ui::MainWindow window(experiment);
    showLarge(window);
    window.document().advance(ticksIn(15)); // By then they are all over the scene.
    window.document().setPlaying(true);
    const FrameCosts costs = frameCostsOf(window);
    printRow({.work = "The same in the window at 1600x900, a frame: median, 95th percentile",
              .oscilla = durationText(costs.median) + ", " + durationText(costs.slow),
              .result = std::to_string(costs.perSecond) + " a second",
              .target = "16 ms, in real time",
              .met = costs.slow <= 1.0 / 60 && !window.document().achievedSpeed()});
}

static void benchPlane() {
    const std::array view{ui::Range{-8, 8}, ui::Range{-10, 10}};
    for (const auto& [name, setup] :
         {std::pair("`pendulum` with 16 orbits",
                    loadPreset(loadExperiment("pendulum").setup.model, "portrait").setup),
          {"`van-der-pol` with its limit cycle", loadExperiment("van-der-pol").setup}}) {
        const ui::PlaneRequest request{setup, false, view, view};
        const double seconds = bestTime(5, [&] { ui::phasePlane(request); });
        printRow({.work = std::string("The phase plane of ") + name,
                  .oscilla = durationText(seconds),
                  .target = "100 ms",
                  .met = seconds <= 0.1});
    }
}

static const Benchmark startsBenchmark("starts", benchStarts);
static const Benchmark planeBenchmark("plane", benchPlane);

} // namespace oscilla::bench

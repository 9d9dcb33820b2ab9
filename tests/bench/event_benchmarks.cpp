#include "core/model/model_reader.h"
#include "core/simulation/run/run.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measurement.h"

namespace oscilla::bench {
namespace {

/// The time of a step of `rotor` under RK4, with these tables added to its file.
double rotorStepWith(const std::string& tables) {
    constexpr double steps = 200'000;
    Setup setup = defaultSetup(readModel({"rotor", loadModel("rotor")->source.text + tables}));
    setValue(setup, "J", 0.3);
    setup.dt = 0.01;
    setup.until = steps * setup.dt;
    const ModelSystem system(setup);
    return bestTime(30,
                    [&] {
                        Run run = runOf(system, {"rk4"});
                        run.advanceToEnd();
                        requireAgreement("the end", run.time(), setup.until, 0);
                        requireAgreement("the cuts", static_cast<double>(run.statistics().cuts), 0, 0);
                    }) /
           steps;
}

struct ImpactCounter final : Run::Observer {
    void atEvent(Run&, const Occurrence&) override { ++count; }
    double count = 0;
};

} // namespace

static void benchEvents() {
    const double plain = rotorStepWith("");
    const double guarded =
        rotorStepWith("\n[events]\nfar = { when = 'x1 > 1e3' }\nfast = { when = 'v2 < -1e3' }\n");
    printRow({.work = "`rotor`, RK4, a step with two events that never fire, and with none",
              .oscilla = durationText(guarded) + ", " + durationText(plain),
              .result = ratioText(guarded / plain),
              .target = "1.5x",
              .met = guarded <= 1.5 * plain});

    const Setup billiard = presetSetup(loadModel("pi-billiard"), "four-digits");
    const double seconds = bestTime(20, [&] {
        ImpactCounter impacts;
        runOf(ModelSystem(billiard), {"rk4"}).advanceToEnd(&impacts);
        requireAgreement("the impacts", impacts.count, 3141, 0);
    });
    printRow({.work = "The 3,141 impacts of `pi-billiard`, RK4, with compiling",
              .oscilla = durationText(seconds),
              .target = "50 ms",
              .met = seconds < 0.05});
}

static const Benchmark eventsBenchmark("events", benchEvents);

} // namespace oscilla::bench

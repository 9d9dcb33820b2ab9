#include "core/base/number_text.h"
#include "core/model/rig/rig_edit.h"
#include "core/simulation/run/run.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measurement.h"

namespace oscilla::bench {
namespace {

/// The time to load, that of a second of motion at dt = 0.001, and the memory that both take.
std::vector<double> costsOfRig(const std::string& grid) {
    return inFreshProcess([&] {
        const double memory = memoryMegabytes("VmRSS"), start = cpuSeconds();
        Setup setup = defaultSetup(
            readModel({"rig", "[rig]\ngrids.net = { held = 'left', mass = 0.1, " + grid + " }"}));
        setup.dt = 0.001;
        setup.until = 1;
        Run run = runOf(ModelSystem(setup), {"rk4"});
        run.advanceTo(1);
        const double loaded = cpuSeconds();
        run.advanceToEnd();
        requireAgreement("the end", run.time(), 1, 0);
        return std::vector{loaded - start, cpuSeconds() - loaded, memoryMegabytes("VmHWM") - memory};
    });
}

void benchRigSizes(const std::string& work, const std::string& usual, const std::string& large) {
    const std::vector<double> a = costsOfRig(usual), b = costsOfRig(large);
    const auto text = [](const std::vector<double>& costs) {
        return durationText(costs[0]) + ", " + durationText(costs[1]) + ", " + roundedText(costs[2], 3) +
               " MB";
    };
    printRow(
        {.work = work + ": loading, a second of RK4 at 0.001, memory",
         .oscilla = text(a) + "; " + text(b),
         .result = ratioText(b[0] / a[0]) + ", " + ratioText(b[1] / a[1]) + ", " + ratioText(b[2] / a[2])});
}

/// From the stroke that adds the last link of a chain, through sketch, model and code, to the first step.
double rigEditTime(RigKind kind, int links) {
    ModelPtr sketch = sketchRig({"rig", "[rig]\nanchors.A = [0, 0]\n"});
    const auto stroke = [&] {
        const std::size_t last = sketch->rig->joints.size() - 1;
        const RigSpot from{{static_cast<double>(last), 0}, last, sketch->rig->joints[last].part};
        return withRigPart(*sketch, kind, from, {{from.at.x + 1, 0}}, 0.1).text;
    };
    for (int link = 1; link < links; ++link)
        sketch = sketchRig({"rig", stroke()});
    return bestTime(5, [&] {
        const std::string text = stroke();
        sketchRig({"rig", text});
        runOf(ModelSystem(defaultSetup(readModel({"rig", text}))), {"rk4"}).advanceTo(1);
    });
}

void benchRigs() {
    printRow({.work = "An edit of a rig, to its first step: chains of 15 rods, 15 bars, 15 ropes, and of 8 "
                      "bars, the longest that is written out",
              .oscilla = durationText(rigEditTime(RigKind::Rod, 15)) + ", " +
                         durationText(rigEditTime(RigKind::Bar, 15)) + ", " +
                         durationText(rigEditTime(RigKind::Rope, 15)) + ", " +
                         durationText(rigEditTime(RigKind::Bar, 8))});
    benchRigSizes("A lattice of 20 by 20, then 63 by 63", "columns = 20, rows = 20",
                  "columns = 63, rows = 63");
    benchRigSizes("A chain of 50 rods, then 500", "columns = 50, rigid = true",
                  "columns = 500, rigid = true");
}

const Benchmark rigBenchmark("rig", benchRigs);

} // namespace
} // namespace oscilla::bench

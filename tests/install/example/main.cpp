#include <oscilla/oscilla.h>

#include <cmath>
#include <cstdio>

using namespace oscilla;

int main() {
    try {
        // x'' + 0.5 x' + 2 x = 1, from rest.
        Experiment experiment = loadExperiment("mass-spring-damper");
        Setup& setup = experiment.setup;
        setup.lanes = parseLanes("dopri5,euler", {}, {});
        setup.dt = 0.05;
        setup.until = 10;
        const Frame end = replayToFrame(experiment);
        for (const LaneFrame& lane : end.lanes)
            std::printf("%s: x = %.6f\n", lane.spec.method.c_str(), lane.state[0]);

        std::printf("frequency: %.6f\n", std::abs(analyseAt(setup).poles[0]));
        std::printf("LQR gain: %.6f\n", designLoop(setup, withWords(setup, {}, {})).controller.gain(0, 0));

        setup.until = 100;
        const SweepResult sweep = runSweep(setup, {{{"k", 1, 4, 4}}, {{Measure::Kind::Final, "x"}}});
        std::printf("rest at k = 4: %.6f\n", sweep.passes[0][3].measures[0]);

        const auto samples = std::make_shared<Samples>();
        for (double t = 0; t < 10; t += 0.1) {
            samples->times.push_back(t);
            samples->values.push_back((1 - std::cos(3 * t)) / 9);
        }
        setValue(setup, "c", 0);
        std::printf("fitted k: %.4f\n", fitModel({setup, {{"x", samples}}, 0, {"k"}}).values[0].value);

        const BranchDiagram rotor =
            followBranches(loadExperiment("rotor").setup, {.name = "J", .from = 0.05, .to = 1, .depth = 0});
        std::printf("Hopf point: J = %.6f\n", rotor.special[0].point.value);
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}

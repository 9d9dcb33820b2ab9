#include <oscilla/oscilla.h>

#include <cstdio>

int main() {
    try {
        oscilla::Experiment experiment = oscilla::loadExperiment("mass-spring-damper");
        oscilla::setValue(experiment.setup, "c", 0.5);
        experiment.setup.lanes = oscilla::parseLanes("euler,dopri5", {}, {});
        experiment.setup.dt = 0.05;
        experiment.setup.until = 10;

        const oscilla::Frame end = oscilla::replayToFrame(experiment);
        for (const oscilla::LaneFrame& lane : end.lanes)
            std::printf("%s: x = %.6f\n", lane.spec.method.c_str(), lane.state[0]);
    } catch (const oscilla::InputError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}

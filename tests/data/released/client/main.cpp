// Written against the released headers. It must compile unchanged, and print expected.txt.
#include <oscilla/oscilla.h>

#include "core/base/progress.h"
#include "core/model/model.h"
#include "core/simulation/columns.h"
#include "core/simulation/driven_model.h"
#include "core/simulation/model_system.h"

#include <cstdio>
#include <limits>

using namespace oscilla;

namespace {

/// x'' = -4 x - 0.1 x'.
class Spring final : public System {
public:
    const Structure& structure() const override { return structure_; }
    Traits traits() const override { return {true, true, true, false, false}; }
    double rates(double, std::span<const double> state, std::span<double> rates) override {
        rates[0] = state[1];
        rates[1] = -4 * state[0] - 0.1 * state[1];
        return -0.1 * state[1] * state[1];
    }
    void jacobian(double, std::span<const double>, std::span<double> values) override {
        values[0] = 1;
        values[1] = -4;
        values[2] = -0.1;
    }
    double nextJump(double) const override { return std::numeric_limits<double>::infinity(); }
    std::string explainNonFinite(double, std::span<const double>) override { return {}; }

private:
    Structure structure_{2, {{0, 1}}, {{0, 1}, {1, 0}, {1, 1}}};
};

/// A method of the user's own, which leaves the state as it is.
class Idle final : public Integrator {
public:
    std::unique_ptr<Integrator> clone() const override { return std::make_unique<Idle>(); }
    void restart() override {}
    std::optional<Failure> advance(System&, const Stride&, std::span<double>, double&) override { return {}; }
    Statistics statistics() const override { return {}; }
};

void follow(const std::string& name, const std::unique_ptr<Integrator>& first, System& system) {
    std::vector<double> state{1, 0};
    double work = 0;
    std::unique_ptr<Integrator> integrator = first->clone();
    for (int n = 0; n < 20; ++n) {
        if (const auto failure =
                integrator->advance(system, {n * 0.05, (n + 1) * 0.05, 0.05, 1}, state, work))
            std::printf("%s failed: %s\n", name.c_str(), failure->cause.c_str());
        if (n == 9)
            integrator = integrator->clone();
        if (n == 14)
            integrator->restart();
    }
    std::printf("%s: %.5f %.5f %.5f\n", name.c_str(), state[0], state[1], work);
}

void useOwnSystem() {
    Spring spring;
    for (const char* id :
         {"euler", "rk4", "implicit-euler", "gauss4", "symplectic-euler", "verlet", "yoshida4", "newmark",
          "generalized-alpha", "bogacki-shampine", "dopri5", "dop853", "radau5", "exact"}) {
        const Method& method = methodNamed(id);
        if (verdictFor(method, spring).kind != Verdict::Kind::Unavailable)
            follow(method.id, makeIntegrator(method, MethodOptions{}, spring), spring);
    }
    follow("fixed dopri5", makeFixedStepIntegrator(methodNamed("dopri5"), {1e-6, 1e-9, 0.25, 0.5, 0.8}),
           spring);
    follow("true solution", makeTrueSolution(spring), spring);
    follow("idle", std::make_unique<Idle>(), spring);
}

void useCompiledModel() {
    const Setup setup = defaultSetup(loadModel("mass-spring-damper"));
    ModelSystem system(setup);
    follow("compiled", makeIntegrator(methodNamed("trapezoid"), {}, system), system);
    const std::vector<double> state{1, 2};
    std::printf("energy %.3f, slope %.3f, %zu rates, same shape %d, first slot %.3f\n",
                system.observe(0, state).energy, system.denseJacobian(0, state)(1, 0),
                drive(setup).rates.size(), sameShape(setup, setup), slotValues(setup).front());
}

void replayEdits() {
    Experiment experiment = defaultExperiment(readModel(
        {"spring",
         "parameters = { k = 1 }\nstates = { x = 1, v = 0 }\ninputs = { u = 0 }\n"
         "equations = { x = 'v', v = 'u - k*x' }\nenergy = { kinetic = 'v^2/2', potential = 'k*x^2/2' }"}));
    Setup& setup = experiment.setup;
    setup.lanes = {LaneSpec{"rk4"}, LaneSpec{"euler", {}, 0.05}};
    setup.dt = 0.1;
    setup.until = 2;
    setValue(setup, "k", 2);
    setSignal(setup, "u", parseSignal("step(amplitude=0.5, start=0.35)", {}));

    Controller controller;
    controller.actuators = {0};
    controller.gain = Matrix(1, 2);
    controller.gain(0, 1) = 1.5;
    controller.setPoint = {{0, 0}, {0}};
    controller.limits = {0.75};
    controller.stateWeights = Matrix(2, 2);
    controller.inputWeights = Matrix(1, 1);
    experiment.edits = {{2, SetValue{"k", 3}},
                        {3, SetValue{"x", 0.5}},
                        {4, SetSignal{"u", parseSignal("0.25", {})}},
                        {5, Shove{{{1, 0.5}}}},
                        {6, Pull{{{0, 1.0}}}},
                        {7, Pull{}},
                        {8, SetStates{{{1, 0.0}}}},
                        {9, SetController{controller}},
                        {10, SetLanes{parseLanes("verlet,heun", {}, {})}},
                        {11, SetStep{0.05}},
                        {12, SetDuration{2}},
                        {13, SetTrueSolution{true}},
                        {14, SetLinearisation{OperatingPoint{{0, 0}, {0}}}}};
    for (const Edit& edit : experiment.edits)
        std::printf("%s\n", describe(edit.command, *setup.model).empty() ? "no words" : "described");
    experiment = parseExperiment(experimentText(experiment), "again.oscilla");
    std::printf("limit %.2f\n", finalSetup(experiment).controller->limits[0]);

    const Columns columns(*experiment.setup.model);
    for (const Column& column : columns.all)
        std::printf("%s ", column.name.c_str());
    std::printf("\n");
    const auto outcomes = replayRows(experiment, {.every = 5}, [&](const Row& row) {
        std::printf("%zu %.*s", row.lane, static_cast<int>(row.integrator.size()), row.integrator.data());
        for (const double value : row.values.first(columns.trajectoryCount))
            std::printf(" %.12g", value);
        std::printf("\n");
    });
    throwOnFailure(outcomes);
    std::printf("%lld steps\n", static_cast<long long>(outcomes[0].statistics.steps));

    const Frame frame = replayToFrame(experiment, Progress{});
    for (const LaneFrame& lane : frame.lanes)
        std::printf("%s at %.2f: %.7f, work %.7f, first x %.2f\n", lane.label.c_str(), lane.time,
                    lane.state[0], lane.ledger.work,
                    lane.recording.values(*lane.recording.find("x")).front());
    std::printf("%zu marks, %zu pinned, %d measured\n", frame.edits.size(), frame.pinned.size(),
                !!frame.measured);
}

} // namespace

int main() {
    useOwnSystem();
    useCompiledModel();
    replayEdits();
    try {
        readModel({"bad.toml", "[states]\nx = 1\n[equations]\nx = 'y'"});
    } catch (const InputError& error) {
        std::printf("%s, line %d\n", error.place().file.c_str(), error.place().line);
    }
}

#include "tests/bench/benchmarks.h"

#include "core/analysis/sweep/sweep.h"
#include "core/base/number_text.h"
#include "core/model/input_signals.h"
#include "core/model/model_reader.h"
#include "core/simulation/live/forecast.h"
#include "core/simulation/replay.h"
#include "tests/bench/measurement.h"
#include "tests/bench/odeint_rotor.h"
#include "tests/support/plain/files.h"

#include <cmath>
#include <fstream>

namespace oscilla::bench {
namespace {

constexpr double benchStep = 0.01;
/// On the limit cycle, a long run stays as hard as its start.
constexpr double excitedInertia = 0.3;

Setup benchSetup(const std::string& model, const std::string& method, double dt, double until) {
    Setup setup = defaultSetup(loadModel(model));
    setup.lanes = {{method}};
    setup.dt = dt;
    setup.until = until;
    return setup;
}

Setup excitedRotor(const std::string& method, double dt, double until) {
    Setup setup = benchSetup("rotor", method, dt, until);
    setValue(setup, "J", excitedInertia);
    return setup;
}

RotorParameters rotorParameters(const Setup& setup, double inertia) {
    const auto value = [&](const char* name) { return valueOf(setup, name); };
    return {
        value("m1"), value("m2"), value("k1"), value("k2"), value("k_coupling"), value("c"), inertia, 0, 0};
}

/// The last state of a run, by the way that `oscilla run` takes.
std::vector<double> finalState(const Setup& setup) {
    std::vector<double> state;
    throwOnFailure(replayRows({setup}, {.every = 1'000'000'000}, [&](const Row& row) {
        const auto values = row.values.subspan(1, setup.initial.size());
        state.assign(values.begin(), values.end());
    }));
    return state;
}

void compareWithOdeint(TableRow& row, double own, double theirs, double target) {
    row.odeint = durationText(theirs);
    row.result = ratioText(own / theirs) + " Odeint";
    row.met = own <= target * theirs;
}

/// The factor on its tolerances with which a fifth-order pair has this error, which is nearly proportional.
double equalisingFactor(double error, const std::function<double(double)>& errorWith) {
    double factor = 1;
    for (int attempt = 0; attempt < 8; ++attempt) {
        const double ratio = error / errorWith(factor);
        if (std::abs(ratio - 1) < 0.05)
            return factor;
        factor *= ratio;
    }
    throw std::runtime_error("no tolerance gives the same accuracy");
}

} // namespace

static void benchRk4() {
    constexpr std::int64_t steps = 200'000;
    constexpr double scipySteps = 20'000;
    const Setup setup = excitedRotor("rk4", benchStep, benchStep * steps);
    std::vector<double> state;
    const double own = bestTime(40, [&] { state = finalState(setup); }) / steps;
    TableRow row{
        .work = "`rotor`, RK4 with the ledger, a step", .oscilla = durationText(own), .target = "1.1x"};
    if (odeint.rk4) {
        RotorRun run{};
        const RotorParameters parameters = rotorParameters(setup, excitedInertia);
        compareWithOdeint(row, own,
                          bestTime(40, [&] { run = odeint.rk4(parameters, benchStep, steps); }) / steps, 1.1);
        requireAgreement("Odeint's RK4", stateGap(state, run.state), 0, 1e-7);
    }
    if (const auto answer = askScipy("rk4", {excitedInertia, benchStep, scipySteps}); !answer.empty()) {
        row.scipy = durationText(answer[0] / scipySteps);
        requireAgreement("NumPy's RK4", answer[1],
                         finalState(excitedRotor("rk4", benchStep, benchStep * scipySteps))[0], 1e-9);
    }
    printRow(row);
}

static void benchDopri5() {
    constexpr double until = 1000;
    Setup tight = excitedRotor("dop853", until, until);
    tight.lanes[0].options = {.rtol = 1e-13, .atol = 1e-14};
    const std::vector<double> truth = finalState(tight);

    const Setup setup = excitedRotor("dopri5", until, until);
    const MethodOptions options = setup.lanes[0].options;
    const double error = stateGap(truth, finalState(setup));
    const double own = bestTime(40, [&] { finalState(setup); });
    TableRow row{.work = "`rotor`, `dopri5` to t = 1000, each with an error of " + roundedText(error, 2),
                 .oscilla = durationText(own),
                 .target = "1.5x"};
    if (odeint.dopri5) {
        const RotorParameters parameters = rotorParameters(setup, excitedInertia);
        const auto errorWith = [&](double factor) {
            return stateGap(
                truth, odeint.dopri5(parameters, until, factor * options.rtol, factor * options.atol).state);
        };
        const double factor = equalisingFactor(error, errorWith);
        compareWithOdeint(row, own, bestTime(40, [&] { errorWith(factor); }), 1.5);
    }
    std::vector<double> answer;
    equalisingFactor(error, [&](double factor) {
        answer = askScipy("dopri5", {excitedInertia, until, factor * options.rtol, factor * options.atol});
        return answer.empty() ? error : stateGap(truth, std::span(answer).subspan(1));
    });
    if (!answer.empty())
        row.scipy = durationText(answer[0]);
    printRow(row);
}

static void benchSweep() {
    constexpr std::int64_t steps = 10'000;
    const Setup setup = benchSetup("rotor", "rk4", benchStep, benchStep * steps);
    const SweepAxis axis{"J", 0.05, 3, 1024};
    const SweepPlan plan{{axis}, {{Measure::Kind::Max, "x2"}}};
    SweepResult result;
    const auto sweepOn = [&](std::size_t threads) {
        return [&, threads] { result = runSweep(setup, plan, {.threads = threads}); };
    };
    const double own = bestTime(10, sweepOn(1));
    const auto swingAt = [&](std::size_t point) { return result.passes[0][point].measures[0]; };

    TableRow row{.work = "1,024 `rotor` runs of 10,000 RK4 steps, on one core",
                 .oscilla = durationText(own),
                 .target = "0.3x"};
    if (odeint.largestSwing) {
        RotorParameters parameters = rotorParameters(setup, 0);
        const auto sweepByHand = [&] {
            for (std::size_t point = 0; point < axis.count; ++point) {
                parameters.inertia = axis.at(point);
                requireAgreement("Odeint's sweep", odeint.largestSwing(parameters, benchStep, steps),
                                 swingAt(point), 1e-9);
            }
        };
        compareWithOdeint(row, own, bestTime(10, sweepByHand), 0.3);
    }
    const auto count = static_cast<double>(axis.count);
    if (const auto answer = askScipy("sweep", {axis.from, axis.to, count, benchStep, steps});
        !answer.empty()) {
        row.scipy = durationText(answer[0]);
        double total = 0;
        for (std::size_t point = 0; point < axis.count; ++point)
            total += swingAt(point);
        requireAgreement("NumPy's sweep", answer[1], total / count, 1e-9);
    }
    printRow(row);

    const double alone = bestTime(10, sweepOn(1), wallSeconds);
    const double paired = bestTime(10, sweepOn(2), wallSeconds);
    printRow({"The same on two cores, by the clock", durationText(paired), "", "",
              ratioText(alone / paired) + " faster", "1.8x", alone >= 1.8 * paired});
}

namespace {

/// Seconds and megabytes from reading the model to the last row, and the seconds of set-up among them.
std::vector<double> costOfChain(const char* method, int steps, double masses) {
    return inFreshProcess([&]() -> std::vector<double> {
        Setup setup = benchSetup("chain", method, benchStep, benchStep);
        finalState(setup); // Brings the program's own pages in.
        const double memory = memoryMegabytes("VmRSS");
        const double start = cpuSeconds();
        setValue(setup, "N", masses);
        setup.until = benchStep * steps;
        double ready = 0;
        throwOnFailure(replayRows({setup}, {.every = steps}, [&](const Row& row) {
            if (row.values[0] == 0)
                ready = cpuSeconds();
        }));
        return {cpuSeconds() - start, memoryMegabytes("VmHWM") - memory, ready - start};
    });
}

} // namespace

static void benchRecording() {
    constexpr int samples = 1'000'000;
    const test::plain::TemporaryFolder folder;
    const std::string path = folder.filePath("force.csv");
    {
        std::ofstream file(path);
        file << "t (s),F (N)\n";
        for (int i = 0; i < samples; ++i)
            file << exactText(i / 100.0) << ',' << roundedText(std::sin(0.013 * i), 10) << '\n';
    }
    Setup recorded = benchSetup("mass-spring-damper", "rk4", benchStep, benchStep * (samples - 1));
    Setup waved = recorded;
    const auto load = [&] {
        setSignal(recorded, "u", readSignalText(*recorded.model, "recording(file=\"" + path + "\")", {}));
    };
    const std::vector<double> cost = inFreshProcess([&]() -> std::vector<double> {
        const double memory = memoryMegabytes("VmRSS");
        const double seconds = bestTime(1, load);
        return {seconds, memoryMegabytes("VmHWM") - memory};
    });
    printRow({"A recording of a million samples is read",
              durationText(cost[0]) + ", " + roundedText(cost[1], 3) + " MB", "", "", "", "2 s, 100 MB",
              cost[0] <= 2 && cost[1] <= 100});

    load();
    setSignal(waved, "u", parseSignal("sine(frequency=1.3/(2*pi))", {}));
    requireAgreement("the recorded sine", stateGap(finalState(recorded), finalState(waved)), 0, 1e-4);
    const double own = bestTime(10, [&] { finalState(recorded); }) / samples;
    const double sine = bestTime(10, [&] { finalState(waved); }) / samples;
    printRow({"`mass-spring-damper` under it, a step of RK4", durationText(own), "", "",
              ratioText(own / sine) + " a sine", "1.5x", own <= 1.5 * sine});
}

static void benchChain() {
    for (const auto& [method, steps] : {std::pair("rk4", 4000),
                                        {"verlet", 4000},
                                        {"implicit-midpoint", 1000},
                                        {"dopri5", 1000},
                                        {"taylor", 1000}}) {
        // Means of runs that take turns: the best of each would favour the short one, which fits in a lull.
        constexpr int rounds = 10;
        std::vector<double> small(3);
        std::vector<double> large(3);
        for (int round = 0; round < rounds; ++round)
            for (const auto& [mean, masses] : {std::pair(&small, 500), {&large, 5000}})
                std::ranges::transform(*mean, costOfChain(method, steps, masses), mean->begin(),
                                       [](double sum, double cost) { return sum + cost / rounds; });
        const auto text = [](const auto& cost) {
            return durationText(cost[0]) + ", " + roundedText(cost[1], 3) + " MB";
        };
        printRow({"`chain` of 500, then 5,000; " + std::to_string(steps) + " rows of `" + method + "`",
                  text(small) + "; " + text(large), "", "",
                  ratioText(large[0] / small[0]) + " time (" + durationText(small[2]) + " and " +
                      durationText(large[2]) + " are set-up), " + ratioText(large[1] / small[1]) + " memory",
                  "11x", large[0] <= 11 * small[0] && large[1] <= 11 * small[1]});
    }
}

static void benchFuture() {
    constexpr std::int64_t steps = 10'000;
    double slowest = 0;
    std::string culprit;
    for (const char* model : {"rotor", "three-springs", "driven-blocks", "mass-spring-damper"}) {
        const Setup setup = benchSetup(model, "rk4", benchStep, benchStep * steps);
        Simulation simulation(setup);
        double value = setup.parameters.front();
        const double seconds = bestTime(10, [&] {
            simulation.apply(SetValue{setup.model->parameters.front().name, value *= 1.01});
            Forecast forecast(simulation);
            forecast.advance(steps);
            requireAgreement("The future's end", forecast.lanes().front().time, setup.until, benchStep);
        });
        if (seconds > slowest)
            std::tie(slowest, culprit) = std::pair(seconds, model);
    }
    printRow({"The future after a slider move, 10,000 RK4 steps, slowest of the four oscillators",
              durationText(slowest), "", "", "`" + culprit + "`", "16 ms", slowest <= 0.016});
}

static const Benchmark rk4Benchmark("rk4", benchRk4);
static const Benchmark dopri5Benchmark("dopri5", benchDopri5);
static const Benchmark sweepBenchmark("sweep", benchSweep);
static const Benchmark recordingBenchmark("recording", benchRecording);
static const Benchmark chainBenchmark("chain", benchChain);
static const Benchmark futureBenchmark("future", benchFuture);

} // namespace oscilla::bench

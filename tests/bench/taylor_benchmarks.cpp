#include "tests/bench/benchmarks.h"

#include "core/base/number_text.h"
#include "core/model/model_reader.h"
#include "core/simulation/run/run.h"
#include "tests/bench/measurement.h"

namespace oscilla::bench {
namespace {

constexpr const char* orbitText = R"toml(
parameters = { mu = 1 }
states = { x = 0.5, y = 0, vx = 0, vy = "sqrt(3)" }
[lagrangian]
coordinates = { x = "vx", y = "vy" }
kinetic = "(vx^2 + vy^2)/2"
potential = "-mu/sqrt(x^2 + y^2)"
)toml";

/// One model's run to its end, with the compiling done beforehand.
class TimedRun {
public:
    explicit TimedRun(const Setup& setup) : system_(setup) {}

    std::vector<double> end(const char* method, double tolerance) const {
        Run run = runOf(system_, {method, {tolerance, tolerance}, system_.setup().until});
        if (!run.advanceToEnd())
            throw std::runtime_error(run.failure()->cause);
        return {run.states().begin(), run.states().end()};
    }

    /// The loosest tolerance from which on the error is at most this; a single one may be lucky.
    double toleranceFor(const char* method, std::span<const double> truth, double error) const {
        double enough = 1e-13;
        while (enough < 1e-6 && stateGap(truth, end(method, 1.5 * enough)) <= error)
            enough *= 1.5;
        return enough;
    }

    double seconds(const char* method, double tolerance) const {
        return bestTime(15, [&] { end(method, tolerance); });
    }

private:
    ModelSystem system_;
};

void raceHeyoka(const std::string& id, const std::string& work, const Setup& setup, bool hasTarget) {
    const TimedRun runs(setup);
    const std::vector<double> truth = runs.end("taylor", 1e-15);
    std::vector<double> arguments{setup.until, 1e-9};
    for (const std::vector<double>& numbers : {setup.parameters, initialState(setup)})
        arguments.insert(arguments.end(), numbers.begin(), numbers.end());
    const std::vector<double> answer = askHeyoka(id, arguments);
    const double error = answer.empty() ? 1e-8 : stateGap(truth, std::span(answer).subspan(2));
    requireAgreement("heyoka's " + id, error, 0, 1e-3);

    const double tolerance = runs.toleranceFor("taylor", truth, error);
    const double own = runs.seconds("taylor", tolerance);
    const double stages = runs.seconds("dop853", runs.toleranceFor("dop853", truth, error));
    const double compiling = bestTime(10, [&] {
        runOf(ModelSystem(setup), {"taylor", {tolerance, tolerance}}).compileAhead();
    });
    TableRow run{.work = work + ", by `taylor` to an error of " + roundedText(error, 2),
                 .oscilla = durationText(own) + " (`dop853`: " + durationText(stages) + ")",
                 .result = "heyoka is not installed",
                 .target = hasTarget ? "1x" : ""};
    TableRow compile{
        .work = "Compiling that", .oscilla = durationText(compiling), .target = hasTarget ? "5 ms" : ""};
    if (!answer.empty()) {
        run.odeint = durationText(answer[1]);
        run.result = ratioText(own / answer[1]) + " heyoka";
        compile.odeint = durationText(answer[0]);
        run.met = hasTarget ? std::optional(own <= answer[1]) : std::nullopt;
    }
    compile.met = hasTarget ? std::optional(compiling <= 0.005) : std::nullopt;
    printRow(run);
    printRow(compile);
}

void benchTaylor() {
    Setup rotor = defaultSetup(loadModel("rotor"));
    setValue(rotor, "J", 0.3);
    rotor.until = 20'000;
    raceHeyoka("rotor", "`rotor` to t = 20,000", rotor, true);

    // A swing that is not chaotic, so that there is an error to compare.
    Setup pendulum = defaultSetup(loadModel("double-pendulum"));
    setValue(pendulum, "theta1", 0.6);
    setValue(pendulum, "theta2", 0.3);
    pendulum.until = 2000;
    raceHeyoka("double-pendulum", "`double-pendulum` to t = 2,000", pendulum, false);

    Setup orbit = defaultSetup(readModel({"orbit.toml", orbitText}));
    orbit.until = 2000;
    raceHeyoka("kepler", "Kepler's orbit of eccentricity 0.5 to t = 2,000", orbit, false);
}

const Benchmark taylorBenchmark("taylor", benchTaylor);

} // namespace
} // namespace oscilla::bench

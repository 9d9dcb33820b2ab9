#include "core/analysis/sweep/batch_runner.h"
#include "core/analysis/sweep/suggestions.h"
#include "core/analysis/sweep/sweep.h"
#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/base/text.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/core/check.h"

#include <complex>
#include <numbers>

using namespace oscilla;
using test::messageOf;

namespace {

constexpr double twoPi = 2 * std::numbers::pi;

std::string springModel(const std::string& start, const std::string& force) {
    return "[parameters]\nw = 1\n[states]\nx = " + start + "\nv = 0\n[equations]\nx = 'v'\nv = '" + force +
           "'";
}

const std::string hardSpring = springModel("0", "-0.1*v - x - 0.2*x^3 + 0.3*cos(w*t)");
const std::string freeSpring = springModel("1", "-w^2*x");

const char* const lorenz = R"toml(
[parameters]
rho = 28.0
[states]
x = 1.0
y = 1.0
z = 1.0
[equations]
x = "10*(y - x)"
y = "x*(rho - z) - y"
z = "x*y - 8/3*z"
)toml";

const char* const runaway = "[states]\nx = 1.0\n[equations]\nx = \"x^2\"\n";

/// `model` is a bundled id or a model's text.
Setup sweptSetup(const std::string& model, double until, double dt = 0.01, const char* method = "rk4") {
    Setup setup =
        defaultSetup(model.find('[') == std::string::npos ? loadModel(model) : readModel({"test", model}));
    setup.until = until;
    setup.dt = dt;
    setup.lanes = {{method}};
    return setup;
}

/// From options such as "--vary J=0:1:3 --measure max:x2".
SweepPlan planOf(std::string_view options) {
    const std::vector<std::string> parts = splitList(options, ' ');
    SweepPlan plan;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2)
        for (const std::string& text : splitList(parts[i + 1])) {
            if (parts[i] == "--vary")
                plan.axes.push_back(parseAxis(text));
            else if (parts[i] == "--measure")
                plan.measures.push_back(parseMeasure(text));
            else if (parts[i] == "--section")
                plan.section = parseSection(text);
            else if (parts[i] == "--keep")
                plan.section->kept.push_back(text);
            else if (parts[i] == "--settle")
                plan.settle = std::stod(text);
            else
                plan.direction = parseDirection(text);
        }
    return plan;
}

std::vector<PointResult> swept(const Setup& setup, std::string_view options) {
    return runSweep(setup, planOf(options)).passes.front();
}

std::string rowsOf(const SweepResult& result) {
    std::string rows;
    sweepRows(result, "", [&](std::string_view row) { rows += row; });
    return rows;
}

} // namespace

TEST_CASE("resonance curve is the Bode gain") {
    for (const char* method : {"rk4", "dopri5", "gauss4"}) {
        const SweepPlan plan = planOf("--vary u.omega=0.5:3:11 --measure amplitude:x --settle 70");
        const SweepResult result = runSweep(sweptSetup("mass-spring-damper", 85, 0.01, method), plan);
        for (std::size_t i = 0; i < plan.pointCount(); ++i) {
            const double omega = plan.axes[0].at(i);
            const double gain = 1 / std::abs(std::complex(2 - omega * omega, 0.5 * omega));
            // A row misses a peak by at most half a step.
            COMPARE_NEAR(result.passes[0][i].measures[0] / gain, 1, std::pow(omega * 0.005, 2) / 2 + 1e-6);
        }
    }
}

TEST_CASE("small swings of the rotor follow its Bode gain") {
    Setup setup = sweptSetup("rotor", 1620, 0.02);
    setValue(setup, "x1", 0);
    setSignal(setup, "u1", parseSignal("sine(amplitude=1e-5)", {}));
    const auto points = swept(setup, "--vary u1.omega=0.5:2.25:8 --measure amplitude:x2 --settle 1520");
    for (const auto& [index, gain] : {std::pair(2, 0.18232283), {4, 2.25360772}, {7, 7.47502828}})
        COMPARE_NEAR(points[index].measures[0] / 1e-5 / gain, 1, 1e-4);
}

TEST_CASE("rotor settles on its limit cycle") {
    const Setup setup = sweptSetup("rotor", 400);
    COMPARE_NEAR(swept(setup, "--vary J=0.3:1:8 --measure max:x2 --settle 300")[0].measures[0], 2.5947, 1e-4);
    const auto lone =
        swept(setup, "--vary J=0.3:0.3:1 --measure lyapunov --section peak:x2 --keep x2 --settle 300");
    COMPARE_NEAR(lone[0].samples.back(), 2.5947, 1e-4);
    COMPARE_NEAR(lone[0].measures[0], 0, 5e-3);
}

TEST_CASE("rotor is unstable where it should be") {
    const Setup setup = sweptSetup("rotor", 1);
    for (const auto& [range, rising] : {std::pair("J=0.1101236:0.1101238:2", true),
                                        {"J=2.1827767:2.1827769:2", false},
                                        {"c=0.0917659:0.0917661:2", false}}) {
        const auto points = swept(setup, std::string("--measure stability --vary ") + range);
        REQUIRE_MESSAGE((points[rising ? 0 : 1].measures[0] < 0 && points[rising ? 1 : 0].measures[0] > 0),
                        range);
    }
    const auto map = swept(setup, "--vary J=0.1:0.3:2 --vary c=0.1:2:3 --measure stability");
    COMPARE_NEAR(map[0].measures[0], -0.00782, 5e-6);
    REQUIRE((map[3].measures[0] > 0 && map[5].measures[0] < 0));
}

TEST_CASE("sweeping up and down shows the jump") {
    const SweepPlan plan = planOf("--vary w=1:1.7:71 --measure amplitude:x --settle 150 --direction both");
    const SweepResult result = runSweep(sweptSetup(hardSpring, 170, 0.04), plan);
    // Harmonic balance: a² ((1 - w² + 0.15 a²)² + (0.1 w)²) = 0.3², which has three roots at w = 1.28.
    const auto force = [](double a) { return a * std::hypot(1 - 1.28 * 1.28 + 0.15 * a * a, 0.128); };
    const double high = result.passes[0][28].measures[0];
    const double low = result.passes[1][28].measures[0];
    COMPARE_NEAR(high, 2.2, 0.05);
    COMPARE_NEAR(force(low), 0.3, 2e-3);
    for (const std::size_t outside : {5, 65})
        COMPARE_NEAR(result.passes[0][outside].measures[0], result.passes[1][outside].measures[0], 2e-3);
}

TEST_CASE("measures are those of the rows of a run") {
    for (const std::string column : {"x2", "F1", "energy", "work", "energy_error", "kinetic"}) {
        const Setup setup = sweptSetup("driven-blocks", 2.005);
        std::string options = "--vary k1=50:60:9 --settle 1";
        for (const char* kind : {"max", "min", "rms", "final", "mean"})
            options += std::string(" --measure ") + kind + ":" + column;
        REQUIRE_EQ(suitsBatches(setup, planOf(options)), column != "energy_error");

        std::vector<double> values;
        const std::size_t index = *indexOf(Columns(*setup.model).all, column);
        replayRows({setup}, {}, [&](const Row& row) {
            if (row.values[0] >= 1)
                values.push_back(row.values[index]);
        });
        const auto count = static_cast<double>(values.size());
        const std::array expected{
            std::ranges::max(values), std::ranges::min(values),
            std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / count),
            values.back(), std::reduce(values.begin(), values.end()) / count};
        const std::vector<double> measures = swept(setup, options)[0].measures;
        for (std::size_t i = 0; i < expected.size(); ++i)
            COMPARE_NEAR(measures[i], expected[i], 1e-12 * expected[2]);
    }
}

TEST_CASE("lyapunov exponent of a linear system is its slowest pole") {
    for (const char* method : {"rk4", "dopri5", "implicit-midpoint", "verlet", "radau5", "exact"}) {
        const SweepPlan plan = planOf("--vary c=4:11:8 --measure lyapunov --settle 20");
        const SweepResult result = runSweep(sweptSetup("mass-spring-damper", 60, 0.01, method), plan);
        for (std::size_t i = 0; i < plan.pointCount(); ++i) {
            const double c = plan.axes[0].at(i);
            COMPARE_NEAR(result.passes[0][i].measures[0], -c / 2 + std::sqrt(c * c / 4 - 2), 2e-5);
        }
    }
}

TEST_CASE("lorenz has its known exponent") {
    for (const PointResult& point :
         swept(sweptSetup(lorenz, 2000), "--vary x=1:2:8 --measure lyapunov --settle 20"))
        COMPARE_NEAR(point.measures[0], 0.9056, 0.02);
}

TEST_CASE("sections fall between rows") {
    const Setup setup = sweptSetup(freeSpring, 20, 0.02);
    for (const char* range : {"w=1:1:1", "w=1:2:8"}) {
        const auto samplesOf = [&](const std::string& section) {
            return swept(setup, "--settle 3 --section " + section + " --vary " + range)[0].samples;
        };
        const auto check = [](const std::vector<double>& samples, double first, double period,
                              std::size_t count) {
            REQUIRE_EQ(samples.size(), 3 * count);
            for (std::size_t k = 0; k < count; ++k) {
                const double time = first + period * static_cast<double>(k);
                COMPARE_NEAR(samples[3 * k], time, 1e-6);
                COMPARE_NEAR(samples[3 * k + 1], std::cos(time), 1e-6);
                COMPARE_NEAR(samples[3 * k + 2], -std::sin(time), 1e-6);
            }
        };
        check(samplesOf("x=0.5"), twoPi * 5 / 6, twoPi, 3);
        check(samplesOf("peak:x"), twoPi, twoPi, 3);
        check(samplesOf("strobe:w/3"), 3, 1.0 / 3, 52);
    }
}

TEST_CASE("a section on a wave faster than the steps has every crossing, alone and in a batch") {
    const Setup setup = sweptSetup(
        "[parameters]\nw = 1\n[states]\nx = 0\n[equations]\nx = 'w'\n[outputs]\ns = 'cos(200*pi*x)'", 1,
        0.01);
    for (const char* range : {"w=1:1:1", "w=1:2:8"})
        CHECK_EQ(swept(setup, std::string("--section s=0.5 --vary ") + range)[0].samples.size(), 2 * 100U);
}

TEST_CASE("strobe finds the period of the drive") {
    const auto samples =
        swept(sweptSetup(hardSpring, 400, 0.02), "--vary w=2:2:1 --section strobe --settle 380")[0].samples;
    REQUIRE_EQ(samples.size(), 3U * 7);
    COMPARE_NEAR(samples[3] - samples[0], twoPi / 2, 1e-12);
    COMPARE_NEAR(samples[4], samples[1], 1e-7);
    // Drives of 2 s and 2/3 s.
    COMPARE_NEAR(swept(sweptSetup("driven-blocks", 5), "--section strobe --keep x1")[0].samples[2], 2, 1e-12);
}

TEST_CASE("a blow up is marked and the sweep goes on") {
    for (const char* method : {"rk4", "dopri5", "implicit-midpoint"}) {
        const SweepPlan plan = planOf("--vary x=-1:1:9 --measure final:x");
        const SweepResult result = runSweep(sweptSetup(runaway, 3, 0.001, method), plan);
        for (std::size_t i = 0; i < 6; ++i)
            COMPARE_NEAR(result.passes[0][i].measures[0], plan.axes[0].at(i) / (1 - 3 * plan.axes[0].at(i)),
                         1e-5);
        REQUIRE_EQ(result.count(PointResult::Status::Failed), 3U);
        REQUIRE(rowsOf(result).ends_with("\n0.5,nan\n0.75,nan\n1,nan\n"));
    }
}

TEST_CASE("swept values are the decimals that were meant") {
    REQUIRE(parseAxis("w=0.26:0.31:11").at(5) == 0.285);
    REQUIRE(parseAxis("w=0:1:4").at(1) == 1.0 / 3);
}

TEST_CASE("threads and shards change no bit") {
    const auto agree = [](const char* name, const char* method, const char* options) {
        CAPTURE(name);
        const Setup setup = sweptSetup("rotor", 8, 0.01, method);
        const SweepPlan plan = planOf(options);
        const std::string whole = rowsOf(runSweep(setup, plan, {.threads = 1}));
        REQUIRE(whole.find("nan") == std::string::npos);
        REQUIRE_EQ(rowsOf(runSweep(setup, plan, {.threads = 5})), whole);
        for (const std::size_t count : {2, 7, 20}) {
            std::string joinedShards;
            for (std::size_t index = 1; index <= count; ++index)
                joinedShards += rowsOf(runSweep(setup, plan, {.shard = {index, count}}));
            REQUIRE_EQ(joinedShards, whole);
        }
    };
    agree("batches", "rk4", "--vary theta=0:1e9:9 --vary J=0.1:2:11 --measure rms:x2,lyapunov");
    agree("single", "dopri5", "--vary J=0.1:2:9 --measure lyapunov,stability --section peak:x1");
    agree("implicit", "gauss4", "--vary c=0:1:6 --measure max:energy_error");
    agree("chained", "rk4", "--vary c=0:1:3 --vary u1.omega=1:2:5 --measure max:x1 --direction down");
    agree("up and down", "rk4", "--vary c=0:1:2 --vary u1.omega=1:2:5 --measure max:x1 --direction both");
}

TEST_CASE("previews are coarse and a cancel ends the sweep") {
    std::stop_source stop;
    SweepResult seen;
    const auto preview = [&](SweepResult result) {
        seen = std::move(result);
        stop.request_stop();
    };
    const SweepPlan plan = planOf("--vary J=0.1:2:257 --vary c=0:1:257 --measure max:x2");
    REQUIRE_THROWS_AS(runSweep(sweptSetup("rotor", 100), plan, {{}, 1, {stop.get_token()}, preview}),
                      Cancelled);
    REQUIRE_EQ(seen.passes[0].back().status, PointResult::Status::Done);
    REQUIRE_EQ(seen.passes[0][1].status, PointResult::Status::Waiting);
}

TEST_CASE("bad plans name the option and the cause") {
    const auto refuses = [](const char* options, const char* message) {
        CAPTURE(options);
        VERIFY_CONTAINS(messageOf([&] { swept(sweptSetup("rotor", 20), options); }), message);
    };
    refuses("--vary J=1:2 --measure max:x1", "‹vary›: 'J=1:2' is no range");
    refuses("--vary J=1:2:2.5 --measure max:x1", "not a whole number");
    refuses("--vary J=0:2:3 --measure max:x1", "J must be above 0");
    refuses("--vary c=0:2:3:log --measure max:x1", "logarithmic");
    refuses("--vary thtea=0:2:3 --measure max:x1", "Did you mean 'theta'?");
    refuses("--vary u1.omega=1:2:3 --vary u1.frequency=1:2:3 --measure max:x1", "varied twice");
    refuses("--vary c=0:1:1e6 --vary k1=0:1:1e6 --measure max:x1", "‹shard›");
    refuses("--vary c=0:1:3", "nothing is measured");
    refuses("--settle 1", "nothing is varied");
    refuses("--vary c=0:1:3 --measure mx:x1", "Did you mean 'max'?");
    refuses("--vary c=0:1:3 --measure max", "does not name one column");
    refuses("--vary c=0:1:3 --measure max:x3", "‹measure›: the model has no column 'x3'");
    refuses("--vary c=0:1:3 --measure max:x1 --settle 21", "‹settle›: nothing is left");
    refuses("--vary x1=0:1:3 --measure max:x1 --direction up", "‹direction›");
    refuses("--section strobe", "no period");
    refuses("--section strobe:t", "parameters alone");
    refuses("--section strobe:1e-300", "more than");
}

TEST_CASE("every suggestion is a valid plan that reads back") {
    for (const BundledModel& bundled : bundledModels()) {
        for (int picture = 0; picture <= static_cast<int>(SweepPicture::StabilityMap); ++picture) {
            Setup setup = defaultSetup(loadModel(std::string(bundled.id)));
            SweepPlan plan = suggestPlan(setup, static_cast<SweepPicture>(picture));
            if (plan.axes.empty() && !plan.section) {
                REQUIRE(static_cast<SweepPicture>(picture) != suggestPicture(setup));
                continue;
            }
            const SweepTimes times = suggestTimes(setup, plan);
            plan.settle = plan.needsRuns() ? times.settle : 0;
            setup.until = times.until;
            addMissingDrives(setup, plan);
            REQUIRE_EQ(messageOf([&] { checkSweep(setup, plan); }), "");
        }
    }
}

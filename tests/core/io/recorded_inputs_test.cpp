#include "core/analysis/fit/fit.h"
#include "core/analysis/sweep/sweep.h"
#include "core/base/number_text.h"
#include "core/io/experiment_file.h"
#include "core/io/fit_request.h"
#include "core/model/input_signals.h"
#include "core/model/model_reader.h"
#include "tests/core/io/script/script_run.h"
#include "tests/support/core/model_runs.h"

#include <filesystem>

using namespace oscilla;
using namespace oscilla::test;

namespace {

Setup drivenBy(Setup setup, const std::string& text) {
    setSignal(setup, setup.model->inputs[0].name, readSignalText(*setup.model, text, {}));
    return setup;
}

Setup shakenBuilding(const std::string& file, const std::string& settings = "") {
    return drivenBy(caseSetup("building.toml"),
                    "recording(file=\"" + sourcePath("tests/data/cases/" + file) + "\"" + settings + ")");
}

Setup integratorOf(const std::string& signal) {
    return drivenBy(
        setupOfText("inputs = { u = { unit = 'm' } }\nstates = { x = 0 }\nequations = { x = 'u' }"), signal);
}

} // namespace

TEST_CASE("a building follows a recorded ground motion") {
    // From SciPy, piece by piece.
    COMPARE_NEAR(lastRowOf(shakenBuilding("ground-motion.csv", ", column=2"), 10, "dop853").at("x3"),
                 0.02111475827, 1e-11);
    const Setup peer = shakenBuilding("ground-motion.AT2");
    COMPARE_NEAR(lastRowOf(peer, 10, "dop853").at("x3"), 0.02111475827, 1e-8);
    VERIFY_CONTAINS(noticesOf(peer).at(0), "converted from g to m/s^2");
}

TEST_CASE("a recording starts at 0, is converted, and is 0 outside") {
    const TemporaryFolder folder;
    const std::string file = folder.filePath("it's (a), \"b\".csv");
    writeTo(file, "t (ms),a (mm),b\n5000,1000,1\n5300,3000,1\n6000,1000,1\n");
    const Setup setup =
        integratorOf("recording('" + replaced(file, "'", "''") + "', column=a, scale=2, delay=0.5)");
    COMPARE_NEAR(lastRowOf(setup, 3, "dopri5:rtol=1e-2").at("x"), 4, 1e-13);
    CHECK_EQ(parseSignal(signalText(setup.inputs[0]), {}).source, setup.inputs[0].source);

    writeTo(folder.filePath("bare.txt"), "1\n2\n3\n");
    const std::string bare = "recording(file=" + folder.filePath("bare.txt");
    VERIFY_CONTAINS(messageOf([&] { integratorOf(bare + ")"); }), "(rate=…)");
    COMPARE_NEAR(lastRowOf(integratorOf(bare + ", rate=2)"), 1).at("x"), 2, 1e-13);
}

TEST_CASE("an experiment carries its samples, and reads no path") {
    const TemporaryFolder folder;
    writeTo(folder.filePath("a.csv"), "t,a\n0,0\n0.1,0.7\n1,0.3\n");
    writeTo(folder.filePath("m.toml"),
            "parameters = { N = 1 }\ntables = { f = { file = 'a.csv', interpolation = 'cubic' } }\n"
            "inputs = { u = 'recording(file=\"a.csv\")' }\nstates = { x[1..N] = 0 }\nequations = { x[i] = 'u "
            "+ f(x[i])' }");
    Experiment experiment = loadExperiment(folder.filePath("m.toml"));
    experiment.edits.push_back({5, SetSignal{"u", shakenBuilding("ground-motion.AT2").inputs[0]}});
    const std::string text = experimentText(experiment);
    const std::string unread = text.substr(0, text.find("\n[[samples]]")) +
                               replaced(text.substr(text.find("\n[model]")), "samples = [2, 1]", "");
    VERIFY_CONTAINS(
        messageOf([&] { parseExperiment(replaced(unread, "samples = [3, 2]", ""), "e.oscilla"); }),
        "an experiment reads no files");

    std::filesystem::remove(folder.filePath("a.csv"));
    Experiment again = parseExperiment(text, "e.oscilla");
    CHECK_EQ(experimentText(again), text);
    setValue(again.setup, "N", 2);
    CHECK_EQ(lastRowOf(again.setup, 1, "rk4").at("x2"), lastRowOf(experiment.setup, 1, "rk4").at("x1"));
    CHECK_EQ(lastRowOf(finalSetup(again), 1, "rk4").at("x1"),
             lastRowOf(finalSetup(experiment), 1, "rk4").at("x1"));
}

TEST_CASE("noise is Gaussian, held, and decided by its seed") {
    const Setup setup = drivenBy(setupOfText("inputs = { u = 0 }\nstates = { a = 0, b = 0, c = 0 "
                                             "}\nequations = { a = 'u', b = 'u^2', c = 'u^4' }"),
                                 "noise(sigma=2, hold=0.01, seed=7)");
    // Of 20,000 values, to four standard errors.
    const auto sums = lastRowOf(setup, 200, "euler");
    COMPARE_NEAR(sums.at("a") / 200, 0, 0.06);
    COMPARE_NEAR(sums.at("b") / 200, 4, 0.16);
    COMPARE_NEAR(sums.at("c") / 200, 48, 4.5);
    const double area = lastRowOf(setup, 3, "euler").at("a");
    COMPARE_NEAR(lastRowOf(setup, 3, "dopri5").at("a"), area, 1e-12);
    CHECK_EQ(lastRowOf(drivenBy(setup, "noise(sigma=2, seed=7) + 0*sin(t)"), 3, "euler").at("a"), area);
    CHECK_NE(lastRowOf(drivenBy(setup, "noise(sigma=2, seed=8)"), 3, "euler").at("a"), area);
}

TEST_CASE("a sweep measures any expression, in batches and for one run") {
    Setup setup = shakenBuilding("ground-motion.csv");
    const std::vector<Measure> measures{{Measure::Kind::Final, "der(v3) + ground"},
                                        {Measure::Kind::Peak, "-abs(x3)"},
                                        {Measure::Kind::Max, "abs(x3)"}};
    const std::vector<double> one = runSweep(setup, {{}, measures}).passes[0].at(0).measures;
    const auto row = lastRowOf(setup, setup.until, "rk4");
    COMPARE_NEAR(one[0], 400 * (row.at("x2") - row.at("x3")) + 0.8 * (row.at("v2") - row.at("v3")), 1e-12);
    CHECK_EQ(one[1], one[2]);
    const SweepResult scaled = runSweep(setup, {{{"ground.scale", 1, 40, 40}}, measures});
    COMPARE_NEAR(scaled.passes[0].at(39).measures[1], 40 * one[1], 1e-12);
}

TEST_CASE("a fit keeps a measured force on its file's clock") {
    // x'' + 4 x = t - 100, from rest at t = 100.
    std::string rows = "t,F,x\n";
    for (int i = 0; i <= 200; ++i) {
        const double time = i / 50.0;
        rows += exactText(100 + time) + "," + exactText(time) + "," +
                exactText(time / 4 - std::sin(2 * time) / 8) + "\n";
    }
    const TemporaryFolder folder;
    writeTo(folder.filePath("a.csv"), rows);
    const Setup setup = drivenBy(setupOfText("parameters = { k = 3 }\ninputs = { u = 0 }\nstates = { x = 0 "
                                             "}\nequations = { x'' = 'u - k*x' }"),
                                 "recording(file=" + folder.filePath("a.csv") + ", column=F)");
    const FitRequest request{.matches = {{"x", "x"}}, .from = 101, .free = {"k", "x", "x_dot"}};
    COMPARE_NEAR(
        valueOf(fitModel(poseFit(readMeasuredTable(folder.filePath("a.csv")), request, setup).problem)
                    .fitted.setup,
                "k"),
        4, 1e-6);
}

TEST_CASE("scripts hold recordings, tables, noise and the rates of inputs") {
    Setup setup = briefRunOf(R"m(
        inputs = { u = 0, w = "noise(sigma=0.5, hold=0.25, seed=12)" }
        states = { x = 0 }
        tables.f = { x = [-1, 0, 0.2, 1], y = [-5, 0, 2, 8], interpolation = "cubic" }
        tables.g = { x = [0.5, 0.51, 0.52], y = [0, 9, 1] }
        equations = { x'' = "der(u) - f(x) + der(f(t/2)) + w + g(t)" })m",
                             1.05);
    scriptsFollow(drivenBy(setup, signalText(shakenBuilding("ground-motion.AT2").inputs[0])));
}

TEST_CASE("a fixed step that divides the samples sees one piece of a signal at a time") {
    const TemporaryFolder folder;
    std::string rows = "t,z\n";
    for (int k = 0; k <= 100; ++k)
        rows += exactText(k / 100.0) + "," + exactText(std::sin(k)) + "\n";
    writeTo(folder.filePath("z.csv"), rows);
    const std::string mass = "inputs = { u = 0 }\nstates = { x = 0, v = 0 }\nequations = { x = 'v', v = '";
    const Setup moved =
        drivenBy(setupOfText(mass + "der(u)' }"), "recording(" + folder.filePath("z.csv") + ")");
    const Setup shaken = drivenBy(setupOfText(mass + "u' }"), "noise(sigma=2, hold=0.01, seed=3)");
    const double sum = lastRowOf(shaken, 0.9, "dop853").at("v");
    for (const std::string method :
         {"euler", "rk4", "implicit-euler", "trapezoid", "verlet", "generalized-alpha"}) {
        CAPTURE(method);
        COMPARE_NEAR(lastRowOf(moved, 0.9, method + ":dt=0.005").at("v"), std::sin(90), 1e-11);
        COMPARE_NEAR(lastRowOf(shaken, 0.9, method + ":dt=0.005").at("v"), sum, 1e-11);
    }
}

TEST_CASE("a recording is never driven by its own time, or by numbers that touch") {
    const TemporaryFolder folder;
    const auto recorded = [&](const std::string& name, const std::string& text) {
        writeTo(folder.filePath(name), text);
        return integratorOf("recording(" + folder.filePath(name) + ")");
    };
    for (const char* text : {",time,z\n0,0,2\n1,0.5,2\n2,1,4\n", "z,time\n2,0\n2,0.5\n4,1\n"})
        COMPARE_NEAR(lastRowOf(recorded("a.csv", text), 1).at("x"), 2.5, 1e-12);
    VERIFY_CONTAINS(
        messageOf([&] { recorded("a.AT2", "PEER\nIN UNITS OF G\nNPTS= 2, DT= .01\n3.45E-028.21E-02\n"); }),
        "numbers that touch");
    VERIFY_CONTAINS(messageOf([&] { integratorOf("quake.AT2"); }), "recording(file=");
}

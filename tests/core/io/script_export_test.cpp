#include "core/base/text.h"
#include "core/io/script_export.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/core/check.h"

using namespace oscilla;

namespace {

void compareWithOwnRun(Setup setup) {
    setup.until = 3.05;
    setup.dt = 0.1;
    setup.lanes = parseLanes("dop853:rtol=1e-12:atol=1e-13", {}, {});
    const test::TemporaryFolder folder;
    const std::string path = folder.filePath("model.py");
    test::writeTo(path, scriptFor(setup, ScriptLanguage::Python));
    const test::ProgramResult result = test::runPython({path});
    REQUIRE_MESSAGE(result.status == 0, result.error);

    std::vector<std::vector<double>> rows;
    replayRows({setup}, {}, [&](const Row& row) { rows.emplace_back(row.values.begin(), row.values.end()); });
    const std::vector<std::string> lines =
        test::split(trimmed(result.out.substr(result.out.find('\n'))), "\n");
    REQUIRE_EQ(lines.size(), rows.size());
    for (std::size_t n = 0; n < lines.size(); ++n) {
        const std::vector<std::string> cells = test::split(lines[n], ",");
        REQUIRE(cells.size() > setup.initial.size());
        for (std::size_t i = 0; i < cells.size(); ++i)
            COMPARE_NEAR(std::stod(cells[i]), rows[n][i], 1e-7);
    }
}

} // namespace

TEST_CASE("reproduces signals with jumps") {
    Setup setup = defaultSetup(loadModel("rotor"));
    setValue(setup, "J", 0.3);
    setSignal(setup, "u1", parseSignal("100*pulse(1.234, 0.001) + chirp(0.2, 1, 2)", {}));
    setSignal(setup, "u2", parseSignal("square(amplitude=2, frequency=0.73)", {}));
    compareWithOwnRun(setup);
}

TEST_CASE("reproduces a mass matrix under feedback") {
    Setup setup = defaultSetup(loadModel("cart-pole"));
    Matrix gain(1, 4);
    for (std::size_t i = 0; const double entry : {-1.0, 18.6854, -1.6567, 3.4594})
        gain(0, i++) = entry;
    setup.controller = Controller{{0}, gain, {{0.1, 0, 0, 0}, {0}}, {1.5}};
    compareWithOwnRun(setup);
}

TEST_CASE("users' names and texts stay harmless") {
    const Setup setup =
        defaultSetup(readModel({"m.toml", R"toml(name = "coding: none\nraise SystemExit(1) @rates@"
            parameters = { lambda = 2, lambda_ = 3, np = { value = 1, label = "\rraise SystemExit(1)" }, end = 1, dt = 5 }
            states = { state = 1, in = "np", _ = 0 }
            definitions = { rates = "lambda*state", float = "(state > 2) - (in > 2)" }
            equations = { state = "-rates*end + float", in = "-lambda_*in", _ = "dt" })toml"}));
    compareWithOwnRun(setup);
    const std::string matlab = scriptFor(setup, ScriptLanguage::Matlab, "my-model.m");
    REQUIRE(matlab.starts_with("function [table, columns] = model()"));
    VERIFY_CONTAINS(matlab, "p.end_ = 1;");
    VERIFY_CONTAINS(matlab, "state_ = state(1);");
    REQUIRE((!test::contains(matlab, "\nraise") && !test::contains(matlab, "\r")));
    VERIFY_CONTAINS(test::messageOf([] { scriptLanguageOf("model.jl"); }), ".py");
    VERIFY_CONTAINS(test::messageOf([] { scriptLanguageOf("cart-pole.m"); }), "can't call");
    REQUIRE_EQ(scriptLanguageOf("a-b/cart_pole.m"), ScriptLanguage::Matlab);
}

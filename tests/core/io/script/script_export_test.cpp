#include "core/io/script_export.h"

#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "tests/core/io/script/script_run.h"

#include <algorithm>

using namespace oscilla;
using namespace oscilla::test;

namespace {

double largestIn(const Table& table, std::size_t column) {
    return std::ranges::max(table, {}, [&](const auto& row) { return row[column]; })[column];
}

} // namespace

TEST_CASE("scripts reproduce signals with jumps") {
    Setup setup = briefRun(loadModel("rotor"));
    setValue(setup, "J", 0.3);
    setSignal(setup, "u1", parseSignal("100*pulse(1.234, 0.001) + chirp(0.2, 1, 2) + step(0.3)", {}));
    setSignal(setup, "u2", parseSignal("square(amplitude=2, frequency=0.73)", {}));
    scriptsFollow(setup);
}

TEST_CASE("scripts reproduce a mass matrix under feedback") {
    Setup setup = briefRun(loadModel("cart-pole"));
    setup.controller =
        Controller{{0}, Matrix{{-1.0, 18.6854, -1.6567, 3.4594}}, {{0.1, 0, 0, 0}, {0}}, {1.5}};
    scriptsFollow(setup);
}

TEST_CASE("scripts reproduce every bundled model") {
    inBothLanguages([](ScriptLanguage language) {
        for (const BundledModel& bundled : bundledModels()) {
            CAPTURE(bundled.id);
            // Octave would take minutes over the whole lattice.
            const StructuralValues small =
                bundled.id == "lattice" ? StructuralValues{{"N", 2}, {"M", 2}} : StructuralValues();
            const Setup setup =
                briefRun(readModel({std::string(bundled.id), std::string(bundled.text)}, small), 0.55);
            if (setup.model->reactions.empty())
                compareWithOwnRun(ScriptRun(setup, language).table(), setup);
            else
                VERIFY_CONTAINS(messageOf([&] { scriptFor(setup, language, "a"); }), "can't express");
        }
    });
}

TEST_CASE("scripts solve a stiff model") {
    Setup setup = presetSetup(loadModel("van-der-pol"), "stiff");
    setup.until = 90; // Past the first jump, where one row takes hundreds of steps.
    inBothLanguages([&](ScriptLanguage language) {
        const Table table = ScriptRun(setup, language).table();
        // In the jump x' reaches -134, so a shift in time shows a hundredfold.
        compareWithOwnRun(table, setup, language == ScriptLanguage::Python ? 1e-7 : 1e-3);
        REQUIRE(table.back()[1] < -1.9);
    });
}

TEST_CASE("stiff scripts restart at a jump that lies a rounding error before a row") {
    Setup setup = briefRunOf("states.x = 0\nequations.x = '1e6*(step(0.3) - x)'", 1);
    setup.lanes = parseLanes("radau5", {}, {});
    inBothLanguages([&](ScriptLanguage language) {
        const Table table = ScriptRun(setup, language).table();
        COMPARE_NEAR(table[3][1], 0, 1e-9);
        COMPARE_NEAR(table[4][1], 1, 1e-9);
    });
}

TEST_CASE("scripts see a narrow bump, in time or through a state") {
    const Setup inTime = caseSetup("road-bump.toml");
    std::string text = replaced(inTime.model->source.text, "V*t", "s");
    text = replaced(replaced(text, "v = 0 }", "v = 0, s = 0 }"), "{ z = \"v\",", "{ s = \"V\", z = \"v\",");
    const Setup throughState = defaultSetup(readModel({"m.toml", text}));
    inBothLanguages([&](ScriptLanguage language) {
        for (const Setup& setup : {inTime, throughState})
            COMPARE_NEAR(largestIn(ScriptRun(setup, language).table({{"until", 11}}), 1), 0.02814196, 1e-8);
    });
}

TEST_CASE("scripts keep the model's definitions") {
    const Setup setup = briefRunOf(R"toml(parameters = { k = 4, m = 1 }
        states = { x = 1, v = 0 }
        definitions = { force = "-k*x", lightness = "1/m", unused = "x*v", same = "x", two = 2 }
        equations = { x = "v", v = "force*lightness" })toml",
                                   1);
    VERIFY_CONTAINS(scriptFor(setup, ScriptLanguage::Python),
                    "force = -k*x\n        return [v, force*lightness]");
    VERIFY_CONTAINS(scriptFor(setup, ScriptLanguage::Matlab),
                    "force = -p.k*x;\nresult = [v, force*p.lightness]'");
    inBothLanguages([&](ScriptLanguage language) {
        const char* const code = language == ScriptLanguage::Python ? R"(run = exported.solve(k=2, m=2)
print("header")
for name in "force", "lightness", "unused", "same", "two": print(run[name][-1]))"
                                                                    : R"([~, ~, d] = exported('k', 2, 'm', 2);
printf('header\n'); printf('%.17g\n', d.force(end), d.lightness(end), d.unused(end), d.same(end), d.two(end)))";
        const Table found = tableFrom(ScriptRun(setup, language).evaluate(code));
        const double x = std::cos(1);
        for (std::size_t i = 0; const double expected : {-2 * x, 0.5, -x * std::sin(1), x, 2.0})
            COMPARE_NEAR(found.at(i++)[0], expected, 1e-9);
    });
}

TEST_CASE("scripts take parameters, and all that depends on them follows") {
    const Setup setup = briefRunOf(R"toml(parameters = { k = 4, m = 1, t0 = 1 }
        states = { x = "1/k", v = 0 }
        inputs.u = "50*pulse(t0, 0.002)"
        definitions.square_frequency = "k/m"
        equations = { x = "v", v = "u - square_frequency*x" })toml");
    Setup changed = setup;
    Changes changes{{"k", 9}, {"t0", 0.55}, {"v", -2}};
    for (const auto& [name, value] : changes)
        setValue(changed, name, value);
    changes.insert(changes.end(), {{"dt", changed.dt = 0.25}, {"until", changed.until = 2}});
    inBothLanguages([&](ScriptLanguage language) {
        compareWithOwnRun(ScriptRun(setup, language).table(changes), changed);
    });
    SUBCASE("as arguments, as options and as variables of the module") {
        const ScriptRun script(setup, ScriptLanguage::Python);
        compareWithOwnRun(tableFrom(script.evaluate(R"(exported.k = 9
table = exported.simulate(t0=0.55, v=-2, dt=0.25, until=2)
assert exported.rates(0, [1, 0]) == [0, -4]
exported.simulate = lambda **given: table if given == dict(dt=0.25, until=2) else None
sys.argv[1:] = "--dt", "0.25", "--until", "2"
exported.main())")),
                          changed);
    }
}

TEST_CASE("a script refuses a change that it cannot follow") {
    inBothLanguages([](ScriptLanguage language) {
        const ScriptRun script(briefRun(loadModel("chain")), language);
        VERIFY_CONTAINS(script.run({{"N", 3}}).error, "written out for N = ");
        VERIFY_CONTAINS(script.run({{"kk", 3}}).error, "no parameter or state 'kk'");
        VERIFY_CONTAINS(script.run({{"dt", 0}}).error, "above 0");
    });
}

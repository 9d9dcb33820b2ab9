#include "core/eval/evaluator.h"
#include "tests/core/io/script/script_run.h"

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("a division by zero in an unused branch does not stop a script") {
    Setup setup = caseSetup("guarded-division.toml");
    setup.until = 1;
    inBothLanguages([&](ScriptLanguage language) {
        COMPARE_NEAR(ScriptRun(setup, language).table().back()[1], std::cos(1), 1e-9);
    });
}

TEST_CASE("scripts compute every operation as the model does") {
    // Operands of each kind that a script holds: a parameter, a state, an input, a truth value, a choice.
    const std::vector<std::string> operands{"zero",        "two",     "minus", "x",        "u",
                                            "(x < 1)",     "(x > 1)", "huge",  "(1/zero)", "(-1/zero)",
                                            "(zero/zero)", "tenths",  "0.1",   "(-3)",     "if(x < 1, 0, 2)"};
    std::vector<std::string> formulas{
        "der((-2)^t)",      "der(0^(t + 1))", "1/min(u, 123456789012345678901)", "min(x, 0)^min(-1, 0*x)",
        "2^min(x < 1, -2)", "cos(pi*x)"};
    for (const std::string& a : operands) {
        for (const char* function :
             {"sqrt", "log", "asin", "acos", "exp", "sinh", "tanh", "sign", "floor", "abs"})
            formulas.push_back(function + ('(' + a + ')'));
        formulas.push_back("if(" + a + ", 1, 2)");
        for (const std::string& b : operands) {
            for (const char* sign : {"/", "^", "-", "*", "<="})
                formulas.push_back(a + sign + b);
            for (const char* function : {"min", "max", "mod", "atan2"})
                formulas.push_back(function + ('(' + a + ", " + b + ')'));
        }
    }
    // A constant that is not finite is no valid expression.
    std::erase_if(formulas, [](const std::string& formula) {
        return formula.ends_with("((-3))") || formula == "(-3)^0.1";
    });
    std::string text = "parameters = { zero = 0, two = 2, minus = -1, huge = 1e300, tenths = 0.3 }\n"
                       "states.x = -2.5\ninputs.u = '0'\nequations.x = 0\n[outputs]\n";
    for (std::size_t i = 0; i < formulas.size(); ++i)
        text += "y" + std::to_string(i) + " = '" + formulas[i] + "'\n";
    const Setup setup = briefRunOf(text, 0.1);
    const std::vector<double> expected =
        evaluateOnce(setup.model->graph, exprsOf(setup.model->outputs, &NamedExpr::value), setup.parameters,
                     setup.until, std::array{-2.5}, std::array{0.0});

    inBothLanguages([&](ScriptLanguage language) {
        const std::vector<double> row = ScriptRun(setup, language).table().back();
        REQUIRE_EQ(row.size(), 3 + formulas.size());
        for (std::size_t i = 0; i < formulas.size(); ++i) {
            const double found = row[3 + i];
            const bool alike = std::isfinite(expected[i])
                                   ? std::abs(found - expected[i]) <= 1e-14 * std::abs(expected[i])
                                   : found == expected[i] || (std::isnan(found) && std::isnan(expected[i]));
            CHECK_MESSAGE(alike, formulas[i], " is ", found, ", not ", expected[i]);
        }
    });
}

TEST_CASE("a spring of no length has a force in a script too") {
    scriptsFollow(briefRunOf(R"toml(states = { x = 0, y = 0, u = 1, v = 0 }
        definitions.stretch = "sqrt(x^2 + y^2) - 1"
        [lagrangian]
        coordinates = { x = "u", y = "v" }
        kinetic = "(u^2 + v^2)/2"
        potential = "stretch^2 + y")toml",
                             0.5));
}

TEST_CASE("a script stops where the model has no value") {
    inBothLanguages([](ScriptLanguage language) {
        for (const char* rate : {"sqrt(x - 2)", "sqrt(0.25 - t)"}) {
            const Setup setup = briefRunOf(
                std::string("states = { x = 1, y = 0 }\nequations.y = 1\nequations.x = '") + rate + "'");
            const ProgramResult result = ScriptRun(setup, language).run();
            REQUIRE_EQ(result.status, 1);
            VERIFY_CONTAINS(result.error, "Stopped");
        }
    });
}

TEST_CASE("a script stops at a singular mass matrix") {
    const Setup setup = briefRunOf(R"toml(states = { x = 1, y = 0, u = 0, v = 0 }
        [lagrangian]
        coordinates = { x = "u", y = "v" }
        kinetic = "(u + v)^2/2 + y^2*v^2"
        potential = "x^2")toml");
    inBothLanguages([&](ScriptLanguage language) {
        const ProgramResult result = ScriptRun(setup, language).run();
        REQUIRE_EQ(result.status, 1);
        VERIFY_CONTAINS(result.error, language == ScriptLanguage::Python ? "Singular" : "Stopped at t = 0");
    });
}

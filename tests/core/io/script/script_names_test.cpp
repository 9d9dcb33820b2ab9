#include "core/base/text.h"
#include "tests/core/io/script/script_run.h"

#include <algorithm>
#include <set>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// Every word of both scripts and every keyword of both languages that a model may use as a name.
std::vector<std::string> awkwardNames() {
    const Setup setup = briefRunOf(R"toml(states.x = 1
        equations.x = "if(x, sqrt(x), log(x)) + asin(x) + acos(x) + x^x + min(x, 1) + max(x, 1) + mod(x, 2)")toml");
    std::string text = scriptFor(setup, ScriptLanguage::Python) + scriptFor(setup, ScriptLanguage::Matlab);
    text += runPython({"-c", "import keyword; print(keyword.kwlist)"}).out;
    text += ScriptRun(setup, ScriptLanguage::Matlab).evaluate("disp(strjoin(iskeyword()'))").out;
    text +=
        " t0 lambda_ _ __debug__ x_ ans e i j Inf inv part1 mass forces accelerations gain target held limit"
        " feedback dt_ until_ varargout methods properties events enumeration " +
        repeated("long", 20) + "1 " + repeated("long", 20) + "2";
    std::ranges::replace_if(
        text, [](unsigned char c) { return !std::isalnum(c) && c != '_'; }, ' ');
    const std::vector<std::string> words = split(text, " ");
    std::vector<std::string> names;
    for (const std::string& word : std::set(words.begin(), words.end()))
        if (messageOf([&] {
                briefRunOf("parameters." + word + " = 1\nstates.q1 = 1\nequations.q1 = 0");
            }).empty())
            names.push_back(word);
    return names;
}

} // namespace

TEST_CASE("no name of a model disturbs its script") {
    const std::vector<std::string> names = awkwardNames();
    REQUIRE(names.size() > 200);
    // Each name has a value of its own, and all of them drive a coupled mechanism under feedback.
    for (const std::string table : {"parameters", "states", "definitions"}) {
        CAPTURE(table);
        std::string entries, equations;
        for (std::size_t i = 0; i < names.size(); ++i) {
            entries += names[i] + " = '" + std::to_string(i) + (table == "definitions" ? "*q1'\n" : "'\n");
            equations += table == "states" ? names[i] + " = 1\n" : "";
        }
        const std::string text =
            "[inputs]\nu1 = 0\nu2 = 'square(2.1)'\n[states]\nq1 = 1\nq2 = 0\nw1 = 0\nw2 = 0\n" +
            (table == "states" ? "" : '[' + table + "]\n") + entries + "[equations]\n" + equations +
            "[lagrangian]\ncoordinates = { q1 = 'w1', q2 = 'w2' }\nkinetic = 'w1^2 + w1*w2 + w2^2'\n"
            "forces.q1 = 'u1 + u2 + if(q1 > 0, sqrt(q1), 0) + (" +
            joined(names, " + ") + ")/1e4'\n";
        Setup setup = briefRunOf(text, 0.3);
        const std::size_t size = setup.initial.size();
        setup.controller = Controller{{0}, Matrix(1, size), {std::vector<double>(size), {1, 0}}, {2}};
        Setup changed = setup;
        const Changes changes =
            table == "definitions" ? Changes{} : Changes{{"lambda", -1}, {"end", -2}, {"dt", -3}};
        for (const auto& [name, value] : changes)
            setValue(changed, name, value);
        for (const ScriptLanguage language : {ScriptLanguage::Python, ScriptLanguage::Matlab})
            compareWithOwnRun(ScriptRun(setup, language).table(changes), changed);
    }
}

TEST_CASE("users' texts stay harmless in scripts") {
    const Setup setup = briefRunOf(R"toml(name = "coding: none\nraise SystemExit(1) @rates@"
        parameters = { lambda = 2, lambda_ = 3, np = { value = 1, label = "\rraise SystemExit(1)" }, end = 1, dt = 5 }
        states = { state = 1, in = "np", _ = 0 }
        definitions = { rates = "lambda*state", float = "(state > 2) - (in > 2)" }
        equations = { state = "-rates*end + float", in = "-lambda_*in", _ = "dt" })toml");
    scriptsFollow(setup);
    const std::string matlab = scriptFor(setup, ScriptLanguage::Matlab, "my-model.m");
    REQUIRE(matlab.starts_with("function [table, columns, definitions] = model(varargin)"));
    VERIFY_CONTAINS(matlab, "p.end_ = 1;");
    VERIFY_CONTAINS(matlab, "state_ = state(1);");
    REQUIRE((!contains(matlab, "\nraise") && !contains(matlab, "\r")));
    VERIFY_CONTAINS(messageOf([] { scriptLanguageOf("model.jl"); }), ".py");
    VERIFY_CONTAINS(messageOf([] { scriptLanguageOf("cart-pole.m"); }), "can't call");
    REQUIRE_EQ(scriptLanguageOf("a-b/cart_pole.m"), ScriptLanguage::Matlab);
}

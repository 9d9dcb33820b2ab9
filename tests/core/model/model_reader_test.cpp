#include "core/base/toml_tree.h"
#include "core/eval/evaluator.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

using namespace oscilla;

namespace {

ModelPtr modelFrom(const std::string& text) {
    return readModel({"m.toml", text});
}
constexpr const char* decay = "[states]\nx = 1\n[equations]\nx = \"-x\"\n";

} // namespace

TEST_CASE("keeps the order of the file and finds pairs") {
    const ModelPtr model =
        modelFrom("[states]\nz = 0\nv = 0\nx = 1\n[equations]\nx = \"v\"\nv = \"z\"\nz = \"-x\"");
    REQUIRE_EQ(namesOf(model->states), (std::vector<std::string>{"z", "v", "x"}));
    REQUIRE_EQ(namesOf(model->outputs), namesOf(model->states));
    const ModelPtr spring = modelFrom("[states]\nv = 0\nx = 1\n[equations]\nv = \"-x\"\nx = \"v\"");
    REQUIRE_EQ(spring->configuration, std::vector<std::size_t>{1});
    REQUIRE_EQ(spring->pairs.at(0).velocity, 0U);
}

TEST_CASE("reads files as people save them") {
    const std::string text = "\xEF\xBB\xBF[parameters]\r\nω₀ = { value = −2.5, label = \"θ\" } # ω\r\n"
                             "[states]\r\nθ\u00A0= \"2·ω₀\"\r\n[equations]\r\ntheta = \"−θ²\"\r\n";
    const ModelPtr model = modelFrom(text);
    REQUIRE_EQ(model->parameters[0].name, "omega0");
    REQUIRE_EQ(model->parameters[0].value, -2.5);
    REQUIRE_EQ(model->states[0].name, "theta");

    const TomlValue root = parseToml(text, "m.toml");
    const TomlValue& label = root.require("parameters").require("ω₀").require("label");
    REQUIRE_EQ(text.substr(label.begin, label.end - label.begin), "\"θ\"");
    REQUIRE_EQ(std::pair(label.place.line, label.place.column), std::pair(2, 30));
}

TEST_CASE("definitions come in any order and number") {
    std::string text = "[states]\nx = 1\n[equations]\nx = \"d0\"\n[definitions]\n";
    for (int i = 0; i < 20000; ++i)
        text += "d" + std::to_string(i) + " = \"d" + std::to_string(i + 1) + " + 1\"\n";
    const ModelPtr model = modelFrom(text + "d20000 = \"x\"");
    REQUIRE_EQ(evaluateOnce(model->graph, {&model->states[0].rate, 1}, {}, 0, std::array{0.5})[0], 20000.5);
}

TEST_CASE("work is exactly zero without damping") {
    REQUIRE(loadModel("three-springs")->energy->power == Graph::zero);
    const ModelPtr model =
        modelFrom("[parameters]\nm = 0.3\nM = 0.7\nk = 1.1\nc = 0\n[states]\nx = 1\nv = 0\n"
                  "[equations]\nx = \"v\"\nv = \"-(k*sin(x) + c*v)/(m + M)\"\n"
                  "[energy]\nkinetic = \"(M + m)*v^2/2\"\npotential = \"k*(1 - cos(x))\"");
    const auto power = [&](double c) {
        return evaluateOnce(model->graph, {&model->energy->power, 1}, std::array{0.3, 0.9, 1.1, c}, 0,
                            std::array{0.37, 3.0})[0];
    };
    REQUIRE(power(0) == 0);
    COMPARE_NEAR(power(2), -18, 1e-13);
}

TEST_CASE("errors name place and cause") {
    const std::string base = decay;
    const std::pair<std::string, const char*> cases[] = {
        {"", "no states"},
        {"[states]\nθ = 1\n[equations]\nθ = \"ω*θ\"", "m.toml:4:6: unknown name 'ω'"},
        {"[states]\nx = 1\n[equations]\nx = \"\"\"\n1 +\n  y\"\"\"", "m.toml:6:3: unknown name 'y'"},
        {"[states]\nx = 1\ny = 0\n[equations]\nx = 1", "m.toml:3:1: the state 'y' has no equation"},
        {base + "[simulaton]", "m.toml:5:2: unknown key 'simulaton'. Did you mean 'simulation'?"},
        {"format = 2\nnovel = 1\n" + base, "newer version"},
        {base + "[parameters]\nm = { value = 0, positive = true }", "m.toml:6:15: 'm' must be positive"},
        {base + "[parameters]\nk = nan", "finite"},
        {base + "[parameters]\nk = 2*pi", "double quotes"},
        {base + "[parameters]\nx = 1", "already the name of a parameter"},
        {base + "[parameters]\nt = 1", "built in"},
        {base + "[definitions]\na = \"b\"\nb = \"a + 1\"", "'b' depends on itself, through 'a'"},
        {"[states]\nx = 1\n[equations]\nx = \"der(x)\"", "'der(x)' depends on itself"},
        {base + "[inputs]\nu = \"-x\"", "holds the state 'x'"},
        {base + "[outputs]\nx = \"2*x\"", "already the name of a state"},
        {base + "[simulation]\ndt = 0", "positive"},
        {base + "[operating_point]\ny = 0", "neither a state nor an input"},
        {base + "[presets.p]\nset = { k = 1 }", "neither a parameter nor a state"},
        {"[states]\nx = \"t\"\n[equations]\nx = 1", "parameters alone"}};
    for (const auto& entry : cases)
        VERIFY_CONTAINS(test::messageOf([&] { modelFrom(entry.first); }), entry.second);
}

TEST_CASE("refuses what is past the limits") {
    std::string dotted = "a";
    std::string states = "[states]\n";
    for (int i = 0; i <= 100000; ++i) {
        dotted += ".a";
        states += "x" + std::to_string(i) + "=0\n";
    }
    for (const std::string& text : {dotted + " = 1", "[" + dotted + "]", "a = { " + dotted + " = 1 }",
                                    "a = " + std::string(100000, '[')})
        VERIFY_CONTAINS(test::messageOf([&] { modelFrom(text); }), "nested at most 32 deep");
    VERIFY_CONTAINS(test::messageOf([&] { modelFrom(states); }), "at most 100000 states");
    VERIFY_CONTAINS(test::messageOf([&] { modelFrom(std::string(maxModelBytes + 1, ' ')); }),
                    "at most 4 MiB");
}

#include "core/io/experiment_file.h"

#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("an experiment reads back whatever bytes name its model's file") {
    const ModelPtr model = readModel({"caf\xe9\x7f\t\"θ\\.toml", "[states]\nx = 1\n[equations]\nx = '-x'\n"});
    CHECK_EQ(model->name, "caf\ufffd\x7f\t\"θ\\");
    const Experiment read = parseExperiment(experimentText({defaultSetup(model)}), "a.oscilla");
    CHECK_EQ(read.setup.model->name, model->name);
    CHECK_EQ(read.setup.model->source.text, model->source.text);
}

TEST_CASE("a model may be pasted with its fences") {
    CHECK_EQ(readModel({"a", "```toml\n[states]\nx = 1\n[equations]\nx = '-x'\n```\n"})->states.size(), 1u);
    VERIFY_CONTAINS(messageOf([] { readModel({"a", "[states]\rx = 1\r"}); }), "line ends");
}

TEST_CASE("a no-break space in a model is a space") {
    const std::string text = "[parameters]\nk = { value = 2, unit = 'N m' }\n[inputs]\nu = ' sine( amplitude "
                             "= 1 , frequency = 2 ) '\n"
                             "[states]\nx = 1\n[equations]\nx = 'u - k * x'\n[simulation]\nintegrator = "
                             "'rk4, heun'\ndt = '1 / 30'\n";
    const Setup plain = defaultSetup(readModel({"a", text}));
    for (const char* space : {"\u00a0", "\u202f"}) {
        Setup pasted = defaultSetup(readModel({"a", replaced(text, " ", space)}));
        pasted.model = plain.model;
        CHECK(pasted == plain);
    }
}

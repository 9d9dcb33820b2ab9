#include "core/model/model_reader.h"
#include "core/model/scene/scene_layout.h"
#include "tests/support/core/check.h"

using namespace oscilla;

namespace {

const std::string sceneless = R"([parameters]
m = 8
[states]
x = 0.5
y = 0.25
v = 0
w = 0
[equations]
x = "v"
y = "w"
v = "-x/m"
w = "-y"
)";

ModelPtr modelWithScene(const std::string& scene) {
    return readModel({"test.toml", sceneless + "[scene]\n" + scene});
}

const Shape& shapeNamed(const Model& model, std::string_view name) {
    return model.scene->shapes.at(indexOf(model.scene->shapes, name).value());
}

double startValue(const Model& model, Expr expr) {
    return valuesAtStart(model, std::array{expr})[0];
}

std::size_t countOfKind(const Model& model, ShapeKind kind) {
    return static_cast<std::size_t>(std::ranges::count(model.scene->shapes, kind, &Shape::kind));
}

} // namespace

TEST_CASE("joins shapes by name") {
    const ModelPtr model = modelWithScene(R"(
left = { shape = "wall", at = -2 }
right = { shape = "wall", at = 6 }
m = { shape = "block", at = "x", mass = "m" }
n = { shape = "block", at = "y + 3", mass = 2 }
k = { shape = "spring", from = "left", to = "m" }
c = { shape = "dashpot", from = "m", to = "left" })");
    const Shape& spring = shapeNamed(*model, "k");
    REQUIRE_EQ(startValue(*model, spring.points[1].x), 0.5); // The block, not the parameter of its name.
    COMPARE_NEAR(startValue(*model, spring.amount), 3 * 0.5 / 2, 1e-12);
    REQUIRE((spring.offset > 0 && shapeNamed(*model, "c").offset == -spring.offset));
    REQUIRE_EQ(startValue(*model, shapeNamed(*model, "left").amount), 1);
    REQUIRE_EQ(startValue(*model, shapeNamed(*model, "right").amount), -1);

    const Shape& light = shapeNamed(*model, "n");
    COMPARE_NEAR(startValue(*model, light.amount), 0.5, 1e-12);
    REQUIRE((light.body == 1U && light.drags == std::vector<std::size_t>{1}));
}

TEST_CASE("turns frames by yaw pitch and roll") {
    const ModelPtr model = modelWithScene(R"(
view = { azimuth = 0, elevation = 0 }
body = { shape = "frame", at = [1, 2, 3], angle = ["x", "y", 0.75] }
mast = { shape = "bob", frame = "body", at = [0, 0, 2] })");
    const ScenePoint top = shapeNamed(*model, "mast").points[0];
    const double roll = 0.5;
    const double pitch = 0.25;
    const double yaw = 0.75;
    COMPARE_NEAR(startValue(*model, top.x),
                 1 + 2 * (std::cos(roll) * std::sin(pitch) * std::cos(yaw) + std::sin(roll) * std::sin(yaw)),
                 1e-14);
    COMPARE_NEAR(startValue(*model, top.y), 3 + 2 * std::cos(roll) * std::cos(pitch), 1e-14);
}

TEST_CASE("traces a curve over a state") {
    const ModelPtr model =
        modelWithScene(R"(bowl = { shape = "curve", at = ["x", "m*x^2"], vary = "x", from = -1, to = 2 })");
    const std::vector<ScenePoint>& points = shapeNamed(*model, "bowl").points;
    REQUIRE_EQ(startValue(*model, points.front().y), 8);
    REQUIRE_EQ(startValue(*model, points.back().y), 32);
}

TEST_CASE("gives every model a scene") {
    const std::string lorenz =
        "states = { x = 1, y = 1, z = 1 }\nequations = { x = 'y - x', y = '-x*z', z = 'x*y' }";
    REQUIRE_EQ(countOfKind(*readModel({"test.toml", lorenz}), ShapeKind::Gauge), 3U);
    REQUIRE_EQ(countOfKind(*modelWithScene(""), ShapeKind::Bob), 1U);

    const ModelSource chain = loadModel("chain")->source;
    REQUIRE_EQ(countOfKind(*readModel(chain, {{"N", 5}}), ShapeKind::Block), 5U);
    REQUIRE_EQ(countOfKind(*readModel(chain, {{"N", 5}}), ShapeKind::Spring), 6U);
    const ModelPtr string = readModel(chain, {{"N", 2000}});
    REQUIRE(string->scene->shapes.back().kind == ShapeKind::Wave);
    REQUIRE_EQ(string->scene->shapes.back().drags, string->configuration);
}

TEST_CASE("names place and cause") {
    const auto refuses = [](const char* name, const std::string& scene, const char* message) {
        CAPTURE(name);
        VERIFY_CONTAINS(test::messageOf([&] { modelWithScene(scene); }), message);
    };
    refuses("shape", R"(a = { shape = "blok", at = 0 })",
            "14:15: there is no shape 'blok'. Did you mean 'block'?");
    refuses("key", R"(a = { shape = "block", at = 0, mas = 1 })", "Did you mean 'mass'?");
    refuses("missing", R"(a = { shape = "block" })", "'at'");
    refuses("no table", "a = 3", "test.toml:14:");
    refuses("point", R"(a = { shape = "bob", at = [1, 2, 3, 4] })", "[x, y, z]");
    refuses("expression", R"(a = { shape = "bob", at = "x + z" })", "'z'");
    refuses("later", "k = { shape = \"rod\", from = 0, to = \"m\" }\nm = { shape = \"bob\", at = 1 }",
            "comes later");
    refuses("body", "left = { shape = \"wall\", at = 0 }\nk = { shape = \"rod\", from = \"lft\", to = 1 }",
            "Did you mean 'left'?");
    refuses("drag", R"(a = { shape = "bob", at = 0, drag = ["m"] })", "no state 'm'");
    refuses("corners", R"(a = { shape = "polygon", points = [[0, 0]] })", "from 3 to 1000 points");
    refuses("size", "view = { size = 0 }\na = { shape = \"bob\", at = 0 }", "above 0");
    refuses("follow", "view = { follow = \"b\" }\na = { shape = \"bob\", at = 0 }", "no shape 'b'");
}

TEST_CASE("the manual's example loads") {
    const std::string example = test::tomlExamplesOf("docs/scenes.md").at(0);
    REQUIRE_EQ(countOfKind(*readModel({"scenes.md", example}), ShapeKind::Bob), 1U);
}

#include "core/eval/evaluator.h"
#include "core/model/model_reader.h"
#include "core/model/network/network_edit.h"
#include "core/model/reading/toml_splice.h"
#include "core/simulation/setup.h"
#include "tests/support/core/check.h"

#include <random>

using namespace oscilla;

namespace {

constexpr const char* commentedNetwork = R"(# A note at the top
[parameters]   # in SI
k1 = 50
m2 = 2         # the heavy one
k2 = 60

[network.walls]
wall = 0

[network.masses]
x1 = 1
x2 = "m2"

# Springs next
[network.springs]
a = { from = "wall", to = "x1", stiffness = "k1", length = 7 }
b = { from = "x1", to = "x2", stiffness = "k2", length = 8 }  # outer

[states]
x2 = 0.5

[presets.stiff]
set = { k2 = 100, k1 = 90, v2 = 1 }
)";

constexpr std::array otherSpellings{
    R"(network = { walls = { wall = 0 }, masses = { x1 = 1, x2 = 2 }, springs.a = { from = "wall", to = "x1", stiffness = 1 } })",
    "network.walls.wall = 0\r\nnetwork.masses.x1 = 1\r\nnetwork.masses.x2.mass = 2\r\nnetwork.masses.x2.at = "
    "4",
    "\xEF\xBB\xBF[network]\nwalls.wall = 0\n[network.masses.\"θ\"]\nmass = 1\n\n[ network . masses . x2 "
    "]\nmass = 2 # ]\n",
    "description = '''\n[network.masses]\nx3 = \"\n'''\n[network]\nmasses = { x1 = 1, x2 = 1 }\nwalls = "
    "{w=-1}\nsprings = {}\n",
};

ModelPtr editedNetwork(const std::string& text) {
    return readModel({"network.toml", text});
}

std::size_t nodeCalled(const Model& model, const char* name) {
    return indexOf(model.network->nodes, name).value();
}

} // namespace

TEST_CASE("adds parts with sliders and moves nothing") {
    ModelPtr model = editedNetwork(textWithMass(*editedNetwork(commentedNetwork), 11));
    for (const char* end : {"x2", "x1"})
        model = editedNetwork(textWithLink(*model, defaultSetup(model).parameters, NewLink::Spring,
                                           nodeCalled(*model, "x3"), nodeCalled(*model, end)));
    REQUIRE_EQ(namesOf(model->parameters), (std::vector<std::string>{"k1", "m2", "k2", "m3", "k3", "k4"}));
    const auto rests = evaluateOnce(model->graph, exprsOf(model->network->nodes, &NetworkNode::equilibrium),
                                    defaultSetup(model).parameters);
    COMPARE_NEAR(rests[nodeCalled(*model, "x1")], 7, 1e-12);
    COMPARE_NEAR(rests[nodeCalled(*model, "x2")], 15, 1e-12);
    COMPARE_NEAR(rests[nodeCalled(*model, "x3")], 11, 1e-12);
    REQUIRE_EQ(textWithoutMass(*model, nodeCalled(*model, "x3")), commentedNetwork);
}

TEST_CASE("removing a mass takes what hangs on it") {
    const ModelPtr model = editedNetwork(commentedNetwork);
    std::string expected = commentedNetwork;
    for (const char* gone :
         {"m2 = 2         # the heavy one\nk2 = 60\n", "x2 = \"m2\"\n", "x2 = 0.5\n", "k2 = 100, ",
          ", v2 = 1", "b = { from = \"x1\", to = \"x2\", stiffness = \"k2\", length = 8 }  # outer\n"})
        expected = test::replaced(expected, gone, "");
    REQUIRE_EQ(textWithoutMass(*model, nodeCalled(*model, "x2")), expected);
}

TEST_CASE("a new table joins its family") {
    const std::string text = "name = 'a'\n\n[network.masses]\nx = 1 # one\n\n# The run\n[simulation]\n";
    REQUIRE_EQ(withTomlEntry(withTomlEntry(text, {"network", "dampers"}, "d", "2"), {"parameters"}, "c", "3"),
               "name = 'a'\n\n[parameters]\nc = 3\n\n[network.masses]\nx = 1 # one\n\n[network.dampers]\nd = "
               "2\n\n# The run\n[simulation]\n");
}

TEST_CASE("random edits work in every spelling") {
    std::mt19937 random(4);
    for (const char* start : otherSpellings) {
        ModelPtr model = editedNetwork(start);
        for (int step = 0; step < 40; ++step) {
            const Network& network = *model->network;
            std::size_t nodes = network.nodes.size();
            std::size_t links = network.links.size();
            const std::size_t mass = 1 + random() % (nodes - 1); // The one wall comes first.
            const std::size_t other = (mass + 1 + random() % (nodes - 1)) % nodes;
            std::string text;
            if (const auto choice = random() % 6; choice == 0 && nodes > 2) {
                text = textWithoutMass(*model, mass);
                --nodes;
                links -= std::ranges::count_if(network.links, [&](const NetworkLink& link) {
                    return link.from == mass || link.to == mass;
                });
            } else if (choice == 1 && links > 0) {
                text = textWithoutLink(*model, random() % links--);
            } else if (choice <= 2) {
                text = textWithMass(*model, 5.0 + step);
                ++nodes;
            } else {
                text = textWithLink(*model, defaultSetup(model).parameters,
                                    choice == 3 ? NewLink::Damper : NewLink::Spring, mass, other);
                ++links;
            }
            const std::string refusal = test::messageOf([&] { model = editedNetwork(text); });
            REQUIRE_MESSAGE(refusal.empty(), refusal, "\n", text);
            REQUIRE_EQ(model->network->nodes.size(), nodes);
            REQUIRE_EQ(model->network->links.size(), links);
            if (std::string_view(start).find('\r') != std::string::npos)
                REQUIRE_EQ(std::ranges::count(text, '\r'), std::ranges::count(text, '\n'));
        }
    }
}

TEST_CASE("refuses what cannot be done") {
    const ModelPtr chain = editedNetwork("[network.chain]\ncount = 3\nmass = 1\nstiffness = 1\n");
    VERIFY_CONTAINS(test::messageOf([&] { textWithoutMass(*chain, 0); }), "count");
    VERIFY_CONTAINS(test::messageOf([&] { textWithoutLink(*chain, 0); }), "count");
    VERIFY_CONTAINS(test::messageOf([&] { textWithLink(*chain, {}, NewLink::Spring, 3, 4); }),
                    "joins a mass");
    VERIFY_CONTAINS(test::messageOf([&] { textWithoutMass(*editedNetwork("network.masses.x = 1"), 0); }),
                    "at least one");
    REQUIRE_EQ(editedNetwork(textWithMass(*chain, 6))->network->nodes.back().name, "y1");
}

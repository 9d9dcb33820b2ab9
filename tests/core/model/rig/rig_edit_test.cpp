#include "core/base/lists.h"
#include "core/model/rig/rig_edit.h"
#include "tests/support/core/check.h"
#include "tests/support/core/model_runs.h"

#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// A rig's text under the editor's changes.
struct Drawn {
    explicit Drawn(const std::string& text) { take(text); }

    void take(const std::string& text) { sketch = sketchRig({"rig.toml", text}); }
    const std::string& text() const { return sketch->source.text; }
    std::size_t part(const std::string& name) const { return indexOf(sketch->rig->parts, name).value(); }
    RigSpot joint(std::size_t index) const {
        const RigJoint& joint = sketch->rig->joints[index];
        return {placesIn(*sketch, {&joint.at, 1})[0], index, joint.part};
    }
    RigField field(const std::string& name, const std::string& key) const {
        const std::vector<RigField> fields = fieldsOf(*sketch, part(name));
        return *std::ranges::find(fields, key, [](const RigField& each) { return each.key.name; });
    }
    void type(const std::string& name, const std::string& key, const char* typed) {
        take(withField(*sketch, part(name), field(name, key), typed));
    }

    ModelPtr sketch;
};

const std::string commentedRig = R"(# My pendulum
[parameters]
l1 = { value = 1, unit = "m" } # measured
[rig.anchors]
A1 = [0, 0] # the hook
[rig.masses.m1]
at = [0, -1] # at rest
[rig.rods]
l1 = { from = "A1", to = "m1", length = "l1" }
[states]
theta1 = "pi/2"
[presets.wide]
set = { theta1 = 3 }
)";

} // namespace

TEST_CASE("moving a part stretches its rods, and keeps the comments") {
    Drawn drawn(commentedRig);
    drawn.take(withPartsMoved(*drawn.sketch, std::array{drawn.part("m1")}, {0, -1}, false));
    VERIFY_CONTAINS(drawn.text(), "at = [1, -1] # at rest");
    VERIFY_CONTAINS(drawn.text(), "l1 = { value = \"sqrt(2)\", unit = \"m\" } # measured");
    COMPARE_NEAR(initialState(setupOfText(drawn.text()))[0], std::atan(1.0), 1e-15);
    drawn.take(withPartsMoved(*drawn.sketch, std::array{drawn.part("l1")}, {2, 0}, false));
    VERIFY_CONTAINS(drawn.text(), "A1 = [2, 0] # the hook");
    VERIFY_CONTAINS(drawn.text(), "sqrt(2)");
}

TEST_CASE("values become sliders, and numbers again") {
    Drawn drawn(commentedRig);
    drawn.type("m1", "mass", "2.5");
    drawn.take(withSliderToggled(*drawn.sketch, drawn.part("m1"), drawn.field("m1", "mass")));
    CHECK_EQ(valueOf(setupOfText(drawn.text()), "m1"), 2.5);
    drawn.type("m1", "mass", "4");
    CHECK_EQ(valueOf(setupOfText(drawn.text()), "m1"), 4);
    drawn.type("m1", "mass", "bob");
    CHECK_EQ(namesOf(drawn.sketch->parameters), std::vector<std::string>{"l1", "bob"});
    drawn.take(withSliderToggled(*drawn.sketch, drawn.part("l1"), drawn.field("l1", "length")));
    CHECK_EQ(namesOf(drawn.sketch->parameters), std::vector<std::string>{"bob"});
    drawn.type("A1", "motion", "0, 0.1*sin(20*t)");
    VERIFY_CONTAINS(drawn.text(), "A1 = { at = [0, 0], motion = [0, \"0.1*sin(20*t)\"] } # the hook");
    CHECK_THROWS_AS(drawn.type("m1", "mass", "-1"), InputError);
}

TEST_CASE("copies share their sliders, and deleting takes along what only that part needed") {
    Drawn drawn(commentedRig);
    drawn.take(withPartsCopied(*drawn.sketch, std::array{drawn.part("l1")}, {3, 0}).text);
    VERIFY_CONTAINS(drawn.text(), "l2 = { from = \"A2\", to = \"m2\", length = \"l1\" }");
    drawn.take(withoutParts(*drawn.sketch, std::array{drawn.part("m1")}));
    const Setup left = setupOfText(drawn.text());
    CHECK_EQ(namesOf(left.model->states), std::vector<std::string>{"theta2", "omega2"});
    drawn.take(withoutParts(*drawn.sketch, std::array{drawn.part("l2")}));
    CHECK(setupOfText(drawn.text()).model->parameters.empty());
}

TEST_CASE("whatever is drawn runs with its ledger in balance, or is refused at a line") {
    std::mt19937 random(15);
    const auto below = [&](std::size_t count) { return random() % count; };
    int runs = 0;
    for (int round = 0; round < 40; ++round) {
        Drawn drawn("[rig]\n");
        const auto anySpot = [&]() -> RigSpot {
            const Rig& rig = *drawn.sketch->rig;
            const PlanePoint place{0.5 * static_cast<double>(below(9)), 0.5 * static_cast<double>(below(9))};
            if (rig.joints.empty() || below(3) == 0)
                return {place};
            return below(3) > 0 ? drawn.joint(below(rig.joints.size()))
                                : RigSpot{place, {}, below(rig.parts.size())};
        };
        for (int stroke = 0; stroke < 7; ++stroke) {
            const auto kind = static_cast<RigKind>(below(rigKinds().size() - 1));
            const RigSpot from = anySpot(), to = anySpot();
            const std::array part{from.part.value_or(0)};
            try {
                const std::size_t action = from.part ? below(9) : 9;
                drawn.take(action == 0   ? withoutParts(*drawn.sketch, part)
                           : action == 1 ? withPartsMoved(*drawn.sketch, part, {0.5, 0.25}, false)
                           : action == 2 ? withPartsCopied(*drawn.sketch, part, {1, 0}).text
                                         : withRigPart(*drawn.sketch, kind, from, to, 0.1).text);
            } catch (const InputError&) {
                continue; // The tool does not suit that spot.
            }
        }
        CAPTURE(drawn.text());
        try {
            const auto end = lastRowOf(setupOfText(drawn.text()), 0.2, "dop853:rtol=1e-10");
            CHECK_LT(end.at("energy_error"), 1e-6);
            ++runs;
        } catch (const InputError& error) {
            CHECK_GT(error.place().line, 0);
        }
    }
    CHECK_GT(runs, 15);
}

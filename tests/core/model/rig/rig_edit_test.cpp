#include "core/base/lists.h"
#include "core/model/rig/rig_edit.h"
#include "core/model/sheet/derivation_sheet.h"
#include "tests/support/core/check.h"
#include "tests/support/core/model_runs.h"

#include <random>
#include <set>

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
    /// What a click there would meet: a joint, or the paper.
    RigSpot spotAt(PlanePoint place) const {
        for (std::size_t i = 0; i < sketch->rig->joints.size(); ++i)
            if (std::hypot(joint(i).at.x - place.x, joint(i).at.y - place.y) < 1e-9)
                return joint(i);
        return {place};
    }
    void draw(RigKind kind, PlanePoint from, PlanePoint to) {
        take(withRigPart(*sketch, kind, spotAt(from), spotAt(to), 0.1).text);
    }
    /// The paper, each joint, each mass on a joint, and each part away from its joints.
    std::vector<RigSpot> targets() const {
        std::vector<RigSpot> spots{{{7, 3}}};
        const Rig& rig = *sketch->rig;
        for (std::size_t i = 0; i < rig.joints.size(); ++i)
            spots.push_back(joint(i));
        for (std::size_t i = 0; i < rig.parts.size(); ++i) {
            const std::vector<PlanePoint> pose =
                placesIn(*sketch, std::array{rig.parts[i].at, rig.parts[i].axis});
            if (rig.parts[i].kind == RigKind::Mass)
                spots.push_back({pose[0], spotAt(pose[0]).joint, i});
            else if (rig.parts[i].kind > RigKind::Mass)
                spots.push_back({{pose[0].x + 0.15 * pose[1].x, pose[0].y + 0.15 * pose[1].y}, {}, i});
        }
        return spots;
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

constexpr std::array<PlanePoint, 4> fourBarCorners{{{0, 0}, {0.2, 0.5}, {1.6, 1.1}, {1.8, 0}}};

Drawn threeBarsEndToEnd() {
    Drawn drawn("[rig]\n");
    for (std::size_t i = 0; i < 3; ++i)
        drawn.draw(RigKind::Bar, fourBarCorners[i], fourBarCorners[i + 1]);
    return drawn;
}

const std::string rigOfEveryKind = R"([rig]
anchors = { A = [0, 0], B = { at = [3, 0], motion = [0, "0.1*t"] } }
pins.free = [1, 1]
pins.tip = { at = [2, 1.5], trail = 2 }
pins.side = { on = "arm", at = [0.5, 0.2] }
masses.bob = { at = [3, -1], radius = 0.1 }
masses.rider = { on = "hand", at = [0.5, 0] }
masses.knee = { at = "free" }
masses.ball = { at = [4, -2], radius = 0.1 }
discs.wheel = { at = [-2, -2.5], radius = 0.5 }
discs.pulley = { at = "A", radius = 0.3 }
blocks.cart = { at = [-3, 1], size = [0.6, 0.3] }
bars = { arm = { from = "A", to = "free" }, hand = { from = "free", to = "tip" } }
rods.cord = { from = "B", to = "bob" }
ropes.tether = { from = "bob", to = "ball", length = 2 }
springs.k = { from = "cart", to = "side", stiffness = 1 }
dampers.c = { from = "cart", to = "wheel", damping = 1 }
torsion.elbow = { from = "hand", to = "arm", stiffness = 1 }
sliders.rail = { of = "cart" }
walls.floor = { at = [0, -3], touches = ["ball"] }
rolling.roll = { of = "wheel", on = "floor" }
contacts.hit = { among = ["bob", "ball"] }
forces.push = { on = "cart", value = 1 }
torques.motor = { on = "pulley", value = 1 }
grids.net = { at = [5, 2], columns = 2, rows = 1, spacing = 1, stiffness = 1, held = ["left"] }
)";

void checkWordsOfTheDrawing(const InputError& error) {
    const std::string message = error.cause() + " " + error.suggestion();
    CAPTURE(message);
    CHECK_EQ(message.find_first_of("={}[]\""), std::string::npos);
    for (const char* word :
         {"table", "key", "Write", "written", "name", "called", " here", "'at'", "'on'", "'to'"})
        CHECK_EQ(message.find(word), std::string::npos);
}

/// False if the tool refuses.
bool worksOrSaysWhy(Drawn& drawn, RigKind kind, const RigSpot& from, const RigSpot& to) {
    CAPTURE(keysOf(kind).noun);
    CAPTURE(drawn.text());
    const Drawn before = drawn;
    try {
        const RigChange change = withRigPart(*drawn.sketch, kind, from, to, 0.1);
        drawn.take(change.text);
        CHECK(std::ranges::any_of(change.added, [&](const std::string& name) {
            return drawn.sketch->rig->parts[drawn.part(name)].kind == kind;
        }));
    } catch (const InputError& error) {
        checkWordsOfTheDrawing(error);
        if (kind == RigKind::Anchor) {
            const RigKind held =
                before.sketch->rig->parts[before.joint(from.joint.value()).part.value()].kind;
            CHECK((held == RigKind::Anchor || held == RigKind::Grid));
        }
        return false;
    }
    try {
        setupOfText(drawn.text());
    } catch (const InputError& error) {
        checkWordsOfTheDrawing(error);
    }
    return true;
}

} // namespace

TEST_CASE("a four-bar is the same machine whether its last end is anchored or drawn from the ground") {
    Drawn anchored = threeBarsEndToEnd(), fromGround("[rig]\n");
    anchored.draw(RigKind::Anchor, fourBarCorners[3], fourBarCorners[3]);
    for (const auto& [from, to] : {std::pair(0, 1), {1, 2}, {3, 2}})
        fromGround.draw(RigKind::Bar, fourBarCorners[from], fourBarCorners[to]);
    const Setup setup = setupOfText(anchored.text());
    COMPARE_NEAR(initialState(setup)[1], std::atan2(0.2, 1.1), 1e-12);
    const auto end = lastRowOf(setup, 1), expected = lastRowOf(setupOfText(fromGround.text()), 1);
    for (const char* column : {"theta1", "theta3", "omega1", "bar2_force"})
        COMPARE_NEAR(end.at(column), expected.at(column), 1e-9);

    std::set<std::size_t> colours;
    std::vector<std::string> angles;
    for (const Shape& shape : setup.model->scene->shapes)
        if (shape.kind == ShapeKind::Rod)
            colours.insert(shape.body.value());
        else if (shape.kind == ShapeKind::Angle)
            angles.push_back(shape.label);
    CHECK_EQ(colours.size(), 3);
    CHECK_EQ(angles, std::vector<std::string>{"theta1", "theta3"});

    const std::string sheet = sectionsAsText(derivationSheet(*setup.model));
    for (const char* words : {"lambda2 = tension in bar2", "d2 = distance between the ends of bar2",
                              "bar2_force and bar2_length", "(0, 0) and (1.8, 0)", "c_bar2 = l2 - d2 = 0"})
        VERIFY_CONTAINS(sheet, words);
}

TEST_CASE("anchoring keeps a pose that was typed as angles") {
    Drawn drawn = threeBarsEndToEnd();
    drawn.type("bar1", "theta1", "0.3");
    drawn.type("bar3", "theta3", "-0.4");
    const Drawn before = drawn;
    drawn.draw(RigKind::Anchor, before.joint(3).at, before.joint(3).at);
    for (std::size_t joint = 0; joint < 4; ++joint)
        CHECK(drawn.spotAt(before.joint(joint).at).joint);
}

TEST_CASE("a rod follows the anchor that holds its mass") {
    Drawn drawn("[rig]\n");
    drawn.draw(RigKind::Rod, {0, 0}, {0, -1});
    drawn.draw(RigKind::Rod, {0, -1}, {3, -1});
    drawn.draw(RigKind::Anchor, {3, -1}, {3, -1});
    drawn.take(withPartsMoved(*drawn.sketch, std::array{drawn.part("A2")}, {0, 4}, false));
    CHECK_EQ(drawn.field("l2", "length").text, "5");
}

TEST_CASE("every tool on every target works, or says why not in the words of the drawing") {
    std::mt19937 random(4);
    const Drawn start(rigOfEveryKind);
    const std::vector<RigSpot> targets = start.targets();
    for (const RigKindKeys& tool : rigKinds()) {
        int successes = 0;
        for (const RigSpot& from : targets)
            for (const RigSpot& to : {from, targets[random() % targets.size()]}) {
                Drawn drawn = start;
                successes += worksOrSaysWhy(drawn, tool.kind, from, to);
            }
        CHECK((successes > 0 || tool.kind == RigKind::Contact)); // That needs two of the few round parts.
    }
    // Tools also meet what other tools have left.
    for (int round = 0; round < 60; ++round) {
        Drawn drawn = threeBarsEndToEnd();
        for (int stroke = 0; stroke < 8; ++stroke) {
            const std::vector<RigSpot> spots = drawn.targets();
            const auto kind = static_cast<RigKind>(stroke % 4 == 3 ? 0 : random() % (rigKinds().size() - 1));
            const RigSpot from = spots[random() % spots.size()];
            worksOrSaysWhy(drawn, kind, from, spots[random() % spots.size()]);
        }
    }
}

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

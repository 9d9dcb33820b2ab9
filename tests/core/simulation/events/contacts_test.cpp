#include "core/base/number_text.h"
#include "tests/core/simulation/event_support.h"

#include <numbers>
#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// Unit masses on a line, with a contact between each and the next.
std::string rowOfBalls(std::span<const double> places, std::span<const double> speeds, double restitution) {
    std::string states, coordinates, kinetic = "0", contacts;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const std::string n = std::to_string(i);
        states += "x" + n + " = " + exactText(places[i]) + "\nv" + n + " = " + exactText(speeds[i]) + '\n';
        coordinates += "coordinates.x" + n + " = 'v" + n + "'\n";
        kinetic += " + v" + n + "^2/2";
        if (i > 0)
            contacts += "c" + n + " = { gap = 'x" + n + " - x" + std::to_string(i - 1) +
                        " - 0.1', restitution = " + exactText(restitution) + " }\n";
    }
    return "[states]\n" + states + "[lagrangian]\n" + coordinates + "kinetic = '" + kinetic +
           "'\n[contacts]\n" + contacts;
}

} // namespace

TEST_CASE("a ball's bounces end in lasting contact, under every method") {
    for (const Method& method : methods()) {
        CAPTURE(method.id);
        const EventRun run(eventSetup("ball", method.id));
        REQUIRE_EQ(run.failure(), "");
        REQUIRE_EQ(run.timesOf("floor:rest").size(), 1U);
        CHECK_EQ(run.last("y"), 0);
        CHECK_EQ(run.last("v"), 0);
        COMPARE_NEAR(run.last("floor_force"), 9.8, 1e-13);
        COMPARE_NEAR(run.entries[0].time, 0.5651757436, method.order == 1 ? 0.02 : 1e-10);
        COMPARE_NEAR(run.timesOf("floor:rest")[0], 1.4914455981, method.order == 1 ? 0.3 : 1e-10);
        CHECK((method.order == 1 || run.largest("energy_error") < 1e-11));
    }
}

TEST_CASE("the billiard counts the digits of pi, and loses no energy") {
    for (const char* method : {"euler", "rk4", "verlet", "implicit-midpoint", "dop853", "radau5"})
        for (const auto& [mass, count] : {std::pair(1.0, 3U), {1e4, 314U}, {1e6, 3141U}}) {
            CAPTURE(method);
            Setup setup = eventSetup("billiard", method, 20);
            setValue(setup, "M", mass);
            const EventRun run(setup);
            CHECK_EQ(run.entries.size(), count);
            COMPARE_NEAR(run.last("energy") / (mass / 2), 1, 1e-12);
        }
}

TEST_CASE("an impact follows Newton's law, and its loss is booked") {
    const EventRun run(eventSetup(
        "states = { a = 0, b = 1, va = 1, vb = 0 }\ncontacts.c = { gap = 'b - a', restitution = 0.5 }\n"
        "lagrangian = { coordinates = { a = 'va', b = 'vb' }, kinetic = 'va^2/2 + 3*vb^2/2' }",
        "rk4", 2));
    COMPARE_NEAR(run.last("va"), -0.125, 1e-15);
    COMPARE_NEAR(run.last("vb"), 0.375, 1e-15);
    COMPARE_NEAR(run.last("work"), -0.28125, 1e-15);
    COMPARE_NEAR(run.largest("energy_error"), 0, 1e-15);
}

TEST_CASE("a row of touching balls behaves as Newton's cradle") {
    const EventRun one(eventSetup(
        rowOfBalls(std::array{-0.5, 0.1, 0.2, 0.3, 0.4}, std::array{1.0, 0.0, 0.0, 0.0, 0.0}, 1), "rk4", 1));
    CHECK_EQ(one.names(), "c1:impact c2:impact c3:impact c4:impact");
    COMPARE_NEAR(one.last("x4"), 0.9, 1e-14);
    COMPARE_NEAR(one.last("x3"), 0.3, 1e-14);
    const EventRun two(
        eventSetup(rowOfBalls(std::array{-0.5, -0.4, 0.2, 0.3, 0.4}, std::array{1.0, 1.0, 0.0, 0.0, 0.0}, 1),
                   "dopri5", 1));
    for (const auto& [name, speed] : {std::pair("v1", 0.0), {"v2", 0.0}, {"v3", 1.0}, {"v4", 1.0}})
        COMPARE_NEAR(two.last(name), speed, 1e-14);
    // With little restitution they strike without end at one instant, and go on as one.
    for (const double restitution : {0.0, 0.05}) {
        const EventRun lump(eventSetup(rowOfBalls(std::array{-0.5, 0.1, 0.2, 0.3, 0.4},
                                                  std::array{1.0, 0.0, 0.0, 0.0, 0.0}, restitution),
                                       "rk4", 1));
        CHECK_EQ(lump.failure(), "");
        COMPARE_NEAR(lump.last("v0"), 0.2, 1e-12);
    }
}

TEST_CASE("a contact lets go where it would pull") {
    // A particle leaves a sphere at two thirds of the height from which it started at rest.
    for (const char* method : {"rk4", "yoshida4", "dop853"}) {
        CAPTURE(method);
        Setup setup = eventSetup(
            particle("x = 0.6, y = 0.8, vx = 0, vy = 0", "contacts.dome = { gap = 'sqrt(x^2 + y^2) - 1' }"),
            method, 1);
        setup.dt = 0.002;
        const EventRun run(setup);
        REQUIRE_EQ(run.names(), "dome:leave");
        COMPARE_NEAR(run.entries[0].state[1], 1.6 / 3, 1e-8);
        COMPARE_NEAR(run.at(0, "dome_force"), 8, 1e-14);
    }
    // A shaken table throws what lies on it once it falls faster than gravity, and its work is booked.
    const EventRun table(
        eventSetup(particle("x = 0, y = -0.2, vx = 0, vy = 0",
                            "contacts.table = { gap = 'y + 0.2*cos(10*t)', restitution = 0.2 }"),
                   "dop853", 3));
    CHECK_EQ(table.entries[0].name, "table:leave");
    COMPARE_NEAR(table.entries[0].time, 2 * std::numbers::pi / 30, 1e-12);
    COMPARE_NEAR(table.largest("energy_error"), 0, 1e-10);
}

TEST_CASE("a block on a belt sticks and slips") {
    for (const char* method : {"rk4", "yoshida4", "gauss4", "dopri5", "radau5", "exact"}) {
        CAPTURE(method);
        const EventRun run(eventSetup("belt", method));
        const std::vector<double> slips = run.timesOf("belt:slip");
        REQUIRE_EQ(slips.size(), 4U);
        COMPARE_NEAR(slips[0], 5, 1e-11);
        COMPARE_NEAR(slips[3] - slips[2], 8.9026054078, 1e-8);
        COMPARE_NEAR(run.largest("x"), 1.0385164807, 1e-5);
        CHECK_EQ(run.at(300, "v"), 0.2);
        COMPARE_NEAR(run.at(300, "belt_force"), 0.6, 1e-13);
        COMPARE_NEAR(run.largest("energy_error"), 0, 1e-8);
    }
}

TEST_CASE("Coulomb's friction follows the normal force") {
    const auto slope = [](const std::string& friction, const std::string& speed) {
        return EventRun(eventSetup(
            particle("x = 0, y = 0, vx = '0.8*" + speed + "', vy = '0.6*" + speed + "'",
                     "contacts.slope = { gap = '0.8*y - 0.6*x', slip = '0.8*vx + 0.6*vy', friction = " +
                         friction + " }"),
            "rk4", 1));
    };
    const EventRun held = slope("0.8", "2"); // It slows at 6 + 6.4, and stays.
    CHECK_EQ(held.names(), "slope:stick");
    COMPARE_NEAR(held.entries[0].time, 2 / 12.4, 1e-14);
    COMPARE_NEAR(held.last("slope_friction"), 6, 1e-13);
    COMPARE_NEAR(slope("0.5", "2").last("vy"), -0.6 * 2 * 0.8,
                 1e-13); // It turns at t = 0.2, and slides back at 6 - 4.
    COMPARE_NEAR(slope("0.5, static = 0.76", "0").last("x"), 0, 1e-15);

    // An impact takes up to μ times its impulse from the slip.
    for (const auto& [speed, after] : {std::pair(5.0, 0.5), {3.0, 0.0}}) {
        const EventRun thrown(eventSetup(
            particle("x = 0, y = 5, vy = 0, vx = " + exactText(speed),
                     "contacts.floor = { gap = 'y', restitution = 0.5, friction = 0.3, slip = 'vx' }"),
            "rk4", 1.2));
        COMPARE_NEAR(thrown.last("vx"), after, 1e-13);
    }
    // A bead on a wire rubs on whichever side presses.
    const EventRun bead(eventSetup(particle("x = 0, y = 0, vx = 5, vy = 0",
                                            "constraints = { wire = 'y - 10*t^3/6*(-2)' }\nfriction.rub "
                                            "= { slip = 'vx', kinetic = '0.1*abs(wire_force)' }"),
                                   "rk4", 1));
    COMPARE_NEAR(bead.last("vx"), 5 - 0.5, 1e-12); // The force is 10 - 20 t.
}

TEST_CASE("two feet that stick share the load up to both their static levels") {
    const EventRun run(eventSetup("states = { x = 0, v = 0 }\nlagrangian = { coordinates = { x = 'v' }, "
                                  "kinetic = 'v^2/2', forces = { x = 't' } }\n"
                                  "friction = { a = { slip = 'v', static = 1, kinetic = 0.5 }, b = { slip = "
                                  "'v', static = 2, kinetic = 1 } }",
                                  "rk4", 4));
    CHECK_EQ(run.names(), "a:slip b:slip");
    COMPARE_NEAR(run.entries[0].time, 3, 1e-11);
    COMPARE_NEAR(run.last("v"), 2, 1e-10);
}

TEST_CASE("a tumbling box never gains energy, never sinks in, and comes to rest") {
    std::mt19937 random(14);
    const auto upTo = [&](double most) {
        return exactText(most * static_cast<double>(random() % 1000) / 1000);
    };
    for (int trial = 0; trial < 24; ++trial) {
        std::string text = "states = { x = 0, y = 1.2, q = " + upTo(3);
        text += ", vx = " + upTo(3);
        text += ", vy = 0, w = " + upTo(8) +
                " }\n[lagrangian]\ncoordinates = { x = 'vx', y = 'vy', q = 'w' }\n"
                "kinetic = '(vx^2 + vy^2 + 0.11*w^2)/2'\npotential = '10*y'\n[contacts]\n";
        std::string law = "restitution = " + upTo(0.7);
        law += ", friction = 0.1" + std::to_string(random() % 9) + " }\n";
        if (trial % 2 == 1)
            law.replace(law.find("0.1", law.find("friction")), 3, "0.6");
        int corner = 0;
        for (const auto& [a, b] :
             {std::pair("0.5", "0.3"), {"(-0.5)", "0.3"}, {"0.5", "(-0.3)"}, {"(-0.5)", "(-0.3)"}}) {
            const std::string rise = std::string(a) + "*sin(q) + " + b + "*cos(q)";
            text += "c" + std::to_string(++corner) + " = { gap = 'y + " + rise + "', slip = 'vx - (" + rise +
                    ")*w', " + law;
        }
        CAPTURE(text);
        const EventRun run(eventSetup(text, trial % 3 == 0 ? "dopri5" : "rk4", 10));
        REQUIRE_EQ(run.failure(), "");
        double rise = 0;
        double depth = 0;
        for (std::size_t row = 1; row < run.rows.size(); ++row) {
            const double angle = run.at(row, "q");
            rise = std::max(rise, run.at(row, "energy") - run.at(row - 1, "energy"));
            depth = std::max(depth, 0.5 * std::abs(std::sin(angle)) + 0.3 * std::abs(std::cos(angle)) -
                                        run.at(row, "y"));
        }
        COMPARE_NEAR(rise, 0, 1e-6);
        COMPARE_NEAR(depth, 0, 1e-12);
        COMPARE_NEAR(std::hypot(run.last("vx"), run.last("vy"), run.last("w")), 0, 1e-12);
        COMPARE_NEAR(run.last("c1_force") + run.last("c2_force") + run.last("c3_force") +
                         run.last("c4_force"),
                     10, 1e-10);
    }
}

TEST_CASE("a hand and a slider respect a contact") {
    Setup setup = eventSetup(
        "parameters = { h = 0 }\n" +
            particle("x = 0, y = 1, vx = 0, vy = 0", "contacts.floor = { gap = 'y - h', restitution = 0.9 }"),
        "rk4", 3);
    const EventRun run(setup, {{10, Pull{{{1, -3}}}},
                               {100, Pull{}},
                               {150, SetValue{"h", 0.5}},
                               {200, SetStates{{{1, -1}}}},
                               {250, SetValue{"h", 0.4}}});
    for (std::size_t row = 0; row < run.rows.size(); ++row)
        REQUIRE(run.at(row, "y") >= 0);
    CHECK_EQ(run.at(160, "y"), 0.5);
    CHECK_EQ(run.at(210, "y"), 0.5);
    COMPARE_NEAR(run.at(260, "y"), 0.45, 1e-14);
    COMPARE_NEAR(run.largest("energy_error"), 0, 1e-13);
}

TEST_CASE("a network has stops, gaps and friction") {
    const std::string network = "[network]\nwalls = { left = -2, right = 2 }\nmasses.x = { mass = 1, "
                                "velocity = 'v', initial_velocity = 1 }\n";
    const EventRun stop(eventSetup(
        network + "stops.s = { from = 'x', to = 'right', gap = 0.5, restitution = 0.5 }", "rk4", 1));
    COMPARE_NEAR(stop.last("x"), 0.25, 1e-14);
    const EventRun rubbed(eventSetup(network + "friction.f = { from = 'x', kinetic = 0.5 }", "rk4", 3));
    COMPARE_NEAR(rubbed.last("x"), 1, 1e-13);
    CHECK_EQ(rubbed.at(1, "f_force"), -0.5);
    // It flies across the play of 0.5, and spends half a period in the spring.
    const double back = 1 + std::numbers::pi / 2;
    for (const char* only : {"", ", only = 'push'"}) {
        const EventRun play(eventSetup(
            network + "springs.k = { from = 'x', to = 'right', stiffness = 4, gap = 0.5" + only + " }",
            "dop853", back + 1));
        COMPARE_NEAR(play.last("x"), *only ? -1 : -0.5 - std::sin(1) / 2, 1e-9);
        COMPARE_NEAR(play.largest("energy_error"), 0, 1e-9);
    }
}

TEST_CASE("nothing is held across a corner or a jump of its measure") {
    for (const char* method : {"rk4", "verlet", "dopri5", "radau5"}) {
        CAPTURE(method);
        const auto after = [&](const char* start, const std::string& tables, double until) {
            return EventRun(
                eventSetup(particle(std::string("x = 0, y = 0, ") + start, tables), method, until));
        };
        // A belt that starts at t = 1 takes the block along at its kinetic level.
        for (const std::string belt : {"step(1)", "(1 - square(0.5))/2"})
            COMPARE_NEAR(
                after("vx = 0, vy = 0", "friction.belt = { slip = 'vx - " + belt + "', kinetic = 0.5 }", 1.8)
                    .last("x"),
                0.16, 1e-12);
        // A lift that stops lets its load fly on.
        COMPARE_NEAR(after("vx = 0, vy = 3", "contacts.lift = { gap = 'y - 3*min(t, 1)' }", 1.3).last("y"),
                     3.45, 1e-12);
        // So does an edge, however it is typed.
        for (const std::string ground :
             {"min(0, 1 - x)", "(1 - x - abs(1 - x))/2", "if(x < 1, 0, -1)", "-floor(x)", "-step(1)"}) {
            CAPTURE(ground);
            COMPARE_NEAR(
                after("vx = 1, vy = 0", "contacts.roof = { gap = 'y - (" + ground + ")' }", 1.1).last("y"),
                -0.05, 1e-12);
        }
        // The foot of a ramp is an impact, which leaves the part of the velocity that is along it.
        const EventRun ramp = after("vx = 2, vy = 0", "contacts.ramp = { gap = 'y - max(0, x - 1)' }", 0.6);
        COMPARE_NEAR(ramp.last("vx"), 1 - 5 * 0.1, 1e-12);
        COMPARE_NEAR(ramp.last("work"), -1, 1e-12);
        VERIFY_CONTAINS(after("vx = 1, vy = 0", "contacts.stairs = { gap = 'y - floor(x)' }", 2).failure(),
                        "'stairs' jumps to -1");
    }
}

TEST_CASE("a rocking block's feet keep their places, under Euler's method too") {
    std::string text = "states = { x = '0.2*cos(0.2) - 0.6*sin(0.2)', y = '0.2*sin(0.2) + 0.6*cos(0.2)', q = "
                       "0.2, vx = 0, vy = 0, w = 0 }\n"
                       "[lagrangian]\ncoordinates = { x = 'vx', y = 'vy', q = 'w' }\nkinetic = '(vx^2 + vy^2 "
                       "+ 0.4/3*w^2)/2'\npotential = '9.81*y'\n[contacts]\n"
                       "left = { gap = 'y - 0.2*sin(q) - 0.6*cos(q)', friction = 2, slip = 'der(x - "
                       "0.2*cos(q) + 0.6*sin(q))' }\n"
                       "right = { gap = 'y + 0.2*sin(q) - 0.6*cos(q)', friction = 2, slip = 'der(x + "
                       "0.2*cos(q) + 0.6*sin(q))' }";
    for (const char* method : {"euler", "rk4"}) {
        CAPTURE(method);
        const EventRun run(eventSetup(text, method, 8));
        CHECK_EQ(run.failure(), "");
        CHECK(run.entries.size() > 20);
        COMPARE_NEAR(run.last("x") + 0.6 * std::sin(run.last("q")), 0.2, 0.01);
    }
}

#include "core/base/number_text.h"
#include "tests/core/simulation/event_support.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("a neuron fires every ln 2") {
    for (const char* method : {"rk4", "gauss6", "dopri5", "radau5", "exact"}) {
        CAPTURE(method);
        const EventRun run(eventSetup("neuron", method));
        REQUIRE_EQ(run.entries.size(), 7U);
        for (std::size_t k = 0; k < 7; ++k)
            COMPARE_NEAR(run.entries[k].time, static_cast<double>(k + 1) * std::numbers::ln2, 1e-9);
        CHECK_EQ(run.entries[0].state[0], 0);
        CHECK_EQ(run.rows.size(), 501U);
        CHECK_EQ(run.outcomes[0].statistics.cuts, 7);
    }
}

TEST_CASE("hundreds of events in a step, two crossings in one, and a graze are all found") {
    const EventRun saw(eventSetup(
        "states = { x = 0 }\nequations = { x = 50001 }\nevents.tooth = { when = 'x > 1', set = { x = 0 } }",
        "euler", 0.02));
    CHECK_EQ(saw.entries.size(), 1000U);
    COMPARE_NEAR(saw.last("x"), 0.02, 1e-9);
    const std::string thrown = "states = { y = 0, v = 1.005 }\nequations = { y = 'v', v = -1 }\n";
    for (const char* method : {"rk4", "verlet", "dop853"}) {
        CAPTURE(method);
        // The top is at 0.5050125, half way between two rows.
        const EventRun graze(eventSetup(thrown + "events = { up = { when = 'y > 0.5050125 - 5e-11' }, down = "
                                                 "{ when = 'y < 0.5050125 - 5e-11' }, "
                                                 "never = { when = 'y > 0.5050125 + 5e-11' } }",
                                        method, 2));
        REQUIRE_EQ(graze.names(), "up down");
        COMPARE_NEAR(graze.entries[0].time, 1.005 - 1e-5, 1e-9);
        COMPARE_NEAR(graze.entries[1].time, 1.005 + 1e-5, 1e-9);
        CHECK_EQ(graze.outcomes[0].statistics.cuts, 0);
        CHECK_EQ(EventRun(eventSetup(thrown + "events.wave = { when = 'sin(2000*pi*t) > 0.5' }", method, 0.1))
                     .entries.size(),
                 100U);
    }
}

TEST_CASE("events at one instant all fire in the file's order, and may set off others") {
    const EventRun run(eventSetup(
        "states = { x = 0, a = 1, b = 2, n = 0 }\nequations = { x = 0.3, a = 0, b = 0, n = 0 }\n[events]\n"
        "reset = { when = 'x > 0.1', set = { x = -9, a = 'b', b = 'a' } }\n"
        "count = { when = '3*x > 0.3', set = { n = '10*a + b' } }\n"
        "follow = { when = 'n > 20', set = { n = 'n + 100' } }\n"
        "always = { when = 'x > -100' }",
        "rk4", 1));
    CHECK_EQ(run.names(), "reset count follow");
    CHECK_EQ(run.last("n"), 121);
    CHECK_EQ(run.entries[0].time, run.entries[2].time);
}

TEST_CASE("a stop ends the run with a last row, and is no failure") {
    for (const char* method : {"rk4", "dopri5"}) {
        const EventRun run(eventSetup("states = { y = 5, v = 0 }\nequations = { y = 'v', v = -9 "
                                      "}\nevents.landed = { when = 'y < 0', stop = true }",
                                      method));
        COMPARE_NEAR(run.last("t"), std::sqrt(10.0) / 3, 1e-13);
        COMPARE_NEAR(run.last("y"), 0, 1e-13);
        CHECK_EQ(run.rows.size(), 107U);
        CHECK_NOTHROW(throwOnFailure(run.outcomes));
    }
}

TEST_CASE("an event that fires without end stops the run with its name") {
    for (const char* method : {"rk4", "verlet", "dopri5", "radau5"})
        for (const std::string floor : {"0", "0.3"})
            for (const std::string event :
                 {"', set = { v = '-0.5*v' }", "', set = { v = 0 }", "', set = { v = '-0.9*v', y = 'h' }"}) {
                CAPTURE(method);
                CAPTURE(floor + event);
                const EventRun run(
                    eventSetup("parameters = { h = " + floor +
                                   " }\nstates = { y = 1, v = 0 }\nequations = { y = 'v', v = -9.8 }\n"
                                   "events.bounce = { when = 'y < h" +
                                   event + " }",
                               method));
                VERIFY_CONTAINS(run.failure(), "'bounce' fires without end");
                CHECK(run.last("y") > std::stod(floor) - 1e-9);
            }
    VERIFY_CONTAINS(EventRun(eventSetup("states = { x = 0 }\nequations = { x = 1 }\n[events]\nup = { when = "
                                        "'x > 1', set = { x = -2 } }\n"
                                        "down = { when = 'x < -1', set = { x = 2 } }",
                                        "rk4"))
                        .failure(),
                    "without end");
}

TEST_CASE("a slider that makes a condition true fires its event") {
    const Setup setup = eventSetup("parameters = { h = 5 }\nstates = { x = 0 }\nequations = { x = 1 "
                                   "}\nevents.spike = { when = 'x > h', set = { x = 0 } }",
                                   "rk4", 2.5);
    const EventRun run(setup, {{100, SetValue{"h", 0.6}}});
    REQUIRE_EQ(run.entries.size(), 3U);
    CHECK_EQ(run.entries[0].time, 1);
    COMPARE_NEAR(run.entries[2].time, 2.2, 1e-13);
}

TEST_CASE("adaptive methods slide along a typed switch") {
    for (const char* method : {"cash-karp", "dopri5", "dop853", "radau5"}) {
        CAPTURE(method);
        Setup setup = eventSetup("dry-friction", method);
        for (const auto& [name, value] : {std::pair("k", 1.0), {"c", 0.0}, {"F", 0.1}, {"x", 1.05}})
            setValue(setup, name, value);
        const EventRun run(setup);
        CHECK_EQ(run.failure(), "");
        CHECK(run.at(1570, "v") != 0);
        for (const std::size_t row : {1571U, 2000U}) {
            COMPARE_NEAR(run.at(row, "x"), -0.05, 1e-9);
            CHECK_EQ(run.at(row, "v"), 0);
        }
        // Friction of 1 on a belt: the block rides to x = 1, and then swings as 1 + 0.2 sin(t - 5).
        const EventRun belt(eventSetup("states = { x = 0, v = 0.2 }\nequations = { x = 'v', v = '-x - f' }\n"
                                       "definitions = { f = 'if(v > 0.2, 1, -1)' }\noutputs = { f = 'f' }",
                                       method, 8));
        COMPARE_NEAR(belt.at(300, "f"), -0.6, 1e-12);
        COMPARE_NEAR(belt.last("x"), 1 + 0.2 * std::sin(3), 1e-9);
        // Two switches slide at once, one of them on a curve.
        const EventRun both(eventSetup(
            "states = { x = 1, y = -1 }\nequations = { x = '-2*sign(x - sin(t))', y = '-3*sign(y - x^2)' }",
            method, 4));
        COMPARE_NEAR(both.last("y"), std::sin(4) * std::sin(4), 1e-12);
        // Beyond its switch the root has no value.
        const EventRun tank(
            eventSetup("states = { h = 1 }\nequations = { h = 'if(h > 0, -sqrt(h), 0)' }", method, 3));
        COMPARE_NEAR(tank.at(100, "h"), 0.25, 1e-9);
        COMPARE_NEAR(tank.last("h"), 0, 1e-9);
    }
}

TEST_CASE("bad events and reactions get their line and cause") {
    const std::pair<const char*, const char*> faults[]{
        {"events.a = { when = 'y' }", ":3:21: 'when' needs a comparison"},
        {"events.a = { when = '(y <= 1)*(1 <= y)' }", "equal for no time"},
        {"events.a = { when = 'y > 1', set = { z = 0 } }", "'z' is not among the [states]"},
        {"contacts.a = { gap = 'y + vy' }", ":3:22: the gap of 'a' holds a velocity"},
        {"contacts.a = { gap = 't' }", "holds no coordinate"},
        {"contacts.a = { gap = 'y', restitution = 1.5 }", "between 0 and 1"},
        {"contacts.a = { gap = 'y', friction = 0.5 }", "slip"},
        {"contacts.a = { gap = 'y - 2' }", ":3:22: the start is inside of 'a', whose gap is -1"},
        {"friction.a = { slip = 'vx^2', kinetic = 1 }",
         ":3:23: the slip of 'a' is not linear in the velocities"},
        {"friction.a = { slip = 'vx', kinetic = 2, static = 1 }", "can't be below"},
        {"friction.a = { slip = 'vx', kinetic = -2 }", "can't be negative"},
        {"constraints = { a = 'y - 1' }\nfriction.b = { slip = 'vx', kinetic = 'a_force^2' }",
         "must be linear in the forces"},
        {"constraints = { a = 'y - 1', b = 'y - 2' }", "can't be met"},
        {"constraints = { a = 'x^2 + y^2 + 1' }", ":3:21: the constraint 'a' can't be met"},
        {"constraints = { a = 'y - 1' }\ncontacts.a = { gap = 'y' }", "already"}};
    for (const auto& fault : faults)
        VERIFY_CONTAINS(
            messageOf(
                [&] { EventRun(eventSetup(particle("x = 0, y = 1, vx = 0, vy = 0", fault.first), "rk4")); }),
            fault.second);
    VERIFY_CONTAINS(messageOf([] {
                        eventSetup("states = { x = 0 }\nequations = { x = 1 }\ncontacts.a = { gap = 'x' }",
                                   "rk4");
                    }),
                    "needs masses");
}

TEST_CASE("an event fires at the edge of the equations' domain") {
    // The tank is empty at t = 2, and then filled again.
    const std::string tank =
        "states = { h = 1 }\nequations = { h = '-sqrt(h)' }\nevents.empty = { when = 'h <= 0', ";
    for (const char* method : {"rk4", "dop853"}) {
        CAPTURE(method);
        const EventRun stopped(eventSetup(tank + "stop = true }", method));
        CHECK_NOTHROW(throwOnFailure(stopped.outcomes));
        COMPARE_NEAR(stopped.last("t"), 2, 2e-3);
        const EventRun refilled(eventSetup(tank + "set = { h = 1 } }", method, 5));
        CHECK_EQ(refilled.names(), "empty empty");
        COMPARE_NEAR(refilled.last("h"), 0.25, 2e-3);
    }
    VERIFY_CONTAINS(
        EventRun(
            eventSetup(
                "states = { h = 1 }\nequations = { h = '-1 - sqrt(h)' }\nevents.full = { when = 'h > 2' }",
                "rk4"))
            .failure(),
        "NaN");
}

TEST_CASE("friction typed as a quotient sticks, and a relay's spiral ends at its target") {
    for (const char* method : {"dopri5", "radau5"}) {
        CAPTURE(method);
        // Each half swing loses 0.2, so the fifth ends at -0.05.
        const EventRun coin(eventSetup(
            "states = { x = 1.05, v = -1e-20 }\nequations = { x = 'v', v = '-x - 0.1*v/abs(v)' }", method));
        COMPARE_NEAR(coin.last("x"), -0.05, 1e-9);
        const EventRun relay(eventSetup(
            "states = { x = 1, v = 0 }\nequations = { x = 'v', v = '-2*sign(x) - sign(v)' }", method, 6));
        CHECK_EQ(relay.failure(), "");
        CHECK_EQ(std::hypot(relay.last("x"), relay.last("v")), 0);
    }
}

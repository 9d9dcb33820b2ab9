#include "core/base/number_text.h"
#include "core/simulation/events/start.h"
#include "tests/core/simulation/event_support.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// The order that a method shows between two steps, in the error of one state at the end.
double observedOrder(Setup setup, const char* state, double exact, double step) {
    setup.lanes[0].options = {};
    std::array<double, 2> errors{};
    for (double& error : errors) {
        setup.dt = step;
        error = std::abs(EventRun(setup).last(state) - exact);
        step /= 4;
    }
    return errors[1] < 3e-14 ? HUGE_VAL : std::log(errors[0] / errors[1]) / std::log(4);
}

} // namespace

TEST_CASE("a pendulum on a rod has its period and its force, and does not drift") {
    for (const char* method : {"rk4", "gauss4", "yoshida4", "dop853", "radau5"}) {
        CAPTURE(method);
        Setup setup = eventSetup(
            particle("x = 1, y = 0, vx = 0, vy = 0",
                     "constraints = { rod = 'sqrt(x^2 + y^2) - 1' }\nevents.bottom = { when = 'x < 0' }"),
            method, 4);
        setup.dt = 0.001;
        const std::vector<double> times = EventRun(setup).timesOf("bottom");
        COMPARE_NEAR((times.at(1) - times.at(0)) * std::sqrt(10 / 9.81), 2.3678419476, 1e-9);
        const EventRun run(eventSetup("rod", method, 2.3678419476 / 4));
        COMPARE_NEAR(run.last("rod_force"), -29.43, 1e-4);
    }
    for (const Method& method : methods()) {
        CAPTURE(method.id);
        if (method.family == Family::Exact)
            continue;
        const EventRun run(eventSetup("rod", method.id, 5));
        for (std::size_t row = 0; row < run.rows.size(); ++row) {
            COMPARE_NEAR(std::hypot(run.at(row, "x"), run.at(row, "y")), 1, 4e-15);
            COMPARE_NEAR(run.at(row, "x") * run.at(row, "vx") + run.at(row, "y") * run.at(row, "vy"), 0,
                         4e-14);
        }
    }
}

TEST_CASE("every fixed-step method keeps its order across an impact and on a constraint") {
    // x = cos t meets the stop at π/2, and comes back as sin(t - π/2)/2.
    const std::string struck = "states = { x = 1, v = 0 }\nlagrangian = { coordinates = { x = 'v' }, kinetic "
                               "= 'v^2/2', potential = 'x^2/2' }\n"
                               "contacts.stop = { gap = 'x', restitution = 0.5 }";
    const double swung =
        EventRun(eventSetup("states = { q = 0, w = 0 }\nequations = { q = 'w', w = '-9.81*cos(q)' }",
                            "gauss6", 0.8))
            .last("q");
    for (const Method& method : methods()) {
        CAPTURE(method.id);
        if (method.adaptive || method.family == Family::Exact)
            continue;
        const double step = method.order > 4 ? 0.2 : method.order > 2 ? 0.05 : 0.0125;
        CHECK(observedOrder(eventSetup(struck, method.id, 2.4), "x", -std::cos(2.4) / 2, step) >
              method.order - 0.35);
        CHECK(observedOrder(eventSetup("rod", method.id, 0.8), "x", std::cos(swung), step / 4) >
              method.order - 0.35);
    }
    for (const Method& method : methods()) {
        CAPTURE(method.id);
        if (!method.adaptive)
            continue;
        COMPARE_NEAR(EventRun(eventSetup(struck, method.id, 2.4)).last("x"), -std::cos(2.4) / 2, 1e-9);
        COMPARE_NEAR(EventRun(eventSetup("rod", method.id, 0.8)).last("x"), std::cos(swung), 1e-9);
    }
}

TEST_CASE("Verlet is RATTLE on a constraint, and its energy does not drift") {
    Setup setup = eventSetup("rod", "verlet", 400);
    setup.dt = 0.04;
    const EventRun run(setup);
    // One step by hand: from rest the rod does nothing but keep its length, along x.
    const double drop = 9.81 * 0.04 * 0.04 / 2;
    COMPARE_NEAR(run.at(1, "y"), -drop, 1e-16);
    COMPARE_NEAR(run.at(1, "x"), std::sqrt(1 - drop * drop), 1e-15);
    std::array<double, 2> worst{};
    for (std::size_t row = 0; row < run.rows.size(); ++row)
        worst[row > 500] = std::max(worst[row > 500], std::abs(run.at(row, "energy")));
    CHECK(worst[1] < 1.01 * worst[0]);
}

TEST_CASE("the double four-bar passes its flat positions") {
    for (const auto& [method, step] : {std::pair("rk4", 0.001),
                                       {"rk4", 0.0007},
                                       {"gauss4", 0.002},
                                       {"dop853", 0.01},
                                       {"dopri5", 0.01},
                                       {"radau5", 0.01}}) {
        CAPTURE(method);
        Setup setup = eventSetup("four-bar", method);
        setup.dt = step;
        const EventRun run(setup);
        CHECK_EQ(run.failure(), "");
        CHECK(isNear(run.last("x1"), 0.3284581, 2e-7));
        CHECK(isNear(run.last("y1"), 0.9445185, 2e-7));
    }
    for (const char* method : {"rk4", "verlet", "implicit-midpoint", "dopri5", "dop853", "radau5"}) {
        CAPTURE(method);
        const EventRun run(setupOf(sourcePath("tests/data/cases/four-bar.toml"), method));
        CHECK_EQ(run.failure(), "");
        CHECK(isNear(run.last("x1"), 0.3284581, 0.05));
        CHECK(isNear(run.last("x3") - run.last("x1"), 2, 1e-9));
    }
}

TEST_CASE("a redundant constraint changes nothing") {
    const std::string rods = "constraints = { rod = 'sqrt(x^2 + y^2) - 1', again = 'x^2 + y^2 - 1' }";
    for (const char* method : {"rk4", "verlet", "dop853"}) {
        const EventRun twice(eventSetup(particle("x = 1, y = 0, vx = 0, vy = 0", rods), method, 3));
        const EventRun once(eventSetup(
            particle("x = 1, y = 0, vx = 0, vy = 0", "constraints = { rod = 'sqrt(x^2 + y^2) - 1' }"), method,
            3));
        COMPARE_NEAR(twice.last("x"), once.last("x"), 1e-12);
        CHECK_EQ(twice.largest("again_force"), 0);
    }
}

TEST_CASE("a start off the constraints is moved onto them, with a notice") {
    Setup setup = eventSetup("rod", "rk4", 1);
    CHECK_EQ(startOf(ModelSystem(setup)).notice, "");
    setValue(setup, "x", 3);
    setValue(setup, "y", -4);
    setValue(setup, "vx", 1);
    VERIFY_CONTAINS(startOf(ModelSystem(setup)).notice, "x = 0.6, y = -0.8, vx = 0.64 and vy = 0.48");
    COMPARE_NEAR(EventRun(setup).at(0, "vy"), 0.48, 1e-15);
}

TEST_CASE("a moving constraint does work, and says when it can be met no further") {
    const EventRun winch(eventSetup(particle("x = 0.6, y = -0.8, vx = 0, vy = 0",
                                             "constraints = { rope = 'sqrt(x^2 + y^2) - 1 + 0.1*t^2' }"),
                                    "dop853", 2));
    CHECK(winch.last("work") > 1);
    COMPARE_NEAR(winch.largest("energy_error"), 0, 1e-10);
    const EventRun torn(eventSetup(particle("x = 0, y = -1, vx = 0.5, vy = 0",
                                            "constraints = { rod = 'x^2 + y^2 - 1', drive = 'x - t/2' }"),
                                   "rk4", 3));
    VERIFY_CONTAINS(torn.failure(), "can't be met");
    COMPARE_NEAR(torn.outcomes[0].failure->time, 2, 0.02);
}

TEST_CASE("a value that a slider takes out of its range gets a notice") {
    Setup setup = eventSetup("parameters = { e = 0.5, mu = 0.2, held = 0.3 }\n" +
                                 particle("x = 0, y = 1, vx = 0, vy = 0",
                                          "contacts.a = { gap = 'y', restitution = 'e', friction "
                                          "= 'mu', static = 'held', slip = 'vx' }"),
                             "rk4");
    CHECK_EQ(startOf(ModelSystem(setup)).notice, "");
    for (const auto& [name, value, words] : {std::tuple("e", 1.5, "counts as 1"),
                                             {"held", 0.1, "below the kinetic"},
                                             {"mu", -1.0, "negative"}}) {
        setValue(setup, name, value);
        VERIFY_CONTAINS(startOf(ModelSystem(setup)).notice, words);
    }
}

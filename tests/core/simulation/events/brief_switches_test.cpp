#include "core/eval/evaluator.h"
#include "core/eval/interval_evaluator.h"
#include "tests/core/simulation/event_support.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// To t = 10, with rows a whole unit apart.
Setup coarseSetup(const std::string& model, const char* method) {
    Setup setup = eventSetup(model, method, 10);
    setup.dt = 1;
    return setup;
}

Setup rampWithEvent(const std::string& condition, const char* method) {
    return coarseSetup("states = { x = 0 }\nequations = { x = 1 }\nevents.e = { when = '" + condition + "' }",
                       method);
}

struct Solved {
    std::string rate;
    double end = 0;
    double start = 0;
};

void checkEnds(std::initializer_list<Solved> cases) {
    for (const char* method : {"dopri5", "dop853", "radau5", "taylor"})
        for (const Solved& solved : cases) {
            CAPTURE(method);
            CAPTURE(solved.rate);
            const EventRun run(coarseSetup("states = { x = " + std::to_string(solved.start) +
                                               " }\nequations = { x = '" + solved.rate + "' }",
                                           method));
            CHECK_EQ(run.failure(), "");
            COMPARE_NEAR(run.last("x"), solved.end, 1e-7);
        }
}

} // namespace

TEST_CASE("a guard is followed through waves, bumps and jumps that lie between two rows") {
    const std::pair<const char*, std::size_t> counts[]{{"cos(4*pi*x) < 0", 20},
                                                       {"cos(20*pi*t) < -0.999", 100},
                                                       {"sin(x^3) > 0.9", 159},
                                                       {"tan(20*x) > 50", 64},
                                                       {"atan2(sin(30*x), cos(30*x)) > 3.1", 48},
                                                       {"mod(x, 0.125) > 0.12", 80},
                                                       {"sin(t)^1000 > 0.5", 3},
                                                       {"exp(-((x - 5.3)/0.001)^2) > 0.5", 1},
                                                       {"1/(1 + 1e8*(t - 5.3)^2) > 0.5", 1},
                                                       {"max(0, 1 - 1000*abs(x - 5.3)) > 0.5", 1},
                                                       {"x + 0.001*sin(1e9*t) > 50", 0}};
    for (const char* method : {"rk4", "dop853", "radau5", "taylor"})
        for (const auto& count : counts) {
            CAPTURE(method);
            CAPTURE(count.first);
            const EventRun run(rampWithEvent(count.first, method));
            CHECK_EQ(run.failure(), "");
            CHECK_EQ(run.entries.size(), count.second);
            CHECK_EQ(run.outcomes[0].statistics.faintCrossings, 0);
        }
    COMPARE_NEAR(EventRun(rampWithEvent("cos(4*pi*x) < 0", "dop853")).entries.at(19).time, 9.625, 1e-12);
}

TEST_CASE("a run tells where it can't be sure of a guard") {
    VERIFY_CONTAINS(EventRun(rampWithEvent("sin(1e9*t)^2 + cos(1e9*t)^2 > 1.5", "dop853")).failure(),
                    "shorten ‹dt›");
    for (const char* method : {"dop853", "radau5", "taylor"}) {
        CAPTURE(method);
        Setup faint = coarseSetup("states = { x = 1e-14, v = 0 }\nequations = { x = 'v', v = '-1600*x' }\n"
                                  "events.e = { when = 'x < 0' }",
                                  method);
        CHECK(EventRun(faint).outcomes[0].statistics.faintCrossings > 0);
        faint.lanes[0].options.atol = 1e-19;
        const EventRun mended(faint);
        CHECK_EQ(mended.outcomes[0].statistics.faintCrossings, 0);
        CHECK_EQ(mended.entries.size(), 64U);
    }
}

TEST_CASE("bounds on an expression hold all of its values") {
    for (const std::string text :
         {"sin(3*x)", "cos(3*x)", "tan(x)", "x^6", "x^5", "x^-2", "2^x", "1/x", "x*x - x", "cosh(x)",
          "abs(x)", "acos(x/4)", "atan2(x, x - 1)", "hypot(x, 1)", "mod(x, -0.7)", "if(x < 1, -x, floor(x))",
          "min(x, -x)", "noise(1, 0.1, 3)"}) {
        CAPTURE(text);
        const auto model = readModel({"test.toml", "states = { x = 0 }\nequations = { x = '" + text + "' }"});
        const std::array roots{model->states[0].rate};
        IntervalEvaluator bounds(model->graph, roots);
        Evaluator values(model->graph, roots, Engine::Tape);
        values.setParameters({});
        int strays = 0;
        for (int place = -8; place < 8; ++place) {
            const std::array box{Interval{0.37 * place + 0.01, 0.37 * place + 0.6}};
            const Interval range = bounds.evaluate({}, box[0], box)[0];
            for (int k = 1; k < 20; ++k) {
                const std::array x{std::lerp(box[0].low, box[0].high, k / 20.0)};
                std::array value{0.0};
                values.evaluate(x[0], x, {}, value);
                strays += range.holds(value[0]) ? 0 : 1;
            }
        }
        CHECK_EQ(strays, 0);
    }
}

TEST_CASE("adaptive methods meet every switch of time, however brief") {
    double rootPulses = 0;
    for (int k = 0; k < 100; ++k)
        rootPulses += std::sqrt(k + 0.001) - std::sqrt(k);
    checkEnds({{"if(t > 1 and t < 1.001, 1000, 0)", 1},
               {"if(abs(t - 1.03) < 0.0005, 1000, 0)", 1},
               {"if((t - 1.03)^2 < 1e-8, 5000, 0)", 1},
               {"if(t*t - 2.06*t + 1.0609 < 1e-6, 500, 0)", 1},
               {"1000*max(0, 1 - 1000*abs(t - 1.03))", 1},
               {"if(sin(20*t) > 0.9999, 1000, 0)", 3200 * std::acos(0.9999)},
               {"1000*max(0, floor(sin(t) + 1e-6))", 4000 * std::acos(1 - 1e-6)},
               {"if(mod(mod(t, 1), 0.3) > 0.299, 1000, 0)", 30},
               {"if(mod(t^2, 1) < 0.001, 1000, 0)", 1000 * rootPulses},
               {"if(exp(-(1000*(t - 5.03))^2) > 0.5, 1000, 0)", 2 * std::sqrt(std::numbers::ln2)},
               {"max(sin(t)^2 + cos(t)^2, 1)", 10}});
}

TEST_CASE("a slide at a switch that is not located stops the run soon") {
    Setup setup = setupOf("states = { x = -1e5 }\nequations = { x = '0.5 - floor(x)' }", "dop853");
    setup.dt = 0.1;
    setup.until = 30;
    VERIFY_CONTAINS(EventRun(setup).failure(), "chattering");
}

TEST_CASE("adaptive methods climb the steps of a floor, and slide along one") {
    checkEnds({{"0.5 - floor(x)", 1},
               {"0.5 - floor(x)", 1, 7.3},
               {"2.5 - ceil(x)", 2, -3},
               {"1.2 - round(x)", 1.5, -2},
               {"mod(x, 1) - 0.5", 1, 0.7},
               {"wrap(x)", std::numbers::pi, 1},
               {"0.5 - floor(x - 0.2*t)", 3},
               {"if(floor(x) >= 1, -1, 1)", 1},
               {"if(mod(x, 1) < 0.5, -1, 1)", 1, 0.7},
               {"floor(x)", 0},
               {"1/(1 + floor(x))", 4},
               {"if(tan(x) > 1, 2, 1)", 10 + std::numbers::pi / 2}});
}

#include "tests/core/analysis/branches/branch_support.h"

using namespace oscilla;
using namespace oscilla::test;

namespace {

template <class Error = InputError>
std::string refusalOfBranches(const Setup& setup, const BranchPlan& plan) {
    return messageOf<Error>([&] { followBranches(setup, plan); });
}

} // namespace

TEST_CASE("contacts, friction and events are refused by name") {
    VERIFY_CONTAINS(refusalOfBranches(defaultSetup(loadModel("bouncing-ball")), {"g", 1, 2}),
                    "the contact 'table'");
    VERIFY_CONTAINS(refusalOfBranches(defaultSetup(loadModel("stick-slip")), {"m", 1, 2}), "the friction '");
    const Setup neuron = setupOfText(contentsOf(sourcePath("tests/data/cases/neuron.toml")));
    VERIFY_CONTAINS(refusalOfBranches(neuron, {"V", 1, 2}), "the event 'spike'");
}

TEST_CASE("a value that has no branches is refused") {
    const Setup rotor = defaultSetup(loadModel("rotor"));
    VERIFY_CONTAINS(refusalOfBranches(rotor, {"x1", 0, 1}), "is a state");
    VERIFY_CONTAINS(refusalOfBranches(rotor, {"J", 1, 1}), "must differ");
    VERIFY_CONTAINS(refusalOfBranches(rotor, {"J", 1, -1}), "must be above 0");
    VERIFY_CONTAINS(refusalOfBranches(rotor, {"k_couplng", 1, 2}), "k_coupling");
    VERIFY_CONTAINS(refusalOfBranches(rotor, {"J", 1, 2, false, 0, Measure{Measure::Kind::Max, "work"}}),
                    "belongs to a run");
    Setup chain = defaultSetup(loadModel("chain"));
    VERIFY_CONTAINS(refusalOfBranches(chain, {"N", 2, 5}), "whole numbers");
    setValue(chain, "N", 40);
    VERIFY_CONTAINS(refusalOfBranches(chain, {"k", 1, 2, true}), "up to 60 states");
}

TEST_CASE("a drive that does not repeat is refused") {
    for (const std::string drive : {"cos(t^2)", "cos(t) + cos(w*t)", "cos(t)*step(500)"})
        VERIFY_CONTAINS(refusalOfBranches(equationsOf("w = 1", "x = 0", "x = \"" + drive + " - w*x\""),
                                          {"w", 1, 2, true}),
                        "no one period");
}

TEST_CASE("a run that settles on no orbit says what it does") {
    const auto ofOrbit = [](const Setup& setup, const char* name, double from) {
        return refusalOfBranches<MathError>(setup, {name, from, 2 * from, true});
    };
    VERIFY_CONTAINS(ofOrbit(defaultSetup(loadModel("rotor")), "J", 0.05), "comes to rest");
    VERIFY_CONTAINS(ofOrbit(defaultSetup(loadModel("duffing")), "gamma", 0.5), "may be chaotic");
    VERIFY_CONTAINS(ofOrbit(presetSetup(loadModel("pendulum"), "small-swing"), "l", 1), "whole family");
    VERIFY_CONTAINS(ofOrbit(equationsOf("w = 1", "x = 0, v = 0",
                                        R"-(x = "v", v = "cos(w*t) - 0.1*sign(v) - 0.2*v - x")-"),
                            "w", 0.8),
                    "a jump in the equations");
}

TEST_CASE("a picture also starts from the far end of the range") {
    const Setup setup = equationsOf("mu = 0", "x = 1", R"(x = "mu - x^2")");
    BranchPlan plan{"mu", -1, 1};
    VERIFY_CONTAINS(refusalOfBranches<MathError>(setup, plan), "no equilibrium at mu = -1");
    plan.triesBothEnds = true;
    requireSpecialPoints(followBranches(setup, plan), {{SpecialKind::Fold, 0}});

    const BranchDiagram cycle = followBranches(defaultSetup(loadModel("van-der-pol")),
                                               {.name = "mu", .from = 0, .to = 1, .triesBothEnds = true});
    COMPARE_NEAR(cycle.branches.back().points.front().period, 6.6632868593, 1e-9);

    const Setup rossler = equationsOf("c = 3", "x = 1, y = 1, z = 0",
                                      R"-(x = "-y - z", y = "x + 0.2*y", z = "0.2 + z*(x - c)")-");
    const BranchDiagram cascade =
        followBranches(rossler, {.name = "c", .from = 2, .to = 4.2, .triesBothEnds = true});
    REQUIRE(cascade.special.size() == 3);
    COMPARE_NEAR(cascade.special[0].point.value, 2.8324450279, 1e-9);
}

TEST_CASE("progress rises, and a stop is heeded") {
    std::stop_source stop;
    std::vector<double> fractions;
    const Progress progress{stop.get_token(), [&](double fraction) {
                                fractions.push_back(fraction);
                                if (fraction > 0.3)
                                    stop.request_stop();
                            }};
    REQUIRE_THROWS_AS(followBranches(hardeningSpring(), {"w", 0.5, 2.5, true}, progress), Cancelled);
    REQUIRE((fractions.size() > 10 && std::ranges::is_sorted(fractions)));
}

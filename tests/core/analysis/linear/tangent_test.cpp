#include "core/analysis/linear/equilibrium/point_choice.h"
#include "core/analysis/linear/poles/modes.h"
#include "core/analysis/linear/structure/classification.h"
#include "core/analysis/linear/structure/mechanical_form.h"
#include "tests/core/simulation/event_support.h"

using namespace oscilla;
using namespace oscilla::test;

TEST_CASE("modes lie on the constraints' tangent") {
    const Setup rod = eventSetup("rod", "rk4");
    const LinearAnalysis pendulum = analyseAt(rod);
    COMPARE_NEAR(pendulum.linear.point.states[1], -1, 1e-14);
    REQUIRE_EQ(pendulum.poles.size(), 2U);
    COMPARE_NEAR(std::abs(pendulum.poles[0].imag()), std::sqrt(9.81), 1e-12);
    CHECK_EQ(pendulum.verdict.stability, Stability::Marginal);
    CHECK_EQ(classify(rod).degreesOfFreedom, 1U);
    const auto form = mechanicalFormOf(*rod.model, pendulum.linear.a,
                                       energyHessian(rod, pendulum.linear.point), pendulum.linear.tangent);
    COMPARE_NEAR(form.value().stiffness(0, 0), 9.81, 1e-12);
    CHECK_EQ(judgedEquilibria(rod, pendulum.linear.point).size(), 2U);

    // Hanging, the four-bar swings as one body, with an inertia of 3 and a weight of 3.5 g.
    const Setup linkage = eventSetup("four-bar", "rk4");
    const LinearAnalysis hanging = analyseAt(
        linkage, {PointChoice::Kind::Fixed,
                  parsePoint(linkage, std::array<std::string, 1>{"y1=-1,x2=1,y2=-1,x3=2,y3=-1"}, {})});
    const OperatingPoint flat = parsePoint(linkage, std::array<std::string, 1>{"x1=1,x2=2,x3=3"}, {});
    VERIFY_CONTAINS(messageOf<MathError>([&] {
                        analyseAt(linkage, {PointChoice::Kind::Fixed, flat});
                    }),
                    "lose rank");
    const ModalBasis basis(hanging.linear.a, hanging.poles, shapeStates(*linkage.model),
                           hanging.linear.tangent);
    REQUIRE_EQ(basis.modes().size(), 1U);
    COMPARE_NEAR(basis.modes()[0].naturalFrequency(), std::sqrt(3.5 * 9.81 / 3), 1e-11);
    for (const std::size_t x : {0U, 2U, 4U})
        COMPARE_NEAR(basis.modes()[0].shape[x].real(), 1, 1e-12);
}

TEST_CASE("rounding does not decide a linkage that rests in every pose") {
    // With no weight, spring or friction, the slider-crank obeys J θ'' = 0 near any pose.
    const Setup crank = defaultSetup(loadModel("slider-crank"));
    const LinearAnalysis drawn = analyseAt(crank);
    CHECK_EQ(drawn.linear.alongTangent().a(1, 0), 0);
    const auto poses = judgedEquilibria(crank, drawn.linear.point);
    const auto isNeutral = [&](const JudgedEquilibrium& pose) {
        return pose.verdict.stability == drawn.verdict.stability;
    };
    REQUIRE(poses.size() > 5);
    CHECK(std::ranges::count_if(poses, isNeutral) >= std::ssize(poses) - 1); // One pose is singular.
}

TEST_CASE("a contact holds at an equilibrium only where it is pressed") {
    const LinearAnalysis bowl = analyseAt(
        eventSetup(particle("x = 0.3, y = 1, vx = 0, vy = 0",
                            "contacts.bowl = { gap = 'y - x^2' }\ncontacts.lid = { gap = '5 - y' }"),
                   "rk4"));
    REQUIRE_EQ(bowl.poles.size(), 2U);
    COMPARE_NEAR(std::abs(bowl.poles[0].imag()), std::sqrt(20), 1e-10);
    VERIFY_CONTAINS(messageOf<MathError>([] { analyseAt(eventSetup("ball", "rk4")); }),
                    "held still by floor");
    const LinearAnalysis belt = analyseAt(eventSetup("belt", "rk4"));
    COMPARE_NEAR(belt.linear.point.states[0], 0.5, 1e-14);
    COMPARE_NEAR(std::abs(belt.poles.at(0).imag()), 1, 1e-14);
}

TEST_CASE("a shaken support gives a constrained pendulum the multipliers of a plain one") {
    const auto growthOf = [](const std::string& text, const char* point) {
        const Setup setup = eventSetup(text, "rk4");
        return analyseAt(setup,
                         {PointChoice::Kind::Fixed, parsePoint(setup, std::array<std::string, 1>{point}, {})})
            .verdict;
    };
    const StabilityVerdict plain = growthOf(
        "states = { q = 0, w = 0 }\nequations = { q = 'w', w = '-(1 + 0.5*cos(2*t))*sin(q) - 5*w' }", "q=0");
    const StabilityVerdict held = growthOf(
        "states = { x = 0, y = -1, vx = 0, vy = 0 }\nconstraints = { rod = 'x^2 + y^2 - 1' }\n[lagrangian]\n"
        "coordinates = { x = 'vx', y = 'vy' }\nkinetic = '(vx^2 + vy^2)/2'\npotential = '(1 + "
        "0.5*cos(2*t))*y'\ndissipation = '2.5*(vx^2 + vy^2)'",
        "y=-1");
    REQUIRE_EQ(held.floquet.value().logs.size(), 2U);
    for (std::size_t k = 0; k < 2; ++k)
        COMPARE_NEAR(held.floquet->logs[k].real(), plain.floquet.value().logs[k].real(), 1e-8);
}

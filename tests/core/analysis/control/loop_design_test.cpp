#include "core/analysis/control/loop_responses.h"
#include "core/analysis/control/margins.h"
#include "core/analysis/control/placement.h"
#include "core/base/number_text.h"
#include "core/base/text.h"
#include "core/linalg/matrix_parts.h"
#include "tests/core/analysis/control/loop_support.h"
#include "tests/support/core/reference_data.h"

#include <numbers>
#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

Margins marginsOf(const Setup& setup) {
    return loopResponseOf(LinearLoop(setup)).margins;
}

Setup secondOrder(const std::string& acceleration) {
    return plant("inputs = { u = 0 }\nstates = { x = 0, v = 0 }\nequations = { x = 'v', v = '" +
                 acceleration + "' }");
}

Setup plantOfMatrices(const nlohmann::json& entry) {
    const auto sum = [](const nlohmann::json& row, const std::string& letter) {
        std::string text = "0";
        for (std::size_t j = 0; j < row.size(); ++j)
            text += " + (" + exactText(row[j].get<double>()) + ")*" + letter + std::to_string(j);
        return text;
    };
    std::string text;
    for (std::size_t j = 0; j < entry["B"][0].size(); ++j)
        text += "inputs.u" + std::to_string(j) + " = 0\n";
    for (std::size_t i = 0; i < entry["A"].size(); ++i)
        text += "states.x" + std::to_string(i) + " = 0\nequations.x" + std::to_string(i) + " = '" +
                sum(entry["A"][i], "x") + " + " + sum(entry["B"][i], "u") + "'\n";
    for (std::size_t i = 0; i < entry["C"].size(); ++i)
        text += "outputs.y" + std::to_string(i) + " = '" + sum(entry["C"][i], "x") + "'\n";
    return plant(text);
}

void compareGain(const Matrix& gain, const nlohmann::json& rows) {
    REQUIRE_EQ(gain.rows(), rows.size());
    for (std::size_t i = 0; i < gain.rows(); ++i)
        for (std::size_t j = 0; j < gain.columns(); ++j)
            COMPARE_NEAR(gain(i, j), rows[i][j].get<double>(), 1e-8 * largestMagnitude(gain.values()));
}

void compareMargin(const std::optional<Margin>& margin, const nlohmann::json& expected) {
    REQUIRE_EQ(margin.has_value(), !expected.is_null());
    if (!margin)
        return;
    COMPARE_NEAR(margin->value, expected[0].get<double>(), 1e-6 * std::abs(margin->value));
    COMPARE_NEAR(margin->omega, expected[1].get<double>(), 1e-6 * margin->omega);
}

} // namespace

TEST_CASE("the margins of textbook loops") {
    const Margins servo = marginsOf(closed(defaultSetup(loadModel(sourcePath("tests/data/cases/servo.toml"))),
                                           {{"pid", "1,0,0"}, {"sensors", "y"}}));
    COMPARE_NEAR(servo.gain.value().value, 3, 1e-10);
    COMPARE_NEAR(servo.gain->omega, std::sqrt(2), 1e-10);
    COMPARE_NEAR(servo.phase.value().value, 32.613097, 1e-6);
    COMPARE_NEAR(servo.phase->omega, 0.7493683, 1e-7);
    COMPARE_NEAR(servo.delay.value(), 32.613097 * std::numbers::pi / 180 / 0.7493683, 1e-6);

    const Margins lags = marginsOf(closed(secondOrder("10*u - 3*v - 2*x"), {{"pid", "1,0,0"}}));
    REQUIRE(!lags.gain);
    COMPARE_NEAR(lags.phase.value().value, 55.862044, 1e-6);
    COMPARE_NEAR(lags.phase->omega, 2.7589625, 1e-7);

    const Margins pid = marginsOf(closed(secondOrder("u - 10*v - 20*x"), {{"pid", "350,300,50,0.01"}}));
    COMPARE_NEAR(pid.phase.value().value, 68.406549, 1e-6);
    COMPARE_NEAR(pid.phase->omega, 47.954621, 1e-6);

    const Margins weak = marginsOf(closed(secondOrder("u - 3*v - 2*x"), {{"pid", "1,0,0"}}));
    REQUIRE((!weak.gain && !weak.phase && !weak.delay));
    // The phase only nears -180°, at low frequency.
    REQUIRE(!marginsOf(closed(doubleIntegrator(), {{"q", "1"}})).gain);
    // A resonance a thousandth wide pokes above 1, where 0.01 = |1 - ω² + 0.002 iω|.
    const Margins narrow = marginsOf(closed(secondOrder("u - 0.002*v - x"), {{"pid", "0.01,0,0"}}));
    const double omega = narrow.phase.value().omega;
    COMPARE_NEAR(std::hypot(1 - omega * omega, 0.002 * omega), 0.01, 1e-12);
    REQUIRE_GT(omega, 1);
}

TEST_CASE("the gains of textbook designs") {
    const Setup placed = closed(secondOrder("100*x + u"), {{"poles", "-20+10i,-20-10i"}});
    compareGain(placed.controller->gain, {{600, 40}});
    COMPARE_NEAR(marginsOf(placed).gain.value().value, 1.0 / 6, 1e-12);
    compareGain(
        closed(doubleIntegrator(), {{"sensors", "x"}, {"process-noise", "0,1"}, {"sensor-noise", "1"}})
            .controller->loop.observer.gain,
        {{std::sqrt(2)}, {1}});
    compareGain(closed(doubleIntegrator(), {{"q", "1"}, {"sample", "0.1"}}).controller->gain,
                {{0.9170745631, 1.635596185}});
    // (s + 1)³, with the integral last.
    compareGain(closed(doubleIntegrator(), {{"poles", "-1,-1,-1"}, {"integral", "x"}}).controller->gain,
                {{3, 3, 1}});
    compareGain(closed(doubleIntegrator(), {{"poles", "-2±3j"}}).controller->gain, {{13, 4}});
}

TEST_CASE("gains, poles and margins of random plants are python-control's") {
    const nlohmann::json cases = referenceData("loops.json")["cases"];
    REQUIRE_EQ(cases.size(), 80);
    for (const nlohmann::json& entry : cases) {
        INFO(entry.dump());
        Words words;
        for (const auto& [name, text] : entry["words"].items())
            words.push_back({name, text.get<std::string>()});
        const Setup setup = closed(plantOfMatrices(entry), words);
        if (entry.contains("K"))
            compareGain(setup.controller->gain, entry["K"]);
        if (entry.contains("L"))
            compareGain(setup.controller->loop.observer.gain, entry["L"]);
        const LinearLoop loop(setup);
        COMPARE_NEAR(loop.sample() > 0 ? std::exp(loop.growthRate() * loop.sample()) : loop.growthRate(),
                     entry["largest"].get<double>(), 1e-5);
        compareMargin(marginsOf(setup).gain, entry["gain"]);
        compareMargin(marginsOf(setup).phase, entry["phase"]);
    }
}

TEST_CASE("several inputs place poles that repeat more often than there are inputs") {
    std::mt19937 random(3);
    for (std::size_t trial = 0; trial < 30; ++trial) {
        const std::size_t n = 4 + trial % 5;
        Matrix a(n, n);
        Matrix b(n, 2 + trial % 3);
        for (Matrix* matrix : {&a, &b})
            std::ranges::generate(matrix->values(),
                                  [&] { return static_cast<double>(random()) / 0x1p31 - 1; });
        std::vector<Complex> poles{{-1, 2}, {-1, -2}, {-1, 2}, {-1, -2}};
        poles.resize(n, -2);
        // The traces of the powers fix the characteristic polynomial, and need no eigenvalues.
        const Matrix closedLoop = a - b * placePoles(a, b, poles);
        Matrix power = Matrix::identity(n);
        for (int k = 1; k <= static_cast<int>(n); ++k) {
            power = power * closedLoop;
            Complex miss = 0;
            for (std::size_t i = 0; i < n; ++i)
                miss += power(i, i) - std::pow(poles[i], k);
            COMPARE_NEAR(std::abs(miss), 0, 1e-8 * std::pow(2.3, k));
        }
    }
    // With an input for each state, any vector may be chosen, and a real one would span no plane.
    const Matrix gain =
        placePoles(Matrix(2, 2), Matrix::identity(2), std::vector<Complex>{{-1, 1}, {-1, -1}});
    COMPARE_NEAR(gain(0, 0) * gain(1, 1) - gain(0, 1) * gain(1, 0), 2, 1e-12);

    Setup craft =
        closed(defaultSetup(loadModel("quadrotor")), {{"poles", "-3,-3,-3,-3,-3,-3,-3,-3,-3,-3,-3,-3"}});
    REQUIRE_EQ(craft.controller->gain(0, 0), 0); // The thrust is no matter of going sideways.
    setValue(craft, "px", 0.3);
    COMPARE_NEAR(columnsOf({craft})["px"].back(), 0, 1e-9);
}

TEST_CASE("a design that can't exist names its mode, and a wrong shape its cause") {
    const Setup split =
        plant("inputs = { u = 0 }\nstates = { x = 0, y = 0 }\nequations = { x = 'u', y = '2*y' }");
    const auto impossible = [](const Setup& setup, const Words& words) {
        return messageOf<MathError>([&] { closed(setup, words); });
    };
    VERIFY_CONTAINS(impossible(split, {{"poles", "-1,-2"}}), "the mode at 2 can't be moved");
    VERIFY_CONTAINS(impossible(split, {{"q", "1"}, {"sample", "0.1"}}), "the mode at 2 can't be moved");
    VERIFY_CONTAINS(impossible(doubleIntegrator(), {{"sensors", "v"}}),
                    "the mode at 0 can't be seen by the sensors. It lies most of all in x");
    VERIFY_CONTAINS(impossible(doubleIntegrator(), {{"integral", "v"}}), "the mode at 0 can't be moved");
    VERIFY_CONTAINS(impossible(doubleIntegrator(), {{"sensors", "x"}, {"process-noise", "0"}}),
                    "no process noise");
    VERIFY_CONTAINS(impossible(secondOrder("u - x"), {{"sample", "pi"}}),
                    "±i can't be moved by the inputs at this sample");

    for (const auto& [words, cause] : std::vector<std::pair<Words, std::string>>{
             {{{"poles", "-1+i,-2"}}, "no partner"},
             {{{"poles", "-1"}}, "must be 2"},
             {{{"poles", "-1,i*i"}}, "is no pole"},
             {{{"gain", "1,2;3,4"}}, "number of rows"},
             {{{"q", "1"}, {"pid", "1,0,0"}}, "both give"},
             {{{"pid", "1,0"}}, "three or four"},
             {{{"pid", "1,0,1"}, {"sensors", "v"}}, "needs a lag"},
             {{{"pid", "1,0,0"}, {"sensors", "x,v"}}, "one sensor"},
             {{{"pid", "1,0,0"}, {"integral", "x"}}, "state feedback"},
             {{{"delay", "0.1"}}, "needs a ‹sample›"},
             {{{"sample", "0.001"}, {"delay", "1"}}, "up to 50 samples"},
             {{{"noise", "x=0.1"}}, "needs a ‹sample›"},
             {{{"sensors", "x"}, {"sample", "0.1"}, {"noise", "v=1"}}, "no sensor 'v'"},
             {{{"observer-poles", "-1,-2"}}, "no observer"},
             {{{"law", "u=-x - u"}}, "same instant"},
             {{{"law", "u=-z"}}, "'z'"},
             {{{"reference", "x=v"}}, "holds the state"},
             {{{"limit", "u=2:1"}}, "below the upper"}})
        VERIFY_CONTAINS(messageOf<InputError>([&, given = words] { closed(doubleIntegrator(), given); }),
                        cause);
}

TEST_CASE("the step responses of a closed loop have their closed forms") {
    // s² + 2s + 4: a damping ratio of a half.
    const Setup setup = closed(doubleIntegrator(), {{"gain", "4,2"}});
    const StepMeasures step = referenceStep(setup).response.measures.value();
    COMPARE_NEAR(step.finalValue, 1, 1e-12);
    COMPARE_NEAR(step.overshoot.value(), 100 * std::exp(-std::numbers::pi / std::sqrt(3)), 1e-5);
    COMPARE_NEAR(disturbanceStep(setup).response.measures.value().finalValue, 0.25, 1e-12);
    REQUIRE_EQ(
        disturbanceStep(closed(doubleIntegrator(), {{"integral", "x"}})).response.measures.value().finalValue,
        0);

    const TimeResponse sampled =
        referenceStep(closed(integrator(), {{"pid", "1,0,0"}, {"sample", "0.5"}})).response;
    for (int k = 0; k < 6; ++k)
        COMPARE_NEAR(sampled.step.at(k), 1 - std::pow(0.5, k), 1e-12);

    // s² + k (2s + 4), at a hundred times the gain.
    for (const std::vector<Complex>& path : rootLocus(LinearLoop(setup)))
        COMPARE_NEAR(std::abs(path.back() * path.back() + 100.0 * (2.0 * path.back() + 4.0)), 0, 1e-8);
}

TEST_CASE("a typed law is analysed where it rests, or says that it can't be") {
    // The pendulum comes to rest at 1 rad, where gravity's stiffness is g cos 1.
    const Setup pendulum = secondOrder("u - 9.81*sin(x)");
    const LinearLoop held(closed(pendulum, {{"law", "u=9.81*sin(1) - 5*(x - 1) - v"}}));
    COMPARE_NEAR(held.point().states[0], 1, 1e-8);
    COMPARE_NEAR(std::norm(held.poles()[0]), 5 + 9.81 * std::cos(1), 1e-7);
    VERIFY_CONTAINS(LinearLoop(closed(pendulum, {{"law", "u=20 - v"}})).doubt(), "no equilibrium");
    VERIFY_CONTAINS(LinearLoop(closed(pendulum, {{"law", "u=-cos(t)*x"}})).doubt(), "varies in time");
}

TEST_CASE("a loop on a constrained model has the poles of its free motion") {
    const Setup rod =
        plant("inputs = { u = 0 }\nstates = { x = 0.1, y = -1, vx = 0, vy = 0 }\n"
              "operating_point = { y = -1 }\nconstraints = { rod = 'sqrt(x^2 + y^2) - 1' }\n[lagrangian]\n"
              "coordinates = { x = 'vx', y = 'vy' }\nkinetic = '(vx^2 + vy^2)/2'\n"
              "potential = '9*y'\nforces = { x = 'u' }");
    // s² + 8s + 9 + 16.
    const Setup setup = closed(rod, {{"law", "u=-16*x - 8*vx"}});
    const LinearLoop loop(setup);
    REQUIRE_EQ(loop.poles().size(), 2);
    COMPARE_NEAR(std::abs(loop.poles()[1] - Complex(-4, 3)), 0, 1e-9);
    COMPARE_NEAR(disturbanceStep(setup).response.measures.value().finalValue, 0.04, 1e-12);
    for (const Words& words :
         {Words{{"pid", "16,9,8,0.05"}}, Words{{"q", "10"}, {"sensors", "x"}, {"sample", "0.05"}}})
        COMPARE_NEAR(columnsOf({stepped(closed(rod, words), "dopri5", 1, 60)})["x"].back(), 0, 1e-6);
    VERIFY_CONTAINS(messageOf<InputError>([&] { closed(rod, {{"law", "u=rod_force"}}); }), "same instant");
}

TEST_CASE("a body in the air feels nothing of the floor below it") {
    const Setup hopper =
        plant("inputs = { u = 0 }\nstates = { y = 0.5, v = 0 }\ncontacts = { floor = { gap = 'y' } "
              "}\n[lagrangian]\n"
              "coordinates = { y = 'v' }\nkinetic = 'v^2/2'\npotential = '9.81*y'\nforces = { y = 'u' }");
    const Setup hovering = closed(hopper, {{"q", "1"}, {"at", "y=1"}});
    COMPARE_NEAR(hovering.controller->setPoint.inputs[0], 9.81, 1e-12);
    COMPARE_NEAR(hovering.controller->gain(0, 1), std::sqrt(3), 1e-9);
    COMPARE_NEAR(referenceStep(hovering).response.measures.value().finalValue, 1, 1e-12);
    // (s - 1)², with a set point in the air or the default one on the floor.
    const LoopWord law{"law", "u=9.81 - (y - 1) + 2*v"};
    for (const Words& words : {Words{law, {"at", "y=1"}}, Words{law}}) {
        const LinearLoop loop(closed(hopper, words));
        COMPARE_NEAR(loop.point().states[0], 1, 1e-9);
        COMPARE_NEAR(loop.growthRate(), 1, 1e-6);
    }
}

TEST_CASE("a loop that friction holds still has no verdict") {
    const Setup block =
        plant("inputs = { u = 0 }\nstates = { x = 0, v = 0 }\n"
              "friction = { rub = { slip = 'v', kinetic = 1 } }\n[lagrangian]\n"
              "coordinates = { x = 'v' }\nkinetic = 'v^2/2'\npotential = '0'\nforces = { x = 'u' }");
    VERIFY_CONTAINS(LinearLoop(closed(block, {{"pid", "4,1,2,0.1"}, {"reference", "x=1"}})).doubt(),
                    "hold the model still");
}

TEST_CASE("a step settles although a hidden mode lasts") {
    // Under 1 + 2/s, the plant s/(s + 1)² gives a loop gain of 2 at rest; sampled, of 2 (T/2)²/sinh²(T/2).
    const Setup washout = secondOrder("u - 2*v - x");
    for (const auto& [sample, gain] :
         {std::pair("none", 2.0), std::pair("0.2", 2 * std::pow(0.1 / std::sinh(0.1), 2))}) {
        const Setup setup = closed(washout, {{"pid", "1,2,0"}, {"sensors", "v"}, {"sample", sample}});
        COMPARE_NEAR(referenceStep(setup).response.measures.value().finalValue, gain / (1 + gain), 1e-9);
    }
}

TEST_CASE("a PID starts from the initial state where the equilibrium has no slope") {
    const Setup tank = plant("inputs = { u = 0 }\nstates = { h = 0.25 }\nequations = { h = 'u - sqrt(h)' }");
    // s² + (1/4 + 2) s + 1, about h = 4.
    const LinearLoop loop(closed(tank, {{"pid", "2,1,0"}, {"reference", "h=4"}}));
    COMPARE_NEAR(loop.growthRate(), (-2.25 + std::sqrt(2.25 * 2.25 - 4)) / 2, 1e-8);
}

TEST_CASE("a target that is turns away says where the loop goes") {
    const Setup motor = secondOrder("u - v - sin(x)");
    const auto noticesOf = [&](const Words& words) {
        return joined(designLoop(motor, withWords(motor, {}, words)).notices);
    };
    VERIFY_CONTAINS(noticesOf({{"pid", "4,1,1"}, {"reference", "x=10"}}), "to -2.566 in place of 10");
    REQUIRE_EQ(noticesOf({{"pid", "4,1,1"}, {"reference", "x=3"}}), "");
    REQUIRE_EQ(noticesOf({{"pid", "4,1,1"}, {"reference", "x=10"}, {"wrap", "none"}}), "");
}

TEST_CASE("a loop is refused where an actuator's rate acts") {
    const Setup shaken = secondOrder("u - x + der(u) - v");
    VERIFY_CONTAINS(messageOf<InputError>([&] { closed(shaken, {{"q", "1"}}); }), "derivative");
}

TEST_CASE("the loop's phase slips no turn at undamped poles") {
    // LQR's loop gain has its zeros on the left, and one pole more: its phase ends at -90°.
    for (const double masses : {1, 2, 3, 5, 8, 16}) {
        Setup chain = defaultSetup(loadModel("chain"));
        setValue(chain, "N", masses);
        COMPARE_NEAR(loopResponseOf(LinearLoop(closed(chain, {{"q", "1"}}))).points.back().phase, -90, 1);
    }
}

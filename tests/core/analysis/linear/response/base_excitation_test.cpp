#include "core/analysis/linear/response/transfer_function.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"
#include "tests/support/core/model_runs.h"

#include <numbers>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// m = 2, c = 3 and k = 50, on a base at u.
const std::string shakenBase = R"m(
    inputs = { u = "sin(4*t)" }
    outputs = { a = "der(v)" }
    [network]
    walls.base = { at = 0, motion = "u" }
    masses.x = 2
    springs.k = { from = "base", to = "x", stiffness = 50 }
    dampers.c = { from = "base", to = "x", damping = 3 })m";

/// The same, by its place relative to the base, so that the equations hold u''.
const std::string carriedMass = R"m(
    inputs = { u = "sin(4*t)" }
    states = { z = 0, w = -4 }
    outputs = { x = "z + u", v = "der(z + u)", a = "der(der(z + u))" }
    [lagrangian]
    coordinates = { z = "w" }
    kinetic = "der(z + u)^2"
    potential = "25*z^2"
    dissipation = "1.5*w^2")m";

/// The same, on a base that a constraint holds to the input.
const std::string heldBase = R"m(
    inputs = { u = "sin(4*t)" }
    states = { x = 0, b = 0, v = 0, w = 4 }
    outputs = { a = "der(v)" }
    constraints = { shaker = "b - u" }
    [lagrangian]
    coordinates = { x = "v", b = "w" }
    kinetic = "v^2 + w^2"
    potential = "25*(x - b)^2"
    dissipation = "1.5*(v - w)^2")m";

} // namespace

TEST_CASE("a base that follows an input has the textbook's transmissibility") {
    for (const std::string& text : {shakenBase, carriedMass, heldBase}) {
        const Setup setup = setupOfText(text);
        const Linearisation linear = Lineariser(setup).at({std::vector<double>(setup.initial.size()), {0}});
        for (int order = 0; const char* target : {"x", "v", "a"}) {
            const TransferFunction response(
                channelOf(*setup.model, linear, chooseChannel(*setup.model, "u", target)));
            for (const double omega : {0.1, 5.0, 300.0}) {
                const Complex s(0, omega);
                const Complex place = (3.0 * s + 50.0) / (2.0 * s * s + 3.0 * s + 50.0);
                for (const FrequencyPoint point : {response.at(omega), response.solvedAt(omega)}) {
                    COMPARE_NEAR(point.gain / std::pow(omega, order), std::abs(place), 1e-10);
                    COMPARE_NEAR(point.phase, std::arg(place) * 180 / std::numbers::pi + 90 * order, 1e-7);
                }
            }
            ++order;
        }
    }
}

TEST_CASE("a base that follows an input moves as one that follows time, and its work is booked") {
    const auto typed =
        lastRowOf(setupOfText(replaced(shakenBase, "motion = \"u\"", "motion = \"sin(4*t)\"")), 3);
    for (const std::string& text : {shakenBase, carriedMass, heldBase}) {
        const auto row = lastRowOf(setupOfText(text), 3);
        COMPARE_NEAR(row.at("x"), typed.at("x"), 1e-10);
        COMPARE_NEAR(row.at("energy_error"), 0, 1e-10);
    }
}

TEST_CASE("a signal must have the derivatives that the equations hold") {
    const auto fault = [](const std::string& model, const char* signal) {
        return faultOfText(replaced(model, "sin(4*t)", signal));
    };
    for (const char* signal : {"step", "noise", "step(2)", "mod(t, 1)", "pulse(1, 0.5)*sin(t)"})
        VERIFY_CONTAINS(fault(shakenBase, signal), "the equations hold u', which this signal lacks");
    for (const char* signal :
         {"ramp(1)", "pulse(1, 1)*sin(pi*t)", "abs(sin(t))", "chirp", "clamp((t - 1)/0.01, 0, 1)"})
        CHECK_EQ(fault(shakenBase, signal), "");
    VERIFY_CONTAINS(fault(carriedMass, "ramp(1)"), "its slope jumps");
    CHECK_EQ(fault(carriedMass, "ramp(1)^2"), "");
}

TEST_CASE("the bundled building's damper cuts its resonance") {
    const auto peakOf = [](const Setup& setup) {
        const Linearisation linear = Lineariser(setup).at({std::vector<double>(8), {0}});
        const TransferFunction response(channelOf(*setup.model, linear, {}));
        double peak = 0;
        for (int i = 500; i < 1200; ++i)
            peak = std::max(peak, response.at(i / 100.0).gain);
        return peak;
    };
    const ModelPtr model = loadModel("building");
    CHECK_LT(peakOf(presetSetup(model, "tuned-damper")), peakOf(defaultSetup(model)) / 7);
}

#include "core/analysis/fit/fit.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// Ten periods of a damped swing that starts in mid-motion, or of one of its derivatives, with 1 % of noise.
std::shared_ptr<Samples> ringingAt(double omega, double amplitude, int derivative) {
    const std::complex<double> pole = omega * std::complex(-0.02, std::sqrt(1 - 0.02 * 0.02));
    const std::complex<double> start = std::polar(amplitude, 1.0) * std::pow(pole, derivative);
    std::mt19937 random(5);
    auto samples = std::make_shared<Samples>("signal");
    for (int i = 0; i < 300; ++i) {
        samples->times.push_back(0.21 * i / omega);
        samples->values.push_back((start * std::exp(pole * samples->times.back())).real() +
                                  0.01 * std::abs(start) * std::normal_distribution<>()(random));
    }
    return samples;
}

Setup undrivenSpring() {
    Setup setup = defaultSetup(loadModel("mass-spring-damper"));
    setup.inputs[0] = {};
    return setup;
}

} // namespace

TEST_CASE("fits data of any frequency and size from the same sliders") {
    for (const double omega : {1e-4, 0.03, 300.0, 2e5, 1e9})
        for (const auto& [amplitude, derivative] : {std::pair(1e-7, 0), {1e3, 0}, {1e-5, 2}}) {
            Setup setup = undrivenSpring();
            setValue(setup, "x", 0.5);
            const Match match{derivative == 0 ? "x" : "der(v)", ringingAt(omega, amplitude, derivative)};
            const FitResult result = fitModel({setup, {match}, 0, {"k", "c", "x", "v"}});
            const std::string label =
                std::to_string(omega) + " rad/s, derivative " + std::to_string(derivative);
            CHECK_MESSAGE(std::abs(result.values[0].value / (omega * omega) - 1) < 2e-3, label);
            CHECK_MESSAGE(std::abs(result.values[1].value / (0.04 * omega) - 1) < 0.03, label);
            CHECK_MESSAGE(std::abs(result.values[2].value / (amplitude * std::cos(1)) - 1) < 0.03, label);
        }
}

TEST_CASE("retunes by whichever values are free") {
    const Match match{"x", ringingAt(4e4, 1e-3, 0)};
    const FitResult byMass = fitModel({undrivenSpring(), {match}, 0, {"m", "c", "x", "v"}});
    COMPARE_NEAR(byMass.values[0].value * 16e8 / 2, 1, 2e-3);
    const FitResult byAll = fitModel({undrivenSpring(), {match}, 0, {"m", "k", "c", "x", "v"}});
    COMPARE_NEAR(byAll.values[0].value, 1, 1e-9);
    COMPARE_NEAR(byAll.values[1].value / 16e8, 1, 2e-3);
}

TEST_CASE("finds a sensor's scale that is far from 1") {
    Setup setup = undrivenSpring();
    setValue(setup, "x", 1e-3 * std::cos(1));
    const Match match{.expression = "x", .samples = ringingAt(500, 3e4, 0), .freeScale = true};
    const FitResult result = fitModel({setup, {match}, 0, {"k", "c", "v"}});
    COMPARE_NEAR(result.values[0].value / 25e4, 1, 2e-3);
    COMPARE_NEAR(result.values[3].value / 3e7, 1, 0.03);
}

TEST_CASE("finds a drive's frequency along with the model's") {
    // From rest, x'' + w² x = sin(d t) gives (sin(d t) - d/w sin(w t)) / (w² - d²).
    constexpr double natural = 9000;
    constexpr double drive = 6000;
    auto samples = std::make_shared<Samples>("signal");
    for (int i = 0; i < 400; ++i) {
        const double t = samples->times.emplace_back(2e-5 * i);
        samples->values.push_back((std::sin(drive * t) - drive / natural * std::sin(natural * t)) /
                                  (natural * natural - drive * drive));
    }
    Setup setup = presetSetup(loadModel("mass-spring-damper"), "resonance");
    setValue(setup, "c", 0);
    const FitResult result = fitModel({setup, {{"x", samples}}, 0, {"k", "u.omega", "u.amplitude"}});
    // The two frequencies can change places, with another amplitude.
    const auto [low, high] = std::minmax({std::sqrt(result.values[0].value), result.values[1].value});
    COMPARE_NEAR(low, drive, 1e-3);
    COMPARE_NEAR(high, natural, 1e-3);
}

#include "core/analysis/fit/fit.h"

#include "core/analysis/fit/overlay.h"
#include "core/base/text.h"
#include "core/measured/measured_table.h"
#include "core/model/model_reader.h"
#include "tests/support/core/check.h"

#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

/// The closed form of m x'' + c x' + k x = 0 with m = 1, or of one of its derivatives.
struct FreeSwing {
    double k = 48;
    double c = 0.32;
    double x = 0.05;
    double v = 0;

    double operator()(double t, int derivative = 0) const {
        const std::complex<double> pole(-c / 2, std::sqrt(k - c * c / 4));
        const std::complex<double> amplitude(x, (pole.real() * x - v) / pole.imag());
        return (amplitude * std::pow(pole, derivative) * std::exp(pole * t)).real();
    }
};

/// At uneven times.
std::shared_ptr<Samples> recordingOf(const std::function<double(double)>& motion, double length, int count,
                                     double noise, unsigned seed = 1) {
    std::mt19937 random(seed);
    std::normal_distribution<double> normal;
    auto samples = std::make_shared<Samples>("signal");
    for (int i = 0; i < count; ++i) {
        samples->times.push_back(length * (i + 0.8 * std::uniform_real_distribution<>()(random)) / count);
        samples->values.push_back(motion(samples->times.back()) + noise * normal(random));
    }
    return samples;
}

FitProblem swingProblem(std::vector<Match> matches, std::vector<std::string> free) {
    Setup setup = defaultSetup(loadModel("mass-spring-damper"));
    setup.inputs[0] = {};
    return {setup, std::move(matches), 0, std::move(free)};
}

const FittedValue& fittedNamed(const FitResult& result, std::string_view name) {
    return result.values.at(indexOf(result.values, name).value());
}

std::string warningsOf(const FitResult& result) {
    return joined(result.warnings, " ");
}

/// How far, as a share of each value, the closed form's least squares lie from what the fit has found.
double missOfOptimum(const FitResult& result, int derivative = 0) {
    const Setup& setup = result.fitted.setup;
    const Samples& samples = *result.fitted.matches[0].samples;
    const FreeSwing found{valueOf(setup, "k"), valueOf(setup, "c"), valueOf(setup, "x"), valueOf(setup, "v")};
    double largest = 0;
    for (const auto value : {&FreeSwing::k, &FreeSwing::c, &FreeSwing::x}) {
        FreeSwing above = found, below = found;
        above.*value *= 1 + 1e-6;
        below.*value *= 1 - 1e-6;
        double overlap = 0, square = 0;
        for (std::size_t i = 0; i < samples.times.size(); ++i) {
            const double t = samples.times[i], slope = (above(t, derivative) - below(t, derivative)) / 2e-6;
            overlap += slope * (samples.values[i] - found(t, derivative));
            square += slope * slope;
        }
        largest = std::max(largest, std::abs(overlap / square));
    }
    return largest;
}

} // namespace

/// Within this share of the truth, and with an error that owns up to the miss.
#define VERIFY_FOUND(result, name, truth, share)                                                             \
    COMPARE_NEAR(fittedNamed(result, name).value, truth,                                                     \
                 std::min(4.5 * fittedNamed(result, name).error, (share)*std::abs(truth)))

TEST_CASE("exact data gives the values back") {
    const FreeSwing swing{.v = 0.2};
    const FitResult result =
        fitModel(swingProblem({{"x", recordingOf(swing, 6, 150, 0)}}, {"k", "c", "x", "v"}));
    COMPARE_NEAR(fittedNamed(result, "k").value, 48, 1e-7);
    COMPARE_NEAR(fittedNamed(result, "c").value, 0.32, 1e-8);
    COMPARE_NEAR(valueOf(result.fitted.setup, "v"), 0.2, 1e-8);
    COMPARE_NEAR(result.rms, 0, 1e-10);
    REQUIRE_EQ(warningsOf(result), "");
}

TEST_CASE("converges from a frequency far off") {
    unsigned seed = 0;
    for (const double ratio : {1 / 8.0, 1 / 5.0, 1 / 2.0, 2.0, 5.0, 8.0})
        for (const int derivative : {0, 2}) {
            const double k = 2 * ratio * ratio;
            const FreeSwing swing{k, 0.03 * std::sqrt(k), -0.3, 0.2 * std::sqrt(k)};
            const double noise = derivative == 0 ? 0.01 : 0.01 * k;
            const auto samples = recordingOf([&](double t) { return swing(t, derivative); },
                                             130 / std::sqrt(k), 300, noise, ++seed);
            const FitResult result =
                fitModel(swingProblem({{derivative == 0 ? "x" : "der(v)", samples}}, {"k", "c", "x", "v"}));
            VERIFY_FOUND(result, "k", swing.k, 0.01);
            VERIFY_FOUND(result, "c", swing.c, 0.05);
            COMPARE_NEAR(missOfOptimum(result, derivative), 0, 1e-5);
            COMPARE_NEAR(result.rms, noise, 0.15 * noise);
        }
}

TEST_CASE("finds a swing that dies in noise") {
    const FreeSwing swing{50, 0.28};
    const FitResult result =
        fitModel(swingProblem({{"x", recordingOf(swing, 53, 6000, 0.0125)}}, {"k", "c", "x", "v"}));
    COMPARE_NEAR(missOfOptimum(result), 0, 1e-5);
    VERIFY_FOUND(result, "k", swing.k, 0.01);
}

TEST_CASE("takes no alias of even samples") {
    // The model starts five times too fast, which at four or six samples a period is an exact alias.
    const FreeSwing swing{0.08, 0.02};
    std::mt19937 random(3);
    for (const int perPeriod : {4, 5, 6}) {
        auto samples = std::make_shared<Samples>("signal");
        for (int i = 0; i < 12 * perPeriod; ++i) {
            samples->times.push_back(22.2 * i / perPeriod);
            samples->values.push_back(swing(samples->times.back()) +
                                      0.002 * std::normal_distribution<>()(random));
        }
        const FitResult result = fitModel(swingProblem({{"x", samples}}, {"k", "c", "x", "v"}));
        VERIFY_FOUND(result, "k", swing.k, 0.01);
    }
}

TEST_CASE("errors are those of linear regression") {
    const auto samples = recordingOf([](double t) { return 3 + 2 * t; }, 5, 40, 0.1);
    const Setup line = defaultSetup(readModel(
        {"line",
         "[parameters]\nb = { value = 1, positive = true }\n[states]\nx = 0\n[equations]\nx = 'b'\n"}));
    const FitResult result = fitModel({line, {{"x", samples}}, 0, {"b", "x"}});
    double n = 40, t = 0, y = 0, tt = 0, ty = 0, yy = 0;
    for (std::size_t i = 0; i < 40; ++i) {
        const double time = samples->times[i], value = samples->values[i];
        t += time, y += value, tt += time * time, ty += time * value, yy += value * value;
    }
    const double slope = (n * ty - t * y) / (n * tt - t * t);
    const double variance = (yy - slope * ty - (y - slope * t) / n * y) / (n - 2);
    COMPARE_NEAR(result.values[0].value, slope, 1e-7);
    COMPARE_NEAR(result.values[0].error, std::sqrt(variance * n / (n * tt - t * t)), 1e-7);
    COMPARE_NEAR(result.values[1].error, std::sqrt(variance * tt / (n * tt - t * t)), 1e-7);
}

TEST_CASE("several matches with offset and scale") {
    const FreeSwing swing;
    const Match position{"x", recordingOf([&](double t) { return swing(t) + 0.4; }, 6, 180, 3e-4), 0, 1,
                         true};
    const Match volts{
        "der(v)", recordingOf([&](double t) { return 9 - 7 * swing(t, 2); }, 4, 300, 1, 2), 0, 1, true, true};
    const FitResult result = fitModel(swingProblem({position, volts}, {"k", "c", "x"}));
    VERIFY_FOUND(result, "k", 48, 0.002);
    VERIFY_FOUND(result, "offset:x", 0.4, 0.01);
    VERIFY_FOUND(result, "offset:der(v)", 9, 0.02);
    VERIFY_FOUND(result, "scale:der(v)", -7, 0.03);
    COMPARE_NEAR(result.matchRms[0], 3e-4, 5e-5);
    REQUIRE(fittedNamed(result, "k").error < 0.01); // The noisy match does not drown the good one.
}

TEST_CASE("matches the energy") {
    const FreeSwing swing;
    const auto energy = [&](double t) { return (std::pow(swing(t, 1), 2) + 48 * std::pow(swing(t), 2)) / 2; };
    FitProblem problem = swingProblem({{"energy", recordingOf(energy, 3, 50, 0)},
                                       {"energy - work", recordingOf([](double) { return 0.06; }, 3, 20, 0)}},
                                      {});
    for (const auto& [name, value] : {std::pair{"k", 48.0}, {"c", 0.32}, {"x", 0.05}})
        setValue(problem.setup, name, value);
    for (const MatchOverlay& match : overlayOf(problem).matches) {
        REQUIRE_EQ(match.residuals.size(), match.shown.times.size());
        for (const double residual : match.residuals)
            COMPARE_NEAR(residual, 0, 1e-6);
    }
}

TEST_CASE("two modes from one mass") {
    // With k1 = k3 = 250 and k2 = 300 the modes are √250 and √850 rad/s, five times the model's first.
    const auto motion = [](double t) {
        return -1.5 * (std::cos(std::sqrt(250) * t) + std::cos(std::sqrt(850) * t));
    };
    const FitResult result = fitModel({defaultSetup(loadModel("three-springs")),
                                       {{"d1", recordingOf(motion, 5, 400, 0.02)}},
                                       0,
                                       {"k1", "k2", "k3"}});
    VERIFY_FOUND(result, "k1", 250, 0.01);
    VERIFY_FOUND(result, "k2", 300, 0.01);
    VERIFY_FOUND(result, "k3", 250, 0.01);
}

TEST_CASE("a long recording uses every sample") {
    const FreeSwing swing{.c = 0.01};
    const FitResult result =
        fitModel(swingProblem({{"x", recordingOf(swing, 300, 60'000, 0.005)}}, {"k", "c", "x"}));
    COMPARE_NEAR(missOfOptimum(result), 0, 1e-5);
    VERIFY_FOUND(result, "k", 48, 0.002);
    VERIFY_FOUND(result, "c", 0.01, 0.02);
    REQUIRE_EQ(result.sampleCount, 60'000u);
}

TEST_CASE("says what the data cannot tell") {
    const auto samples = recordingOf(FreeSwing(), 6, 180, 3e-4);
    const FitResult ratios = fitModel(swingProblem({{"x", samples}}, {"m", "k", "c", "x"}));
    VERIFY_CONTAINS(warningsOf(ratios), "m, k and c can't be told apart by this data: only their ratios");
    REQUIRE(std::isinf(fittedNamed(ratios, "k").error));
    COMPARE_NEAR(fittedNamed(ratios, "m").value, 1, 1e-3);
    COMPARE_NEAR(fittedNamed(ratios, "k").value / fittedNamed(ratios, "m").value, 48, 0.05);
    VERIFY_FOUND(ratios, "x", 0.05, 0.01);

    const FitResult product = fitModel(swingProblem({{"x", samples, 0, 1, false, true}}, {"k", "c", "x"}));
    VERIFY_CONTAINS(warningsOf(product), "x and scale:x can't be told apart");
    VERIFY_FOUND(product, "k", 48, 0.002);

    const FitResult atRest = fitModel(swingProblem({{"x", samples}}, {"k", "c"}));
    VERIFY_CONTAINS(warningsOf(atRest), "k and c have no effect");
    VERIFY_CONTAINS(warningsOf(atRest), "explains 0 %");
}

TEST_CASE("the solver's own error is not taken for the effect of a value") {
    // The linkage moves as one pendulum, 3 m θ'' = 3.5 m g sin θ, whatever the mass of its bars.
    const Setup linkage = defaultSetup(loadModel("double-four-bar"));
    const auto samples = recordingOf([](double t) { return -t - 2 * t * t * t; }, 2, 100, 0);
    const FitResult result = fitModel({linkage, {{"theta1", samples}}, 0, {"m"}});
    VERIFY_CONTAINS(warningsOf(result), "m has no effect");
    REQUIRE(std::isinf(fittedNamed(result, "m").error));
    COMPARE_NEAR(fittedNamed(result, "m").value, 1, 1e-12);
}

TEST_CASE("refuses what cannot be posed") {
    const auto samples = recordingOf(FreeSwing(), 1, 3, 0);
    const auto refusal = [&](const std::string& expression, std::vector<std::string> free) {
        return messageOf([&] { fitModel(swingProblem({{expression, samples}}, free)); });
    };
    VERIFY_CONTAINS(refusal("x", {"kk"}), "Did you mean 'k'?");
    VERIFY_CONTAINS(refusal("der(w)", {"k"}), "‹match›:1:5");
    VERIFY_CONTAINS(refusal("x", {}), "nothing is free");
    VERIFY_CONTAINS(refusal("x", {"k", "c", "x"}), "3 samples are too few");
    VERIFY_CONTAINS(messageOf<MathError>([&] {
                        fitModel(swingProblem({{"log(-1 - x^2)", samples}}, {"k"}));
                    }),
                    "is not finite");
}

TEST_CASE("a fit finds dry friction, typed or declared") {
    const auto samples = std::make_shared<Samples>();
    const MeasuredTable table = readMeasuredTable(sourcePath("tests/data/cases/dry-friction.csv"));
    samples->times = table.columns[0].values;
    samples->values = table.columns[1].values;
    for (const std::string& model :
         {sourcePath("tests/data/cases/dry-friction.toml"),
          std::string("parameters = { k = 10, c = 0.005, F = 0.01 }\nstates = { x = 2.4, v = 0 "
                      "}\nfriction.rub = { slip = 'v', kinetic = 'F' }\n"
                      "lagrangian = { coordinates = { x = 'v' }, kinetic = 'v^2/2', potential = 'k*x^2/2', "
                      "dissipation = 'c*v^2/2' }")}) {
        const Setup setup =
            defaultSetup(model.ends_with(".toml") ? loadModel(model) : readModel({"a.toml", model}));
        const FitResult result = fitModel({setup, {{"x", samples}}, 0, {"k", "c", "F", "x"}});
        for (const auto& [name, value] : {std::pair("k", 10.0), {"c", 0.05}, {"F", 0.7}, {"x", 2.0}})
            VERIFY_FOUND(result, name, value, name == std::string("c") ? 0.1 : 0.01);
        CHECK(result.rms < 0.01);
    }
}

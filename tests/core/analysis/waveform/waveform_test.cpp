#include "core/analysis/waveform/decay.h"
#include "core/analysis/waveform/departure.h"
#include "core/analysis/waveform/run_spectrum.h"
#include "core/io/experiment_file.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/core/check.h"

#include <numbers>
#include <random>

using namespace oscilla;
using namespace oscilla::test;

namespace {

struct SampledWave {
    std::vector<double> times;
    std::vector<double> values;
};

template <class Wave>
SampledWave sampledWave(double dt, double end, Wave wave) {
    SampledWave samples;
    for (int n = 0; n * dt <= end; ++n) {
        samples.times.push_back(n * dt);
        samples.values.push_back(wave(n * dt));
    }
    return samples;
}

Experiment ringingSpring(double stiffness, double dt, double until, const char* method = "rk4") {
    Experiment experiment = loadExperiment("mass-spring-damper");
    Setup& setup = experiment.setup;
    for (const auto& [name, value] : {std::pair("c", 0.0), {"k", stiffness}, {"m", 1.0}, {"x", 1.0}})
        setValue(setup, name, value);
    setup.inputs[0] = {};
    setup.lanes = parseLanes(method, {}, {});
    setup.dt = dt;
    setup.until = until;
    return experiment;
}

RunSpectrum spectrumOfPosition(const Experiment& experiment) {
    const RowReader position{"x", [](std::span<const double> row) { return row[1]; }};
    return spectrumOfRun(replayToFrame(experiment), {&position, 1}, &experiment);
}

} // namespace

TEST_CASE("two peaks of a damped sine give its frequency and damping ratio") {
    for (const double zeta : {-0.02, 0.0, 0.01, 0.3})
        for (const double cycles : {0.5, 1.0, 2.5}) {
            CAPTURE(zeta);
            CAPTURE(cycles);
            // About a centre far from zero, with under twenty samples a cycle.
            const double natural = 7;
            const double damped = natural * std::sqrt(1 - zeta * zeta);
            const auto [times, values] = sampledWave(0.05, 6, [&](double t) {
                return 40 + 2 * std::exp(-zeta * natural * t) * std::sin(damped * t);
            });
            const double first = std::acos(zeta) / damped;
            const double interval = 2 * std::numbers::pi * cycles / damped;
            const auto decay = decayBetween(times, values, first + 0.03, first + interval - 0.04);
            REQUIRE(decay.has_value());
            REQUIRE(decay->damping.has_value());
            REQUIRE(decay->isOneMode);
            REQUIRE_EQ(decay->cycles, cycles);
            COMPARE_NEAR(decay->omega, damped, 1e-3);
            COMPARE_NEAR(decay->damping->centre, 40, 1e-4);
            COMPARE_NEAR(decay->damping->amplitudeRatio / std::exp(zeta * natural * interval), 1, 1e-3);
            COMPARE_NEAR(decay->damping->ratio, zeta, 1e-4);
        }
}

TEST_CASE("noise adds no cycles between two peaks") {
    std::mt19937 random(3);
    std::uniform_real_distribution noise(-0.01, 0.01);
    const auto [times, values] =
        sampledWave(0.01, 30, [&](double t) { return std::exp(-0.02 * t) * std::sin(t) + noise(random); });
    const auto decay = decayBetween(times, values, 1.55, 1.55 + 6 * std::numbers::pi);
    REQUIRE_EQ(decay.value().cycles, 3);
    COMPARE_NEAR(decay->damping.value().ratio, 0.02, 0.001);
}

TEST_CASE("the peaks of two modes are not taken for those of one") {
    const auto [times, values] = sampledWave(
        0.01, 15, [](double t) { return std::cos(std::sqrt(10) * t) + std::cos(std::sqrt(50) * t); });
    for (const double to : {1.8, 2.7, 3.6, 8.0})
        REQUIRE_FALSE(decayBetween(times, values, 0.9, to).value().isOneMode);
}

TEST_CASE("a lag is found in the tone that has most, however far the phases have drifted") {
    const auto twoTones = [](double slow, double fast) {
        return sampledWave(1.0 / 30, 15,
                           [=](double t) { return std::cos(slow * (t + 900)) + std::cos(fast * (t + 900)); });
    };
    const SampledWave reference = twoTones(3, 7);
    const ReferenceWave wave(reference.times, reference.values);
    for (const double error : {-0.1, -0.005, 0.002}) {
        const auto [times, values] = twoTones(3 * (1 + error / 5), 7 * (1 + error));
        COMPARE_NEAR(wave.departureOf(times, values).value().frequencyError.value(), error, 2e-4);
    }
    const auto [times, values] = sampledWave(1.0 / 30, 15, [](double t) { return std::cos(3 * t); });
    REQUIRE_FALSE(wave.departureOf(times, values).value().frequencyError.has_value());
}

TEST_CASE("more samples than are kept give a slow and a fast tone, and no alias") {
    const std::size_t count = 3 * SpectrumAnalyser::mostSamples;
    SpectrumAnalyser analyser(1, count);
    for (std::size_t n = 0; n < count; ++n)
        analyser.add(2 * std::sin(1e-4 * static_cast<double>(n)) + std::sin(1.5 * static_cast<double>(n)));
    const std::vector<SpectralPeak> peaks = peaksOf(analyser.spectrum(), 5);
    REQUIRE_EQ(peaks.size(), 2);
    COMPARE_NEAR(peaks[0].omega, 1e-4, 1e-7);
    COMPARE_NEAR(peaks[0].amplitude, 2, 0.01);
    COMPARE_NEAR(peaks[1].omega, 1.5, 1e-6);
    COMPARE_NEAR(peaks[1].amplitude, 1, 0.01);
}

TEST_CASE("a million steps of a fast spring give one peak") {
    const RunSpectrum spectrum = spectrumOfPosition(ringingSpring(1e6, 1e-4, 100));
    const std::vector<SpectralPeak> peaks = peaksOf(spectrum.columns[0], 5);
    REQUIRE_EQ(peaks.size(), 1);
    COMPARE_NEAR(peaks[0].omega, 1000, 0.01);
    REQUIRE_FALSE(spectrum.neededDt.has_value());
}

TEST_CASE("a spectrum says when dt is too long for the motion, and gives one that will do") {
    for (const double dt : {0.0025, 0.006, 0.01, 0.1}) {
        CAPTURE(dt);
        const double needed = spectrumOfPosition(ringingSpring(1e6, dt, 200 * dt, "exact")).neededDt.value();
        const RunSpectrum mended = spectrumOfPosition(ringingSpring(1e6, needed, 0.2, "exact"));
        REQUIRE_FALSE(mended.neededDt.has_value());
        COMPARE_NEAR(peaksOf(mended.columns[0], 1).at(0).omega, 1000, 1);
    }
}

TEST_CASE("work is split into input and dissipation") {
    // A force F = 1 pushes a damped spring of k = 2 to rest at F/k. It puts in F²/k, of which half is stored.
    Experiment experiment = loadExperiment("mass-spring-damper");
    for (const auto& [name, value] : {std::pair("c", 2.0), {"k", 2.0}, {"m", 1.0}})
        setValue(experiment.setup, name, value);
    setSignal(experiment.setup, "u", {.kind = SignalKind::Constant, .amplitude = 1});
    const Recording recording = replayToFrame(experiment).lanes[0].recording;
    const double dissipated = recording.values(recording.find("dissipated").value()).back();
    COMPARE_NEAR(dissipated, 0.25, 1e-5);
    COMPARE_NEAR(recording.values(recording.find("work").value()).back() + dissipated, 0.5, 1e-5);
}

TEST_CASE("a spectrum takes the even rows of a run with impacts, and no resting body for aliasing") {
    Experiment ball{defaultSetup(loadModel("bouncing-ball"))};
    ball.end = 10;
    const RowReader speed{"v", [](std::span<const double> row) { return row[2]; }};
    const RunSpectrum spectrum = spectrumOfRun(replayToFrame(ball), {&speed, 1}, &ball, {});
    COMPARE_NEAR(spectrum.duration, 10.005, 1e-9);
    CHECK(!spectrum.neededDt);
}

#include "core/base/text.h"
#include "core/io/experiment_file.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/core/check.h"
#include "tests/support/core/reference_data.h"

#include <numbers>

using namespace oscilla;

namespace {

/// The leading lane's columns by name, at full resolution.
class RunTable {
public:
    explicit RunTable(const Experiment& experiment) {
        const Columns columns(*experiment.setup.model);
        throwOnFailure(replayRows(experiment, {.lane = 0}, [&](const Row& row) {
            for (std::size_t i = 0; i < columns.trajectoryCount; ++i)
                columns_[columns.all[i].name].push_back(row.values[i]);
        }));
    }
    RunTable(const std::string& id, std::string_view preset)
        : RunTable(presetExperiment(loadModel(id), preset)) {}

    const std::vector<double>& operator[](const std::string& name) const { return columns_.at(name); }

    double largest(const std::string& name, double from = 0) const {
        const auto skipped = std::ranges::lower_bound((*this)["t"], from) - (*this)["t"].begin();
        return *std::max_element((*this)[name].begin() + skipped, (*this)[name].end());
    }

    /// The times at which the column rises through zero.
    std::vector<double> risings(const std::string& name) const {
        const std::vector<double>& t = (*this)["t"];
        const std::vector<double>& x = (*this)[name];
        std::vector<double> times;
        for (std::size_t i = 1; i < x.size(); ++i)
            if (x[i - 1] < 0 && x[i] >= 0)
                times.push_back(std::lerp(t[i - 1], t[i], x[i - 1] / (x[i - 1] - x[i])));
        return times;
    }

    double period(const std::string& name) const {
        const std::vector<double> times = risings(name);
        return (times.at(times.size() - 1) - times[0]) / static_cast<double>(times.size() - 1);
    }

private:
    std::map<std::string, std::vector<double>> columns_;
};

Experiment accurately(Experiment experiment) {
    experiment.setup.lanes = parseLanes("dop853:rtol=1e-11:atol=1e-12", {}, {});
    return experiment;
}

} // namespace

TEST_CASE("keep their ids and names") {
    const std::vector<std::string> expected{"rotor: x1 x2 v1 v2 theta; u1 u2; x1 x2 theta",
                                            "three-springs: d1 d2 v1 v2; ; x1 x2",
                                            "driven-blocks: x1 x2 v1 v2; F1 F2; x1 x2",
                                            "mass-spring-damper: x v; u; x",
                                            "double-integrator: p v; u; p",
                                            "pendulum: theta omega; u; theta",
                                            "two-link-arm: q1 q2 w1 w2; tau1 tau2; q1 q2",
                                            "cart-pole: p theta v omega; F; p theta",
                                            "mobile-robot: px py theta; v omega; px py",
                                            "quadrotor: px py pz phi theta psi vx vy vz wx wy wz; T "
                                            "tau_phi tau_theta tau_psi wind; px py pz psi",
                                            "nonlinear-chain: x1 x2 x3 x4 x5; u; x1 x3 x5"};
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const std::string id = expected[i].substr(0, expected[i].find(':'));
        CHECK((i >= 4 || bundledModels()[i].id == id));
        const ModelPtr model = loadModel(id);
        REQUIRE_EQ(id + ": " + joined(namesOf(model->states), " ") + "; " +
                       joined(namesOf(model->inputs), " ") + "; " + joined(namesOf(model->outputs), " "),
                   expected[i]);
    }
}

TEST_CASE("describe themselves") {
    for (const BundledModel& bundled : bundledModels()) {
        const ModelPtr model = loadModel(std::string(bundled.id));
        REQUIRE_MESSAGE((!model->description.empty() && !model->presets.empty()), model->name);
        for (const Preset& preset : model->presets)
            REQUIRE_MESSAGE(!preset.description.empty(), preset.name);
        for (const Parameter& parameter : model->parameters) {
            const std::string where = model->name + ": " + parameter.name;
            REQUIRE_MESSAGE(!parameter.label.empty(), where);
            REQUIRE_MESSAGE(
                (parameter.min && *parameter.min <= parameter.value && parameter.value <= parameter.max),
                where);
            REQUIRE_MESSAGE((parameter.positive || !parameter.unit.starts_with("kg")), where);
        }
    }
}

TEST_CASE("match reference trajectories") {
    const nlohmann::json runs = test::referenceData("trajectories.json").at("runs");
    REQUIRE_EQ(runs.size(), 13);
    for (const nlohmann::json& run : runs) {
        const std::string id = run.at("model");
        Experiment experiment = accurately(defaultExperiment(loadModel(id)));
        experiment.setup.until = run.at("until");
        for (const auto& [name, value] : run.at("start").items())
            setValue(experiment.setup, name, value);
        const nlohmann::json inputs = run.value("inputs", nlohmann::json::object());
        for (const auto& [name, signal] : inputs.items())
            setSignal(experiment.setup, name, parseSignal(signal.get<std::string>(), {}));
        const RunTable table(experiment);
        for (const auto& [name, unused] : run.at("start").items())
            REQUIRE_MESSAGE(std::abs(table[name].back() - run.at("end").at(name).get<double>()) < 1e-6, id,
                            ": ", name);
    }
}

TEST_CASE("start as the reference runs do") {
    for (const auto& [id, until, state, end] :
         {std::tuple("rotor", 20, "x1", 0.1956091782), std::tuple("three-springs", 15, "d2", 2.5278146927),
          std::tuple("driven-blocks", 10, "x2", 14.544828984)}) {
        const RunTable table(accurately(defaultExperiment(loadModel(id))));
        REQUIRE_EQ(table["t"].back(), until);
        COMPARE_NEAR(table[state].back(), end, 1e-6);
    }
}

TEST_CASE("every preset runs") {
    for (const BundledModel& bundled : bundledModels()) {
        const ModelPtr model = loadModel(std::string(bundled.id));
        for (const Preset& preset : model->presets) {
            Experiment experiment = loadPreset(model, preset.name);
            if (experiment.setup.model->states.size() > 100)
                experiment.setup.until = 1;
            const Frame frame = replayToFrame(experiment);
            for (const LaneFrame& lane : frame.lanes)
                REQUIRE_MESSAGE((!lane.failure && std::abs(lane.time - experiment.setup.until) < 1e-9),
                                preset.name);
        }
    }
}

TEST_CASE("rotor settles on its limit cycle") {
    Experiment experiment = presetExperiment(loadModel("rotor"), "self-excited");
    experiment.setup.until = 400;
    COMPARE_NEAR(RunTable(experiment).largest("x2", 380), 2.5947, 1e-4);
}

TEST_CASE("three springs rest and swing as calculated") {
    const RunTable plain(defaultExperiment(loadModel("three-springs")));
    COMPARE_NEAR(plain["x1"][0], 4.8 - 3, 1e-12);
    COMPARE_NEAR(plain["x2"][0], 10.2, 1e-12);
    COMPARE_NEAR(plain["energy"][0], 135, 1e-12);
    COMPARE_NEAR(RunTable("three-springs", "slow-mode").period("d1"), 2 * std::numbers::pi / std::sqrt(10),
                 1e-4);
    COMPARE_NEAR(RunTable("three-springs", "fast-mode").period("d1"), 2 * std::numbers::pi / std::sqrt(50),
                 1e-4);
    COMPARE_NEAR(RunTable("three-springs", "beats").largest("d2"), 2.5, 0.02);
}

TEST_CASE("numerical damping shows three fates") {
    const Frame end = replayToFrame(presetExperiment(loadModel("three-springs"), "numerical-damping"));
    COMPARE_NEAR(end.lanes.at(0).ledger.error, 0, 1e-13);
    COMPARE_NEAR(end.lanes.at(1).ledger.error, 8.87816e-4, 1e-9);
    COMPARE_NEAR(end.lanes.at(2).ledger.error, 0.998846, 1e-6);
}

TEST_CASE("squeezed spring throws block two") {
    COMPARE_NEAR(RunTable(defaultExperiment(loadModel("driven-blocks"))).largest("x2"), 19.13, 0.005);
    REQUIRE(RunTable("driven-blocks", "relaxed-start").largest("x2") < 16);
}

TEST_CASE("damping presets overshoot as their ratios say") {
    const double overshoot = std::exp(-0.1 * std::numbers::pi / std::sqrt(0.99));
    COMPARE_NEAR(RunTable("mass-spring-damper", "underdamped").largest("x"), 0.5 * (1 + overshoot), 1e-4);
    COMPARE_NEAR(RunTable("mass-spring-damper", "critically-damped").largest("x"), 0.5, 1e-9);
    COMPARE_NEAR(RunTable("mass-spring-damper", "resonance").largest("x"), 0.3 / 0.2 / std::sqrt(2), 0.005);

    Experiment euler = defaultExperiment(loadModel("mass-spring-damper"));
    euler.setup.lanes = parseLanes("euler", {}, {});
    euler.setup.dt = 0.05;
    euler.setup.until = 10;
    COMPARE_NEAR(RunTable(euler)["x"].back(), 0.4838195793706363, 1e-13);
}

TEST_CASE("pendulum slows near the top") {
    const double small = 2 * std::numbers::pi / std::sqrt(9.81);
    const double exact = small * std::comp_ellint_1(std::sin(3.07 / 2)) * 2 / std::numbers::pi;
    COMPARE_NEAR(RunTable("pendulum", "nearly-upright").period("theta"), exact, 1e-3);
    COMPARE_NEAR(exact / small, 3, 0.05);
}

TEST_CASE("robots do what their presets promise") {
    const RunTable stop("double-integrator", "bang-bang");
    COMPARE_NEAR(stop["p"].back(), 2, 0.02);
    COMPARE_NEAR(stop["v"].back(), 0, 0.01);
    COMPARE_NEAR(RunTable("two-link-arm", "holding")["q2"].back(), 0.5, 1e-9);

    Experiment eight = presetExperiment(loadModel("mobile-robot"), "figure-of-eight");
    eight.setup.until = 2 * std::numbers::pi / 0.4;
    COMPARE_NEAR(RunTable(eight)["px"].back(), 0, 1e-6);
    COMPARE_NEAR(RunTable(eight)["py"].back(), 2, 1e-6);

    COMPARE_NEAR(RunTable(defaultExperiment(loadModel("quadrotor")))["pz"].back(), 0, 1e-12);
    const RunTable circle("quadrotor", "coning");
    COMPARE_NEAR(circle["pz"].back(), 0, 1e-4);
    COMPARE_NEAR(std::hypot(circle["px"].back(), circle["py"].back()), -circle["px"][0], 1e-4);
}

TEST_CASE("absorber keeps the gain low") {
    const Setup best = presetSetup(loadModel("absorber"), "den-hartog");
    COMPARE_NEAR(valueOf(best, "k"), 0.045351, 1e-6);
    COMPARE_NEAR(valueOf(best, "c"), 0.012727, 1e-6);
    double peak = 0;
    for (const double omega : {0.89, 0.9, 1.05, 1.053, 1.06}) {
        Experiment driven{best};
        driven.setup.until = 250;
        driven.setup.dt = 0.04;
        setValue(driven.setup, "u.omega", omega);
        peak = std::max(peak, RunTable(driven).largest("x1", 200) / 0.1);
    }
    COMPARE_NEAR(peak, 6.408, 0.003);
}

TEST_CASE("duffing doubles its period") {
    for (const auto& [preset, cycles] :
         {std::pair("period-1", 1U), std::pair("period-2", 2U), std::pair("period-4", 4U)}) {
        Experiment strobed = accurately(presetExperiment(loadModel("duffing"), preset));
        strobed.setup.dt = 2 * std::numbers::pi / 1.2;
        strobed.setup.until = 200 * strobed.setup.dt;
        const std::vector<double> x = RunTable(strobed)["x"];
        std::size_t back = 1;
        while (back < 20 && std::abs(x[190] - x[190 - back]) > 1e-4)
            ++back;
        REQUIRE_EQ(back, cycles);
    }
}

TEST_CASE("chaos parts two good methods") {
    for (const char* id : {"double-pendulum", "duffing"}) {
        Experiment experiment = presetExperiment(loadModel(id), "chaos");
        std::vector<std::vector<double>> firstStates(2);
        replayRows(experiment, {}, [&](const Row& row) { firstStates[row.lane].push_back(row.values[1]); });
        double furthest = 0;
        for (std::size_t i = 0; i < firstStates[0].size(); ++i)
            furthest = std::max(furthest, std::abs(firstStates[0][i] - firstStates[1][i]));
        COMPARE_NEAR(firstStates[0][200], firstStates[1][200], 1e-4);
        REQUIRE_MESSAGE(furthest > 1.5, id);
    }
}

TEST_CASE("van der Pol finds its cycle") {
    COMPARE_NEAR(RunTable(defaultExperiment(loadModel("van-der-pol"))).largest("x", 30), 2.00862, 1e-4);
}

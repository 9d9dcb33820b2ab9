#include "core/integrators/catalogue.h"
#include "core/model/bundled.h"
#include "core/model/model_reader.h"
#include "core/simulation/compile/model_system.h"
#include "core/simulation/run/time_grid.h"
#include "tests/support/core/check.h"

using namespace oscilla;

namespace {

/// The same system, without the fast path.
struct StageByStage final : System {
    explicit StageByStage(ModelSystem& system) : inner(system) {}

    const Structure& structure() const override { return inner.structure(); }
    Traits traits() const override { return inner.traits(); }
    double rates(double time, std::span<const double> state, std::span<double> rates) override {
        return inner.rates(time, state, rates);
    }
    void jacobian(double, std::span<const double>, std::span<double>) override {}
    double nextJump(double time) const override { return inner.nextJump(time); }
    std::string explainNonFinite(double time, std::span<const double> state) override {
        return inner.explainNonFinite(time, state);
    }

    ModelSystem& inner;
};

struct StepHistory {
    std::vector<double> numbers;
    std::string failure;
    std::int64_t evaluations = 0;

    bool operator==(const StepHistory&) const = default;
};

StepHistory historyOf(Integrator& integrator, System& system, std::vector<double> state,
                      const TimeGrid& grid) {
    StepHistory history;
    double work = 0;
    for (std::int64_t tick = 0; tick < grid.tickAt(grid.end) && history.failure.empty(); ++tick) {
        if (const auto failure = integrator.advance(system, grid.strideFrom(tick), state, work))
            history.failure = failure->cause;
        history.numbers.insert(history.numbers.end(), state.begin(), state.end());
        history.numbers.push_back(work);
    }
    history.evaluations = integrator.statistics().evaluations;
    return history;
}

/// Returns the failure of the last method.
std::string compareWithStageByStage(const Setup& setup, const TimeGrid& grid) {
    ModelSystem system(setup);
    StageByStage slow(system);
    StepHistory plain;
    for (const Method& method : methods()) {
        if (method.implicit || !method.tableau)
            continue;
        const MethodOptions options{.rtol = 1e-4, .atol = 1e-6};
        plain = historyOf(*makeIntegrator(method, options, slow), slow, initialState(setup), grid);
        const StepHistory fast =
            historyOf(*makeIntegrator(method, options, system), system, initialState(setup), grid);
        CHECK_MESSAGE(fast == plain, method.id, " differs on ", setup.model->source.name);
    }
    return plain.failure;
}

} // namespace

TEST_CASE("every method gives the same bits on every model") {
    for (const BundledModel& bundled : bundledModels()) {
        Setup setup = defaultSetup(loadModel(std::string(bundled.id)));
        if (!setup.inputs.empty())
            setSignal(setup, setup.model->inputs[0].name, parseSignal("sin(3*t) + step(0.3)", {}));
        REQUIRE_EQ(compareWithStageByStage(setup, {0.01, 0.605}), "");
    }
}

TEST_CASE("a failure is explained alike") {
    const Setup setup =
        defaultSetup(readModel({"test", "[states]\nx = 1\n[equations]\nx = \"sqrt(0.25 - t)\""}));
    VERIFY_CONTAINS(compareWithStageByStage(setup, {0.1, 1}), "the equation for x");
}

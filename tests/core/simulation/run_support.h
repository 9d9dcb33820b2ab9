#pragma once

#include "core/model/model_reader.h"
#include "core/simulation/replay.h"

namespace oscilla::test {

inline Setup setupOf(const std::string& model, const char* integrators) {
    const bool isText = model.find('\n') != std::string::npos;
    Setup setup = defaultSetup(isText ? readModel({"test.toml", model}) : loadModel(model));
    setup.lanes = parseLanes(integrators, {}, {});
    return setup;
}

/// All rows of a replay, by column name.
struct RunTable {
    explicit RunTable(const Experiment& experiment, const ReplayOptions& options = {})
        : columns(*experiment.setup.model) {
        outcomes = replayRows(experiment, options, [this](const Row& row) {
            rows.emplace_back(row.values.begin(), row.values.begin() + std::ssize(columns.trajectory()));
        });
    }

    double at(std::size_t row, const char* name) const {
        return rows.at(row).at(indexOf(columns.all, name).value());
    }
    double last(const char* name) const { return at(rows.size() - 1, name); }
    double largest(const char* name) const {
        double most = 0;
        for (std::size_t row = 0; row < rows.size(); ++row)
            most = std::max(most, std::abs(at(row, name)));
        return most;
    }

    Columns columns;
    std::vector<std::vector<double>> rows;
    std::vector<LaneOutcome> outcomes;
};

/// A run of `rotor` with every kind of edit.
inline Experiment busyExperiment(const char* integrator) {
    const Controller controller{{0}, Matrix{{1, 0, 2, 0, 0.5}}, {{0.1, 0, 0, 0, 0}, {0, 0}}, {0.8}};
    return {.setup = setupOf("rotor", integrator),
            .edits = {{10, SetValue{"k1", 7.25}},
                      {10, SetValue{"m2", 1.0 / 3}},
                      {25, Pull{{{0, -1.5}}}},
                      {40, Pull{{{0, 0.5}, {4, 1}}}},
                      {60, Pull{}},
                      {70, SetSignal{"u2", parseSignal("sine(amplitude=2)", {})}},
                      {80, SetValue{"u2.omega", 3}},
                      {90, SetStep{1.0 / 30}},
                      {100, SetStates{{{1, 0.75}}}},
                      {105, SetValue{"x1", -0.25}},
                      {110, Shove{{{2, 1}}}},
                      {120, SetSignal{"u1", parseSignal("k1*cos(t)/10", {})}},
                      {130, SetTrueSolution{true}},
                      {135, SetLinearisation{OperatingPoint{{0, 0, 0, 0, 0}, {0, 0}}}},
                      {140, SetController{controller}},
                      {150, SetDuration{30}},
                      {170, SetController{}}},
            .end = 5};
}

} // namespace oscilla::test

#pragma once

#include "core/analysis/control/loop_design.h"
#include "core/analysis/control/loop_words.h"
#include "core/model/model_reader.h"
#include "core/simulation/estimate_columns.h"
#include "core/simulation/replay.h"
#include "tests/support/core/check.h"

#include <map>

namespace oscilla::test {

using Words = std::vector<LoopWord>;

inline Setup plant(const std::string& text) {
    return defaultSetup(readModel({"plant", text}));
}

inline Setup closed(Setup setup, const Words& words) {
    setup.controller = designLoop(setup, withWords(setup, setup.controller, words)).controller;
    return setup;
}

inline Setup doubleIntegrator() {
    return plant("inputs = { u = 0 }\nstates = { x = 1, v = 0 }\nequations = { x = 'v', v = 'u' }");
}

inline Setup integrator() {
    return plant("inputs = { u = 0 }\nstates = { x = 1 }\nequations = { x = 'u' }");
}

inline Setup stepped(Setup setup, const std::string& method, double dt, double until) {
    setup.lanes = parseLanes(method, {1e-11, 1e-13}, {});
    setup.dt = dt;
    setup.until = until;
    return setup;
}

/// The columns of a run by name, the estimate's too.
inline std::map<std::string, std::vector<double>> columnsOf(const Experiment& experiment) {
    const Columns layout(*experiment.setup.model);
    const std::vector<Column> estimates = estimateColumns(experiment);
    std::map<std::string, std::vector<double>> columns;
    replayRows(experiment, {}, [&](const Row& row) {
        for (std::size_t i = 0; i < layout.trajectoryCount; ++i)
            columns[layout.all[i].name].push_back(row.values[i]);
        for (std::size_t i = 0; i < estimates.size(); ++i)
            columns[estimates[i].name].push_back(row.estimate.empty() ? NAN : row.estimate[i]);
    });
    return columns;
}

} // namespace oscilla::test

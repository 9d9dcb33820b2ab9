#pragma once

#include "core/base/text.h"
#include "core/integrators/catalogue.h"
#include "tests/core/simulation/run_support.h"
#include "tests/support/core/check.h"

namespace oscilla::test {

/// A model's text, or the name of a case, under a method whose tolerances are tight.
inline Setup eventSetup(const std::string& model, const std::string& method,
                        std::optional<double> until = {}) {
    const bool isText = model.find('\n') != std::string::npos;
    Setup setup = setupOf(isText ? model : sourcePath("tests/data/cases/" + model + ".toml"), method.c_str());
    setup.lanes[0].options.rtol = 1e-12;
    setup.lanes[0].options.atol = 1e-13;
    setup.until = until.value_or(setup.until);
    return setup;
}

struct EventLog {
    struct Entry {
        std::string name;
        double time = 0;
        std::vector<double> state;
    };
    std::vector<Entry> entries;

    std::vector<double> timesOf(const std::string& name) const {
        std::vector<double> times;
        for (const Entry& entry : entries)
            if (entry.name == name)
                times.push_back(entry.time);
        return times;
    }
    std::string names() const {
        std::string text;
        for (const Entry& entry : entries)
            text += (text.empty() ? "" : " ") + entry.name;
        return text;
    }
};

/// The rows and the events of a replay.
struct EventRun : EventLog, RunTable {
    explicit EventRun(const Setup& setup, std::vector<Edit> edits = {})
        : RunTable({setup, std::move(edits)},
                   {.takeEvent = [&](const Row& row, const Occurrence& occurrence) {
                       const auto state = row.values.subspan(1, setup.initial.size());
                       entries.push_back({occurrenceName(*setup.model, occurrence),
                                          occurrence.time,
                                          {state.begin(), state.end()}});
                   }}) {}

    /// Empty if it has run to its end.
    std::string failure() const { return outcomes[0].failure ? outcomes[0].failure->cause : ""; }
};

/// A unit mass in the plane under a gravity of 10, with these initial values and further tables.
inline std::string particle(const std::string& states, const std::string& tables) {
    return "states = { " + states +
           " }\n"
           "lagrangian = { coordinates = { x = 'vx', y = 'vy' }, kinetic = '(vx^2 + vy^2)/2', potential = "
           "'10*y' }\n" +
           tables;
}

} // namespace oscilla::test

#include "tests/support/core/model_runs.h"

#include "core/model/model_reader.h"
#include "core/simulation/replay.h"
#include "tests/support/plain/strings.h"

namespace oscilla::test {

Setup setupOfText(const std::string& text, const std::string& name) {
    return defaultSetup(readModel({name, text}));
}

std::string faultOfText(const std::string& text, const std::string& name) {
    return plain::messageOf([&] { setupOfText(text, name); });
}

std::map<std::string, double> lastRowOf(Setup setup, double until, const std::string& method) {
    setup.until = until;
    setup.lanes = parseLanes(method, {}, {});
    const Columns columns(*setup.model);
    std::map<std::string, double> last;
    throwOnFailure(replayRows({setup}, {.every = 1'000'000'000}, [&](const Row& row) {
        for (std::size_t i = 0; i < columns.trajectoryCount; ++i)
            last[columns.all[i].name] = row.values[i];
    }));
    return last;
}

} // namespace oscilla::test

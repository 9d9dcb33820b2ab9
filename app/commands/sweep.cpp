#include "core/analysis/sweep/sweep.h"
#include "app/common_options.h"
#include "app/console.h"
#include "app/subcommands.h"
#include "core/analysis/sweep/stability/stability_measure.h"
#include "core/analysis/sweep/sweep_checks.h"
#include "core/analysis/sweep/sweep_words.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "ui/options/sweep_options.h"

namespace oscilla::app {
namespace {

constexpr double maxSweepThreads = 1024;

void writeSweep(const Arguments& arguments) {
    Setup setup = setupFrom(arguments);
    const SweepPlan plan = sweepPlanFrom(arguments);
    const auto threads = static_cast<std::size_t>(arguments.count("threads", 1, maxSweepThreads).value_or(0));
    SweepExecution execution{parseShard(arguments.text("shard").value_or("1/1")), threads};
    for (const std::string& notice : addMissingDrives(setup, plan))
        warn(notice);

    const std::string path = arguments.text("output").value_or("-");
    if (const std::string extension = extensionOf(path); !extension.empty() && extension != "csv")
        throw InputError({path}, "a sweep is written as .csv, not as " + inQuotes("." + extension),
                         "For a picture, use oscilla plot --chart sweep.");
    OutputFile file(path);

    const std::vector<LaneSpec> lanes = plan.needsRuns() ? setup.lanes : std::vector{setup.lanes.front()};
    const bool several = lanes.size() > 1;
    const Progress progress = consoleProgress();
    const double share = 1 / static_cast<double>(lanes.size());
    execution.shard.laneCount = lanes.size();
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        execution.shard.lane = lane;
        setup.lanes = {lanes[lane]};
        execution.progress =
            progress.part(share * static_cast<double>(lane), share * static_cast<double>(lane + 1));
        const SweepResult result = runSweep(setup, plan, execution);
        const std::string id = laneId(lanes[lane], lanes);
        if (lane == 0)
            file.write((several ? "integrator," : "") + sweepHeader(result));
        sweepRows(result, several ? csvCell(id) + "," : "", [&](std::string_view row) { file.write(row); });
        if (lane == 0)
            for (const StabilityCaveat& caveat : stabilityCaveats(result))
                warn("warning: " + caveat.sentence);
        for (const std::string& warning : result.warnings())
            warn("warning: " + warning);
    }
    file.commit();
}

} // namespace

Subcommand sweepCommand() {
    std::vector<Option> options = ui::sweepOptions();
    options.insert(options.end(), {{"shard", "I/N", "Do only the Ith of N parts, counting from 1"},
                                   {"threads", "N", "Use this many threads; one a core by default"},
                                   {"output", "FILE", "Write the CSV to this file"}});
    return {"sweep",
            {"MODEL"},
            "Run a model over a range of one or two values, and measure each run",
            options,
            {"oscilla sweep rotor --vary J=0.05:3:60 --measure max:x2 --settle 500 --until 600",
             "oscilla sweep rotor --vary J=0.01:10:80:log --vary c=0:0.6:60 --measure stability",
             "oscilla sweep mass-spring-damper --vary u.omega=0.1:4:100 --measure amplitude:x --settle 60 "
             "--until 130",
             "oscilla sweep duffing --section strobe --settle 100 --until 10000 -o section.csv"},
            writeSweep};
}

} // namespace oscilla::app

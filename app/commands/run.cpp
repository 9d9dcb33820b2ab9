#include "app/common_options.h"
#include "app/console.h"
#include "app/subcommands.h"
#include "core/base/files.h"
#include "core/io/experiment_file.h"
#include "core/io/trajectory_file.h"

namespace oscilla::app {
namespace {

void runTrajectory(const Arguments& arguments) {
    const Experiment experiment = experimentFrom(arguments);
    const std::string output = arguments.text("output").value_or("-");
    checkRunnable(experiment);
    if (extensionOf(output) == experimentExtension) {
        if (arguments.has("events"))
            throw InputError({"‹events›"}, "needs a run, and saving an experiment makes none",
                             "Write the trajectory instead.");
        writeFile(output, experimentText(experiment));
        return;
    }
    warnOfLongSteps(experiment);
    ReplayOptions options{.every = arguments.count("every").value_or(1), .progress = consoleProgress()};
    if (const auto lane = arguments.count("lane"))
        options.lane = *lane - 1;
    const std::vector<LaneOutcome> outcomes =
        writeTrajectory(experiment, output, options, arguments.text("events").value_or(""));
    for (const LaneOutcome& outcome : outcomes)
        if (outcome.statistics.faintCrossings > 0)
            warn("warning: under " + outcome.label +
                 ", an event's condition swings by less than the tolerance, so events may be missing or "
                 "false. Lower --atol and --rtol.");
    throwOnFailure(outcomes);
}

} // namespace

Subcommand runCommand() {
    return {.name = "run",
            .operands = {"MODEL"},
            .summary = "Write the trajectory, or save the run as an experiment",
            .options = ui::withStartOptions(
                {{"output", "FILE",
                  "A .csv, .json, .npz, .mat or .oscilla file; by default CSV on standard output"},
                 {"events", "FILE",
                  "Also write each event, impact, stick and slip as CSV, with the states just after"},
                 {"lane", "N", "Only the Nth integrator, counted from 1"}}),
            .examples = {"oscilla run rotor --set J=0.3 --until 100 -o rotor.csv",
                         "oscilla run three-springs --integrator rk4,implicit-euler --dt 1/30 --every 10",
                         "oscilla run pendulum --starts theta=0:3:7 --starts omega=-1:1:3 -o starts.csv",
                         "oscilla run bouncing-ball -o ball.csv --events bounces.csv",
                         "oscilla run mass-spring-damper --input 'u=sin(1.4*t)' -o resonance.oscilla"},
            .run = runTrajectory};
}

} // namespace oscilla::app

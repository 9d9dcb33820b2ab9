#include "app/common_options.h"
#include "app/console.h"
#include "app/subcommands.h"
#include "core/analysis/comparison/scoreboard.h"
#include "core/analysis/comparison/step_advice.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "ui/options/wording.h"

namespace oscilla::app {
namespace {

void compareIntegrators(const Arguments& arguments) {
    const Setup setup = setupFrom(arguments);
    const Scoreboard scoreboard = scoreLanes(setup, consoleProgress());
    if (arguments.has("json")) {
        print(ui::withFlags(scoreboardJson(scoreboard)));
    } else {
        std::vector<std::string> notes = stepAdvice(setup);
        if (const auto growth = physicalGrowthNote(setup))
            notes.push_back(*growth);
        print(ui::withFlags(scoreboardTable(scoreboard) +
                            (notes.empty() ? "" : "\n" + joined(notes, "\n") + "\n")));
    }
    throwOnFailure(listOf(scoreboard.lanes, &LaneScore::outcome));
}

} // namespace

Subcommand compareCommand() {
    return {"compare",
            {"MODEL"},
            "Score integrators: errors, cost, and the damping that each adds to each mode",
            {{"json", "", "Print JSON in place of the tables"}},
            {"oscilla compare three-springs --integrator implicit-euler,rk4,implicit-midpoint",
             "oscilla compare rotor --integrator rk4:dt=0.1,rk4:dt=0.05,dopri5:rtol=1e-6 --json"},
            compareIntegrators};
}

} // namespace oscilla::app

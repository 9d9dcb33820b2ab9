#include "app/common_options.h"
#include "app/console.h"
#include "app/subcommands.h"
#include "core/analysis/branches/branch_tables.h"
#include "core/analysis/branches/branches.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "ui/options/sweep_options.h"

namespace oscilla::app {
namespace {

void writeBranches(const Arguments& arguments) {
    const Setup setup = setupFrom(arguments);
    const SweepAxis range = ui::variedRange(arguments);
    if (range.count != 2)
        warn("a branch chooses its own points, so the count in --vary is not used");
    const BranchPlan plan = ui::branchPlanFrom(arguments, range);
    const std::string path = arguments.text("output").value_or("-");
    const std::string extension = extensionOf(path);
    const bool asJson = arguments.has("json") || extension == "json";
    if (!extension.empty() && extension != (asJson ? "json" : "csv"))
        throw InputError({path},
                         std::string("the branches are written as ") + (asJson ? ".json" : ".csv or .json") +
                             ", not as " + inQuotes("." + extension),
                         "For a picture, use oscilla plot --chart branches.");
    OutputFile file(path);

    const BranchDiagram diagram = followBranches(setup, plan, consoleProgress());
    file.write(asJson ? branchJson(diagram) : branchCsv(diagram));
    file.commit();
    for (const std::string& notice : diagram.notices)
        warn(notice);
    // The table has no column for these.
    for (std::size_t k = 0; k < diagram.special.size() && !asJson; ++k)
        warn("Branch " + std::to_string(diagram.special[k].branch + 1) + ": " +
             sentenceOn(diagram, diagram.special[k]));
    for (const std::string& ending : endingsOf(diagram))
        warn(ending);
    for (const std::string& warning : warningsOf(diagram))
        warn("warning: " + warning);
}

} // namespace

Subcommand continueCommand() {
    std::vector<Option> options{
        {"vary", "NAME=FROM:TO", "The parameter, input or input setting to vary; the branch starts at FROM"}};
    std::ranges::copy(ui::branchOptions(), std::back_inserter(options));
    options.insert(options.end(), {{"json", "", "Write JSON, with the special points, in place of CSV"},
                                   {"output", "FILE", "Write to this file"}});
    return {"continue",
            {"MODEL"},
            "Follow equilibria and periodic orbits as a value changes, and find their bifurcations",
            options,
            {"oscilla continue rotor --vary J=0.05:3",
             "oscilla continue duffing --preset jump --orbit --vary omega=0.5:2 --json"},
            writeBranches};
}

} // namespace oscilla::app

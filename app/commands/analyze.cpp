#include "app/analysis_report.h"
#include "app/common_options.h"
#include "app/console.h"
#include "app/linear_output.h"
#include "app/subcommands.h"

namespace oscilla::app {
namespace {

/// Without a point to linearise at, the report still says what kind of system this is.
LinearAnalysis analysisOrKindOnly(const Arguments& arguments) {
    try {
        return analysisFrom(arguments);
    } catch (const MathError&) {
        if (!arguments.has("json"))
            print(kindText(classify(setupBeforeDesign(arguments))));
        throw;
    }
}

void runAnalyze(const Arguments& arguments) {
    const LinearAnalysis analysis = analysisOrKindOnly(arguments);
    const Model& model = analysis.model();
    std::optional<ChannelChoice> channel;
    if (!model.inputs.empty() || arguments.has("from") || arguments.has("to"))
        channel = chooseChannel(model, arguments.text("from"), arguments.text("to"));
    const AnalysisReport report = reportOn(analysis, channel, consoleProgress());
    print(arguments.has("json") ? analysisJson(report) : analysisText(report));
}

} // namespace

Subcommand analyzeCommand() {
    return {"analyze",
            {"MODEL"},
            "Classify and linearise a model: equilibria, modes, controllability and responses",
            {pointOption(),
             {"from", "INPUT", "The input for zeros, resonances and the step response (default: the first)"},
             {"to", "OUTPUT", "Their output or state (default: the first)"},
             {"json", "", "Write JSON"}},
            {"oscilla analyze cart-pole", "oscilla analyze pendulum --at theta=pi/3 --json"},
            runAnalyze};
}

} // namespace oscilla::app

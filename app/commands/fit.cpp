#include "core/analysis/fit/fit.h"

#include "app/common_options.h"
#include "app/console.h"
#include "app/subcommands.h"
#include "core/base/json.h"
#include "core/base/number_text.h"
#include "ui/options/fit_options.h"
#include "ui/options/wording.h"

#include <algorithm>

namespace oscilla::app {
namespace {

std::string fitAsJson(const FitResult& result, const PosedFit& posed) {
    std::vector<std::string> warnings = posed.warnings;
    std::ranges::copy(result.warnings, std::back_inserter(warnings));
    Json json;
    for (const FittedValue& fitted : result.values) {
        json["values"][fitted.name] = fitted.value;
        json["errors"][fitted.name] = fitted.error;
    }
    json.update({{"rms", result.rms},
                 {"match_rms", result.matchRms},
                 {"samples", result.sampleCount},
                 {"start", result.fitted.start},
                 {"warnings", warnings},
                 {"notes", posed.notes}});
    for (const Timing& timing : posed.timings)
        json["time"].push_back({{"column", timing.clock.column.empty() ? Json() : Json(timing.clock.column)},
                                {"unit", timing.clock.unit},
                                {"rate", timing.rate},
                                {"from", timing.from},
                                {"to", timing.to},
                                {"skipped_rows", timing.skippedRows}});
    return jsonDocument(json);
}

std::string fitAsText(const FitResult& result, const PosedFit& posed) {
    std::size_t width = 0;
    for (const FittedValue& fitted : result.values)
        width = std::max(width, fitted.name.size());
    const auto withUnit = [](const std::string& number, const std::string& unit) {
        return unit.empty() ? number : number + ' ' + unit;
    };
    std::string text;
    for (const FittedValue& fitted : result.values) {
        const auto [value, error] = valueAndErrorText(fitted);
        text += fitted.name + std::string(width - fitted.name.size(), ' ') + " = " +
                (std::isinf(fitted.error) ? withUnit(value, fitted.unit) + " (not determined)"
                                          : withUnit(value + " ± " + error, fitted.unit)) +
                '\n';
    }
    for (std::size_t i = 0; i < result.matchRms.size(); ++i) {
        const Match& match = result.fitted.matches[i];
        text += match.expression + " against " + match.samples->name + ": " +
                std::to_string(match.samples->times.size()) + " samples, rms residual " +
                withUnit(roundedText(result.matchRms[i], 3), match.samples->unit) + '\n';
    }
    for (const std::string& sentence : posed.timingSentences())
        text += sentence + '\n';
    return text;
}

void runFit(const Arguments& arguments) {
    const Setup setup = setupFrom(arguments);
    const PosedFit posed = poseFitFromOptions(arguments.positional()[1], arguments, setup);
    for (const std::string& note : posed.notes)
        warn(note);
    for (const std::string& warning : posed.warnings)
        warn(warning);
    const FitResult result = fitModel(posed.problem, consoleProgress());
    print(arguments.has("json") ? ui::withFlags(fitAsJson(result, posed)) : fitAsText(result, posed));
    for (const std::string& warning : result.warnings)
        warn(warning);
}

} // namespace

Subcommand fitCommand() {
    std::vector<Option> options = ui::fitOptions();
    options.push_back({"json", "", "Print the values, their standard errors and the rms residual as JSON"});
    return {.name = "fit",
            .operands = {"MODEL", "DATA"},
            .summary = "Fit parameters and initial values to a recording",
            .options = options,
            .examples =
                {"oscilla fit mass-spring-damper track.txt --set m=0.25 --input u=0 --match x=x --free k,c,x",
                 "oscilla fit mass-spring-damper phone.zip --input u=0 --match 'der(v)=3' --free k,c,x,v "
                 "--offset free --crop 1.5:",
                 "oscilla fit pendulum swing.xlsx --match theta=Angle --free l,b,theta,omega --json"},
            .run = runFit};
}

} // namespace oscilla::app
